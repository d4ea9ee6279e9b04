"""Reads and writes of matches. Each takes a session and commits nothing."""
