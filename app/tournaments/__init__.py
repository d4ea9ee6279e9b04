"""Leagues, Swiss tournaments and arenas within a group."""
