"""The unit of six lessons, and the teachers' guide."""
