"""Alembic's entry point. `app.storage.migrate` hands it an open connection."""

from alembic import context

from app.matches.tables import MatchRow

context.configure(
    connection=context.config.attributes["connection"], target_metadata=MatchRow.metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
