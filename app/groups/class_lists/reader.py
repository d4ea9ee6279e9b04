"""Reading a list as it comes, and reading it again once a person has approved it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from openpyxl.utils import get_column_letter

from app.groups.class_lists.cells import is_address, is_title
from app.groups.class_lists.choices import Choice, ClassList, LeftOut, Why
from app.groups.class_lists.columns import Reading, readings_of
from app.groups.class_lists.delimited import read_rows, with_plain_breaks
from app.groups.class_lists.limits import MOST_NAMES, MOST_ROWS, MOST_SHEETS, check_size, too_many_cells, too_many_names
from app.groups.class_lists.names import name_from, side_by_side
from app.groups.class_lists.odd_rows import odd_rows
from app.groups.class_lists.rows import LONGEST_CELL, Row, Sheet
from app.groups.class_lists.tables import Table, table_of
from app.groups.class_lists.workbooks import is_workbook, read_workbook
from app.text.name_rules import clean_name
from app.text.phrases import Phrase, excerpt, phrase
from app.text.refusals import Malformed

_MOST_CHOICES = MOST_SHEETS + 4
_LAST_COLUMN = 16_383


def read_class_list(data: bytes | str) -> ClassList:
    check_size(data)
    sheets = read_workbook(data) if isinstance(data, bytes) and is_workbook(data) else [Sheet("", read_rows(data))]
    candidates = _candidates([table_of(sheet) for sheet in sheets])
    several_sheets = len({place for place, *_ in candidates}) > 1
    choices: dict[tuple[str, ...], Choice] = {}
    ambiguous = False
    for place, table, reading in candidates:
        sheet = sheets[place - 1]
        try:
            choice = _choice(table, reading)
        except Malformed as refusal:
            if not reading.likely:
                continue
            raise Malformed(refusal.code, _on_sheet(sheet, refusal.reason)) if several_sheets else refusal from None
        if choice.names and choice.names not in choices:
            ambiguous |= reading.likely if choices else reading.doubtful or not reading.likely
            if several_sheets:
                choice = replace(choice, key=f"{place}.{choice.key}", label=_on_sheet(sheet, choice.label))
            choices[choice.names] = choice
    if not choices:
        raise _no_names()
    return ClassList(tuple(choices.values()), ambiguous)


def read_approved(text: str) -> tuple[str, ...]:
    """One name a line, as written. Nothing is left out, turned round or shortened."""
    check_size(text)
    lines = [(number, line) for number, line in enumerate(with_plain_breaks(text).split("\n"), 1) if line.strip()]
    if len(lines) > MOST_ROWS:
        raise too_many_names()
    names = []
    for number, line in lines:
        with _on_line(number):
            if len(line := line.strip()) > LONGEST_CELL:
                raise Malformed("name_too_long", phrase("“%(text)s” is not a name.", text=excerpt(line)))
            if name := clean_name(line):
                names.append(name)
    if not 0 < len(names) <= MOST_NAMES:
        raise too_many_names() if names else _no_names()
    return tuple(names)


def _candidates(tables: list[Table]) -> list[tuple[int, Table, Reading]]:
    """Best first. Beside a sheet with a header, one with no header and a line or two is a cover or a note."""
    headed = any(table.header for table in tables)
    found = []
    for place, table in enumerate(tables, 1):
        note = headed and not table.header and len(table.body) <= 2
        found += [(place, table, replace(each, likely=each.likely and not note)) for each in readings_of(table)]
    found.sort(key=lambda each: (not each[2].likely, each[2].doubtful, each[1].header is None))
    return found[:_MOST_CHOICES]


def _choice(table: Table, reading: Reading) -> Choice:
    names: list[str] = []
    others, odd = list(table.others), {} if reading.every_cell else odd_rows(table, reading.columns)
    for place, row in enumerate(table.body):
        cells = row.at(reading.columns)
        children = [[cell] for cell in side_by_side(cells) if not is_title(cell)] if reading.every_cell else [cells]
        with _on_line(row.number):
            found = [] if place in odd else [name for child in children if (name := name_from(child))]
        names += found
        if not found:
            others.append((row, odd.get(place, Why.NO_NAME)))
        elif reading.every_cell:
            others += [(Row(row.number, {0: cell}), Why.HEADING) for cell in side_by_side(cells) if is_title(cell)]
        if len(names) > MOST_NAMES:
            raise too_many_names()
    left_out = tuple(_left_out(row, why, reading) for row, why in sorted(others, key=lambda each: each[0].number))
    if reading.every_cell:
        return Choice("all", phrase("Each one is a different person"), tuple(names), left_out)
    if max(reading.columns) > _LAST_COLUMN:
        raise too_many_cells()
    letters = [get_column_letter(column + 1) for column in reading.columns]
    return Choice("-".join(letters), _label(table, reading, letters), tuple(names), left_out, reading.private)


def _left_out(row: Row, why: Why, reading: Reading) -> LeftOut:
    """It shows the row's name, and none of its other cells."""
    cells, name = row.at(reading.columns), None
    if not cells:
        cells = [cell for cell in row.cells.values() if why is Why.HEADING or is_address(cell)][:1]
    with suppress(Malformed):
        name = name_from(cells)
    written = excerpt(", ".join(cell for cell in cells if "@" not in cell), 120)
    text = (written or name) if why is Why.HEADING else (name or written)
    return LeftOut(text or phrase("Line %(line)s", line=row.number), why, name)


def _label(table: Table, reading: Reading, letters: list[str]) -> str | Phrase:
    if table.header and len(headings := table.header.row.at(reading.columns)) == len(letters):
        return " + ".join(map(excerpt, headings))
    if len(letters) == 1:
        return phrase("Column %(letter)s", letter=letters[0])
    return phrase("Columns %(letters)s", letters=" + ".join(letters))


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Malformed as refusal:
        raise Malformed(refusal.code, phrase("Line %(line)s: %(cause)s", line=number, cause=refusal.reason)) from None


def _on_sheet(sheet: Sheet, text: object) -> Phrase:
    return phrase("Sheet “%(sheet)s”: %(text)s", sheet=excerpt(sheet.title), text=text)


def _no_names() -> Malformed:
    return Malformed("no_names", phrase("No names were found. Write one name on each line."))
