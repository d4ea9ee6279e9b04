"""Finding the header, and what each heading says that its column holds."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from app.groups.class_lists import words
from app.groups.class_lists.cells import is_address, is_name_like, is_title
from app.groups.class_lists.rows import Row
from app.groups.class_lists.words import words_of

HEADER_DEPTH = 25
_WIDEST = 100
_MOST_PLAIN_TITLES = 2  # lines above a header that look like any other: more of them are children


class Role(Enum):
    FULL = auto()
    NAME = auto()  # a first name beside a surname, and otherwise the whole
    FIRST = auto()
    SURNAME = auto()
    ADULT = auto()
    OTHER = auto()


PUPILS = {Role.FULL, Role.NAME, Role.FIRST, Role.SURNAME}
_NAMING = words.NAME | words.FIRST | words.SURNAME | words.FULL | words.PUPIL
_KNOWN = _NAMING | words.ADULT | words.OTHER | words.FILLER | words.STATUS


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    roles: dict[int, Role]


def role_of(heading: str) -> Role | None:
    """Every word must be known, so that Ben Parent and Julia Child stay children."""
    found = set(words_of(heading.partition("(")[0]))
    if "name" in found:
        found.discard("christian")
    if found & (words.FIRST | words.SURNAME):
        found.discard("preferred")
    if heading == "#":
        return Role.OTHER
    if not found <= _KNOWN:
        return None
    if words.ADULT.intersection(words_of(heading)):
        return Role.ADULT
    if found & (words.OTHER | words.STATUS):
        return Role.OTHER
    if found & words.PUPIL and not found & (_NAMING - words.PUPIL) and re.search(r"\d| \w\.?$", heading):
        return None  # "Player 1" and "Pupil A" are names
    first, surname = found & words.FIRST, found & words.SURNAME
    if surname and ((first and found & (words.NAME | {"last"})) or found & (words.NAME - {"name", "names"})):
        return Role.FULL
    if surname:
        both = found & words.NAME and found & {"surname", "surnames", "and"}
        return Role.FULL if both else Role.SURNAME
    if first:
        return Role.FIRST
    if found & words.NAME:
        return Role.FULL if found & words.FULL else Role.NAME
    return Role.FULL if found & (words.PUPIL | {"fullname"}) else None


def find_header(rows: list[Row]) -> Header | None:
    """The row near the top with the most headings, and above all with one for the pupils."""
    best, most = None, (False, 0)
    top = [Row(row.number, dict(list(row.cells.items())[:_WIDEST])) for row in rows[:HEADER_DEPTH]]
    for index, row in enumerate(top):
        roles = {column: role for column, cell in row.cells.items() if (role := role_of(cell))}
        score = (not PUPILS.isdisjoint(roles.values()), len(roles))
        if score > most and _is_header(Header(row, roles), top[:index], top[index + 1 :]):
            best, most = Header(rows[index], _hinted(row) | roles | _under_adults(row, top[:index])), score
    return best


def _is_header(header: Header, above: list[Row], below: list[Row]) -> bool:
    row, roles = header.row, header.roles
    alike = [each for each in above if each.cells.keys() == row.cells.keys() and not is_title(str(each))]
    if len(alike) > _MOST_PLAIN_TITLES and len(roles) < 2:
        return False
    if len(roles) > 1:
        return not PUPILS.isdisjoint(roles.values()) or not alike
    [(column, role)] = roles.items()
    heading = row.cells[column]
    if heading.lower() in words.ALSO_SURNAMES and (len(row.cells) > 1 or heading.lower() != "child" or above):
        return False
    cells = [each.cells[column] for each in below if column in each.cells]
    no_names = role is Role.OTHER and bool(cells) and all(is_address(cell) or not is_name_like(cell) for cell in cells)
    if len(row.cells) == 1:
        only_adults = role is Role.ADULT and not above and PUPILS.isdisjoint(map(role_of, cells))
        return role in PUPILS or only_adults or no_names
    if alike or any(each.cells.get(column) == heading and each.cells != row.cells for each in below):
        return False  # a column that says "Student" beside each name
    return role in PUPILS or no_names


def _hinted(row: Row) -> dict[int, Role]:
    """Once a row is known to be the header, one word is enough: "Pupil to be enrolled"."""
    hints = ((words.ADULT, Role.ADULT), (words.OTHER, Role.OTHER), (words.PUPIL, Role.FULL))
    found = {column: words_of(cell) for column, cell in row.cells.items()}
    return {column: role for known, role in hints[::-1] for column in found if known.intersection(found[column])}


def _under_adults(row: Row, above: list[Row]) -> dict[int, Role]:
    """The columns that a row of wider headings, just above, gives to a parent or a teacher."""
    if not above:
        return {}
    spans = {column: role_of(cell) for column, cell in above[-1].cells.items()}
    if None in spans.values():
        return {}
    starts = {column: max((start for start in spans if start <= column), default=-1) for column in row.cells}
    return {column: Role.ADULT for column, start in starts.items() if spans.get(start) is Role.ADULT}
