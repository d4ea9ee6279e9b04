"""What a coach says, worked out from the solver's values: patterns, sight, puzzles by theme, and the best swap."""
