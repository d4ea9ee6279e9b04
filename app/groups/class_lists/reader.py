"""Reading a list as it comes, and reading it again once a person has approved it."""

from dataclasses import dataclass, replace

from app.groups.class_lists.choices import Choice, ClassList
from app.groups.class_lists.columns import Reading, readings_of
from app.groups.class_lists.delimited import read_rows
from app.groups.class_lists.files import text_of, with_plain_breaks
from app.groups.class_lists.limits import MOST_NAMES, MOST_ROWS, MOST_SHEETS, check_size, too_many_names
from app.groups.class_lists.offers import offer, on_line
from app.groups.class_lists.rows import LONGEST_CELL, Sheet
from app.groups.class_lists.tables import Table, table_of
from app.groups.class_lists.workbooks import read_workbook
from app.review.zips import is_zip
from app.rules.names import clean_name
from app.rules.phrases import Malformed, Phrase, excerpt, phrase

_MOST_CHOICES = MOST_SHEETS + 4
_LONGEST_SKIPPED = 120


@dataclass(frozen=True, slots=True)
class _Candidate:
    place: int  # of the sheet, from 1
    sheet: Sheet
    table: Table
    reading: Reading


def read_class_list(data: bytes | str) -> ClassList:
    check_size(data)
    sheets = read_workbook(data) if isinstance(data, bytes) and is_zip(data) else [Sheet("", read_rows(text_of(data)))]
    candidates = _candidates(sheets)
    several_sheets = len({each.place for each in candidates}) > 1
    choices: dict[tuple[str, ...], Choice] = {}
    skipped: tuple[str, ...] = ()
    ambiguous = False
    for each in candidates:
        try:
            choice, used = offer(each.table, each.reading)
        except Malformed as refusal:
            if not each.reading.likely:
                continue
            raise Malformed(refusal.code, _on_sheet(each, refusal.reason)) if several_sheets else refusal from None
        if not choice.names or choice.names in choices:
            continue
        if choices:
            ambiguous |= each.reading.likely
        else:
            ambiguous = each.reading.doubtful or not each.reading.likely
            skipped = tuple(excerpt(str(row), _LONGEST_SKIPPED) for row in each.sheet.rows if row.number not in used)
        if several_sheets:
            choice = replace(choice, key=f"{each.place}.{choice.key}", label=_on_sheet(each, choice.label))
        choices[choice.names] = choice
    if not choices:
        raise _no_names()
    return ClassList(tuple(choices.values()), ambiguous, skipped)


def read_approved(text: str) -> tuple[str, ...]:
    """One name a line, as written. Nothing is left out, turned round or shortened."""
    check_size(text)
    lines = [(number, line) for number, line in enumerate(with_plain_breaks(text).split("\n"), 1) if line.strip()]
    if len(lines) > MOST_ROWS:
        raise too_many_names()
    names = []
    for number, line in lines:
        with on_line(number):
            if len(line := line.strip()) > LONGEST_CELL:
                raise Malformed("name_too_long", phrase("“%(text)s” is not a name.", text=excerpt(line)))
            if name := clean_name(line):
                names.append(name)
        if len(names) > MOST_NAMES:
            raise too_many_names()
    if not names:
        raise _no_names()
    return tuple(names)


def _candidates(sheets: list[Sheet]) -> list[_Candidate]:
    """Best first. Beside a sheet with a header, one with no header and a line or two is a cover or a note."""
    tables = [table_of(sheet.rows) for sheet in sheets]
    headed = any(table.header for table in tables)
    found = []
    for place, (sheet, table) in enumerate(zip(sheets, tables, strict=True), 1):
        note = headed and not table.header and len(table.body) <= 2
        for reading in readings_of(table):
            found.append(_Candidate(place, sheet, table, replace(reading, likely=reading.likely and not note)))
    found.sort(key=lambda each: (not each.reading.likely, each.reading.doubtful, each.table.header is None))
    return found[:_MOST_CHOICES]


def _on_sheet(candidate: _Candidate, text: object) -> Phrase:
    return phrase("Sheet “%(sheet)s”: %(text)s", sheet=excerpt(candidate.sheet.title), text=text)


def _no_names() -> Malformed:
    return Malformed("no_names", phrase("No names were found. Write one name on each line."))
