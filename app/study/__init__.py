"""Looking back and getting better: history, statistics, review, practice, puzzles, import and export."""
