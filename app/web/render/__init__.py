"""Making markup: templates, the board, languages and static files."""
