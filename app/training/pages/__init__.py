"""The pages of the tutorial, lessons, puzzles, the run and the ladder."""
