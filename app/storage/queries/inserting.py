"""An insert that may be repeated."""

from typing import Any

from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, SQLModel

from app.storage.tables import table_of


def insert_if_new(session: Session, model: type[SQLModel], **values: Any) -> bool:
    """Whether the row was added."""
    connection = session.connection()
    table = table_of(model)
    insert = postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)
    added = connection.execute(insert.on_conflict_do_nothing().returning(*table.primary_key), values)
    return added.first() is not None
