"""What was read: each way to take names from a list, and whether a person must pick one."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.text.phrases import Phrase, phrase
from app.text.refusals import Malformed


class Why(StrEnum):
    HEADING = auto()
    HIDDEN = auto()
    ROLE = auto()
    STATUS = auto()
    NO_ID = auto()
    NO_NAME = auto()
    REPEATED = auto()
    ALREADY_IN = auto()


@dataclass(frozen=True)
class LeftOut:
    text: str | Phrase
    why: Why
    name: str | None  # what to add if it is put back


@dataclass(frozen=True)
class Choice:
    key: str  # "B" is a column, "B-C" joins two, "all" takes every cell, and "2.B" is on the second sheet
    label: str | Phrase
    names: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    private: bool = False  # it is beside the pupils' names, and may hold anything about them


@dataclass(frozen=True)
class ClassList:
    choices: tuple[Choice, ...]  # best first
    ambiguous: bool

    def choice(self, key: str | None = None) -> Choice:
        """The one with this key, or the best one if there is no doubt."""
        if not key and not self.ambiguous:
            return self.choices[0]
        for choice in self.choices:
            if key and choice.key.lower() == key.lower():
                return choice
        offered = [phrase("%(key)s (%(label)s)", key=choice.key, label=choice.label) for choice in self.choices]
        if key:
            reason = phrase("This list has no such column of names. Choose from: %(choices)s.", choices=offered)
            raise Malformed("bad_column", reason)
        reason = phrase("It is not clear which column holds the names. Choose from: %(choices)s.", choices=offered)
        raise Malformed("ambiguous_column", reason)
