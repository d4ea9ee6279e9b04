"""The `watch-game` command."""
