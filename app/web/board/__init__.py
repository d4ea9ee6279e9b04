"""Drawing a board, and saying in words what happened on it."""
