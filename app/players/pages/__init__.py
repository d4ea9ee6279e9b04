"""The pages about a player and their devices."""
