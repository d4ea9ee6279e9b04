"""The database, SQLite or PostgreSQL. Each feature has its own tables and queries."""
