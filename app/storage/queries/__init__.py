"""Reads and writes, one module for each thing that is stored. Each takes a session and commits nothing."""
