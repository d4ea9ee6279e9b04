"""Reads and writes of players and their devices. Each takes a session and commits nothing."""
