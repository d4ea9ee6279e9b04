"""How a match can count, in a group or a tournament."""

from enum import StrEnum


class Result(StrEnum):
    ORANGE = "orange"
    PINK = "pink"
    DRAW = "draw"
    VOID = "void"
    """It counts for nobody."""

    @property
    def has_a_winner(self) -> bool:
        """If so, its value is that seat's."""
        return self in (Result.ORANGE, Result.PINK)
