"""From a driver's or the system's error to one line for the operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from app.storage.errors import DatabaseProblem, cause_of


@contextmanager
def explained(what_failed: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError, UnicodeError) as error:
        raise DatabaseProblem(f"{what_failed}: {cause_of(error)}") from None
