"""What the tables share."""

from typing import Any

from sqlalchemy import Index, Table, false, text
from sqlmodel import Field, SQLModel


def only_where_set(name: str, column: str, *more: str, unique: bool = False) -> Index:
    condition = text(f"{column} IS NOT NULL")
    return Index(name, column, *more, unique=unique, sqlite_where=condition, postgresql_where=condition)


def off() -> Any:
    """A flag that rows from before it was added have unset."""
    return Field(default=False, sa_column_kwargs={"server_default": false()})


def table_of(model: type[SQLModel]) -> Table:
    """The SQLAlchemy Core table behind a model, for the paths that are too hot for the ORM."""
    return SQLModel.metadata.tables[str(model.__tablename__)]
