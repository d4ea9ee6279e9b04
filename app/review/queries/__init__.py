"""Reads and writes of reviews and statistics. Each takes a session and commits nothing."""
