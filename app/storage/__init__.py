"""Tables and queries. This package knows SQLite from PostgreSQL so that nothing else has to."""
