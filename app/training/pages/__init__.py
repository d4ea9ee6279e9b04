"""The pages of the tutorial, the path, puzzles, practice and the run."""
