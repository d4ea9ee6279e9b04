"""Inserts that may be repeated."""

from functools import cache
from typing import Any

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, SQLModel

from app.storage.tables import table_of


def insert_if_new(session: Session, model: type[SQLModel], **values: Any) -> bool:
    """Whether the row was added."""
    connection = session.connection()
    return connection.execute(_if_new(connection.dialect.name, table_of(model)), values).first() is not None


def insert_or_replace(session: Session, model: type[SQLModel], **values: Any) -> None:
    """A row that has the same key takes these values."""
    connection = session.connection()
    connection.execute(_or_replace(connection.dialect.name, table_of(model), tuple(values)), values)


@cache
def _if_new(dialect: str, table: Table) -> Executable:
    return dialect_insert(dialect, table).on_conflict_do_nothing().returning(*table.primary_key)


@cache
def _or_replace(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    return replacing(dialect_insert(dialect, table), columns)


def replacing(insert: postgresql.Insert | sqlite.Insert, columns: tuple[str, ...]) -> Executable:
    key = insert.table.primary_key
    changes = {name: insert.excluded[name] for name in columns if name not in {column.name for column in key}}
    return insert.on_conflict_do_update(index_elements=key, set_=changes)


def dialect_insert(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
