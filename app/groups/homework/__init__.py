"""A lesson or some puzzles that a leader sets for the group, and who has done them."""
