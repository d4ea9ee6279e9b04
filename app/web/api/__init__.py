"""The public JSON API, described in docs/api.md."""
