"""What can go wrong with the database."""

from app.rules import Refusal, phrase


class Unavailable(Refusal):
    """The database is full, locked, read-only or away. Trying again later may work."""

    def __init__(self) -> None:
        super().__init__(
            "database_unavailable", phrase("The server cannot save just now. Please try again in a moment.")
        )


class Collision(Exception):
    """Another writer got there first."""


class DatabaseProblem(Exception):
    """Something that the operator must fix, said in one line."""


def cause_of(error: Exception) -> str:
    """The driver's own first line, without SQL or parameters."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
