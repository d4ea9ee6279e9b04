"""Challenging someone by name, and the people whom a player has played."""
