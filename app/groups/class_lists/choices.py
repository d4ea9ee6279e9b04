"""What was read: each way to take names from a list, and whether a person must pick one."""

from dataclasses import dataclass

from app.rules.phrases import Malformed, Phrase, phrase


@dataclass(frozen=True)
class Choice:
    key: str  # "B" is a column, "B-C" joins two, "all" takes every cell, and "2.B" is on the second sheet
    label: str | Phrase
    names: tuple[str, ...]


@dataclass(frozen=True)
class ClassList:
    choices: tuple[Choice, ...]  # best first
    ambiguous: bool
    skipped: tuple[str, ...]  # the lines that the best choice leaves out

    def names(self, key: str | None = None) -> tuple[str, ...]:
        """The names of the choice with this key, or of the best one if there is no doubt."""
        if not key and not self.ambiguous:
            return self.choices[0].names
        for choice in self.choices:
            if key and choice.key.lower() == key.lower():
                return choice.names
        offered = [phrase("%(key)s (%(label)s)", key=choice.key, label=choice.label) for choice in self.choices]
        if key:
            reason = phrase("This list has no such column of names. Choose from: %(choices)s.", choices=offered)
            raise Malformed("bad_column", reason)
        reason = phrase("It is not clear which column holds the names. Choose from: %(choices)s.", choices=offered)
        raise Malformed("ambiguous_column", reason)
