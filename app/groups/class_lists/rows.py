"""The rows that text and workbooks are both read into, and the limits that keep the work small."""

import re
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass

from app.rules.names import shows_nothing
from app.rules.phrases import Malformed, phrase

MAX_LIST_BYTES = 1 << 20
MOST_NAMES = 500
MOST_ROWS = 2000
MOST_CELLS = 30_000
LONGEST_CELL = 400  # more than any name, so a cell that is cut here is never taken for one
_PASTED_MARKS = re.compile("[\ufeff\u200b\u00ad\u200e\u200f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, eq=False)
class Row:
    number: int  # as the teacher's editor or sheet shows it
    cells: dict[int, str]  # by column, from 0, and never blank
    hidden: bool = False

    def at(self, columns: Iterable[int]) -> list[str]:
        return [self.cells[column] for column in columns if column in self.cells]

    def __str__(self) -> str:
        return ", ".join(self.cells.values())


def rows_of(lines: Iterable[tuple[int, Iterable[tuple[int, str]]]], hidden: Container[int] = ()) -> list[Row]:
    """The rows that show something, from each line's number and its cells by column."""
    rows, filled = [], 0
    for number, raw in lines:
        texts = [(column, text) for column, text in raw if text]
        filled += len(texts)
        if filled > MOST_CELLS:
            raise too_many_cells()
        if cells := {column: cell for column, text in texts if (cell := _tidied(text))}:
            rows.append(Row(number, cells, number in hidden))
        if len(rows) > MOST_ROWS:
            raise too_many_names()
    return rows


def _tidied(text: str) -> str:
    text = text[:LONGEST_CELL].strip()
    with suppress(UnicodeError):  # UTF-8 that was once opened as Windows-1252
        text = text.encode("cp1252").decode() if "Ã" in text else text
    text = _PASTED_MARKS.sub("", text)
    if text.count("\n") < 2:  # a wrapped cell. More breaks may part several children, and stay to be refused.
        text = " ".join(text.split())
    return "" if not text[:1].isalnum() and shows_nothing(text) else text


def unsupported() -> Malformed:
    reason = phrase(
        "This kind of file cannot be read. Save it as .xlsx or CSV with no password, or copy the names and paste them."
    )
    return Malformed("unsupported_file", reason)


def too_many_names() -> Malformed:
    return Malformed("too_many_names", phrase("A list can have up to %(most)s names.", most=MOST_NAMES))


def too_many_cells() -> Malformed:
    return Malformed("too_large", phrase("This list has too many cells or sheets. Copy just the names."))
