"""Getting better: the tutorial, lessons, puzzles, a player's own mistakes, and the ladder of rivals."""
