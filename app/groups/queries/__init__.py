"""Reads and writes of groups and members. Each takes a session and commits nothing."""
