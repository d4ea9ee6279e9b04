"""Getting better: the path of lessons and rivals, puzzles, and a player's own mistakes."""
