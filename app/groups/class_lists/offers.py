"""Carrying out a reading: its key, its label and its names."""

from collections.abc import Iterator
from contextlib import contextmanager

from openpyxl.utils import get_column_letter

from app.groups.class_lists.choices import Choice
from app.groups.class_lists.columns import Reading
from app.groups.class_lists.limits import MOST_NAMES, too_many_cells, too_many_names
from app.groups.class_lists.names import name_from, side_by_side
from app.groups.class_lists.rows import Row
from app.groups.class_lists.tables import Table
from app.rules.phrases import Malformed, Phrase, excerpt, phrase

_LAST_COLUMN = 16_383


def offer(table: Table, reading: Reading) -> tuple[Choice, set[int]]:
    """The choice, and the numbers of the rows that gave it a name."""
    names: list[str] = []
    used = set()
    for row in table.body:
        for cells in _children(row, reading):
            with on_line(row.number):
                name = name_from(cells)
            if name:
                names.append(name)
                used.add(row.number)
            if len(names) > MOST_NAMES:
                raise too_many_names()
    if reading.every_cell:
        return Choice("all", phrase("Each one is a different person"), tuple(names)), used
    if max(reading.columns) > _LAST_COLUMN:
        raise too_many_cells()
    letters = [get_column_letter(column + 1) for column in reading.columns]
    return Choice("-".join(letters), _label(table, reading, letters), tuple(names)), used


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Malformed as refusal:
        raise Malformed(refusal.code, phrase("Line %(line)s: %(cause)s", line=number, cause=refusal.reason)) from None


def _children(row: Row, reading: Reading) -> list[list[str]]:
    cells = [row.cells[column] for column in reading.columns if column in row.cells]
    return [[cell] for cell in side_by_side(cells)] if reading.every_cell else [cells]


def _label(table: Table, reading: Reading, letters: list[str]) -> str | Phrase:
    headings = table.header.row.cells if table.header else {}
    if all(column in headings for column in reading.columns):
        return " + ".join(excerpt(headings[column]) for column in reading.columns)
    if len(letters) == 1:
        return phrase("Column %(letter)s", letter=letters[0])
    return phrase("Columns %(letters)s", letters=" + ".join(letters))
