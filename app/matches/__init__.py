"""Playing: one use case for each thing that a player can do to a match, and the one writer that stores it."""
