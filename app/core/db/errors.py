"""What can go wrong with the database, and one line about it for the operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from app.rules import Refusal, phrase


class Unavailable(Refusal):
    """The database is full, locked, read-only or away. Trying again later may work."""

    def __init__(self) -> None:
        super().__init__(
            "database_unavailable", phrase("The server cannot save just now. Please try again in a moment.")
        )


class Collision(Exception):
    """The log's sequence number is taken: someone moved first."""


class MatchGone(Exception):
    """The match was deleted after it was read."""


class DatabaseProblem(Exception):
    """Something that the operator must fix, said in one line."""


class InUse(DatabaseProblem):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is in use. Stop every server and program that has it open, then try again.")


class NotEmpty(DatabaseProblem):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} already exists. Add --force to replace it.")


def cause_of(error: Exception) -> str:
    """The driver's own first line, without SQL or parameters."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror} ({error.filename})" if error.filename else error.strerror
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]


@contextmanager
def explained(what_failed: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError, UnicodeError) as error:
        raise DatabaseProblem(f"{what_failed}: {cause_of(error)}") from None
