"""The grid that text and workbooks are both read into."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from app.groups.class_lists.limits import MOST_CELLS, MOST_ROWS, too_many_cells, too_many_names
from app.text.name_rules import shows_nothing

LONGEST_CELL = 400  # more than any name, so a cell that is cut here is never taken for one
_PASTED_MARKS = re.compile("[\ufeff\u200b\u00ad\u200e\u200f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the teacher's editor or sheet shows it
    cells: dict[int, str]  # by column, from 0, and never blank

    def at(self, columns: Iterable[int]) -> list[str]:
        return [self.cells[column] for column in columns if column in self.cells]

    def __str__(self) -> str:
        return ", ".join(self.cells.values())


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    rows: list[Row]
    hidden: frozenset[int] = frozenset()  # the numbers of rows


def rows_of(lines: Iterable[tuple[int, Iterable[tuple[int, str]]]]) -> list[Row]:
    """The rows that show something, from each line's number and its cells by column."""
    rows: list[Row] = []
    filled = 0
    for number, raw in lines:
        cells = {}
        for column, text in raw:
            filled += bool(text)
            if filled > MOST_CELLS:
                raise too_many_cells()
            if text and (cell := _tidied(text)):
                cells[column] = cell
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS:
            raise too_many_names()
    return rows


def _tidied(text: str) -> str:
    text = text[:LONGEST_CELL].strip()
    if "Ã" in text:  # UTF-8 that was once opened as Windows-1252
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode("utf-8")
    # One break is a wrapped cell. More may be several children, so they stay for the rule on names to refuse.
    lines = _PASTED_MARKS.sub("", text).split("\n") if text.count("\n") > 1 else [_PASTED_MARKS.sub("", text)]
    text = "\n".join(" ".join(line.split()) for line in lines)
    return "" if not text[:1].isalnum() and shows_nothing(text) else text
