"""What every feature's tables and queries share. Times count from 1970 UTC: `_ms` and `_us` give the unit."""

from functools import cache
from typing import Any

from sqlalchemy import Executable, Index, Table, false, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Field, Session, SQLModel


def only_where_set(name: str, column: str, *more: str, unique: bool = False) -> Index:
    condition = text(f"{column} IS NOT NULL")
    return Index(name, column, *more, unique=unique, sqlite_where=condition, postgresql_where=condition)


def off() -> Any:
    """A flag that rows from before it was added have unset."""
    return Field(default=False, sa_column_kwargs={"server_default": false()})


def table_of(model: type[SQLModel]) -> Table:
    """The SQLAlchemy Core table behind a model, for the paths that are too hot for the ORM."""
    return SQLModel.metadata.tables[str(model.__tablename__)]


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
