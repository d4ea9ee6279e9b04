"""A match's own page: joining, playing and following it."""
