"""The home page, which gathers what the other features have for a player."""
