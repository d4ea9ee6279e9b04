"""Reading a list as it comes, and reading it again once a person has approved it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from openpyxl.utils import get_column_letter

from app.groups.class_lists.columns import Reading, readings_of
from app.groups.class_lists.headings import is_title
from app.groups.class_lists.left_out import Table, Why, table_of, unlike_the_pupils
from app.groups.class_lists.names import is_address, name_from, side_by_side
from app.groups.class_lists.rows import LONGEST_CELL, MAX_LIST_BYTES, MOST_NAMES, Row, too_many_cells, too_many_names
from app.groups.class_lists.text import lines_of, read_text
from app.groups.class_lists.workbooks import is_workbook, read_workbook
from app.rules.names import clean_name
from app.rules.phrases import Malformed, Phrase, excerpt, phrase

_MOST_CHOICES = 24
_LAST_COLUMN = 16_383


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


def read_class_list(data: bytes | str) -> ClassList:
    _check_size(data)
    sheets = read_workbook(data) if isinstance(data, bytes) and is_workbook(data) else [("", read_text(data))]
    tables = [table_of(rows) for _, rows in sheets]
    headed = any(table.header for table in tables)  # then a sheet with no header and a line or two is a cover
    found = []
    for at, table in enumerate(tables):
        cover = headed and not table.header and len(table.body) <= 2
        found += [(at, replace(way, likely=False) if cover else way) for way in readings_of(table.header, table.body)]
    found.sort(key=lambda each: (not each[1].likely, each[1].doubtful, tables[each[0]].header is None))
    several_sheets = len({at for at, _ in found}) > 1
    choices: dict[tuple[str, ...], Choice] = {}
    ambiguous = False
    for at, reading in found[:_MOST_CHOICES]:
        title = sheets[at][0]
        try:
            choice = _choice(tables[at], reading)
        except Malformed as refusal:
            if not reading.likely:
                continue
            raise Malformed(refusal.code, _on_sheet(title, refusal.reason)) if several_sheets else refusal from None
        if choice.names and choice.names not in choices:
            ambiguous |= reading.likely if choices else reading.doubtful or not reading.likely
            if several_sheets:
                choice = replace(choice, key=f"{at + 1}.{choice.key}", label=_on_sheet(title, choice.label))
            choices[choice.names] = choice
    if not choices:
        raise _no_names()
    return ClassList(tuple(choices.values()), ambiguous)


def read_approved(text: str) -> tuple[str, ...]:
    """One name a line, as written. Nothing is left out, turned round or shortened."""
    _check_size(text)
    names: list[str] = []
    for number, line in enumerate(map(str.strip, lines_of(text)), 1):
        if line:
            with _on_line(number):
                if len(line) > LONGEST_CELL:
                    raise Malformed("name_too_long", phrase("“%(text)s” is not a name.", text=excerpt(line)))
                names += filter(None, [clean_name(line)])
        if len(names) > MOST_NAMES:
            raise too_many_names()
    if not names:
        raise _no_names()
    return tuple(names)


def _check_size(data: bytes | str) -> None:
    if len(data if isinstance(data, bytes) else data[: MAX_LIST_BYTES + 1].encode("utf-8", "replace")) > MAX_LIST_BYTES:
        reason = phrase("A list can have up to %(most)s MB. Copy just the names.", most=MAX_LIST_BYTES >> 20)
        raise Malformed("too_large", reason)


def _choice(table: Table, reading: Reading) -> Choice:
    names: list[str] = []
    rows, columns = table.body, reading.columns
    if reading.every_cell:
        rows = [Row(row.number, {columns[0]: cell}) for row in rows for cell in side_by_side(row.at(columns))]
        why = table.left_out | {row: Why.HEADING for row in rows if is_title(str(row))}
    else:
        why = table.left_out | unlike_the_pupils(table, columns)
    for row in rows:
        with _on_line(row.number):
            if row not in why and (name := name_from(row.at(columns))):
                names.append(name)
            else:
                why.setdefault(row, Why.NO_NAME)
        if len(names) > MOST_NAMES:
            raise too_many_names()
    left_out = tuple(_left_out(row, why[row], reading) for row in sorted(why, key=lambda row: row.number))
    if reading.every_cell:
        return Choice("all", phrase("Each one is a different person"), tuple(names), left_out)
    if max(columns) > _LAST_COLUMN:
        raise too_many_cells()
    letters = [get_column_letter(column + 1) for column in columns]
    headings = table.header.row.at(columns) if table.header else []
    label = " + ".join(map(excerpt, headings)) if len(headings) == len(columns) else _by_letters(letters)
    return Choice("-".join(letters), label, tuple(names), left_out, reading.private)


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


def _by_letters(letters: list[str]) -> Phrase:
    if len(letters) == 1:
        return phrase("Column %(letter)s", letter=letters[0])
    return phrase("Columns %(letters)s", letters=" + ".join(letters))


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Malformed as refusal:
        raise Malformed(refusal.code, phrase("Line %(line)s: %(cause)s", line=number, cause=refusal.reason)) from None


def _on_sheet(title: str, text: object) -> Phrase:
    return phrase("Sheet “%(sheet)s”: %(text)s", sheet=excerpt(title), text=text)


def _no_names() -> Malformed:
    return Malformed("no_names", phrase("No names were found. Write one name on each line."))
