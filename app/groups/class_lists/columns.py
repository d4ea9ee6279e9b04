"""The ways that a table could hold its names, and which of them are likely."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from app.groups.class_lists import words
from app.groups.class_lists.cells import bare, could_be_name, is_address, is_name_like
from app.groups.class_lists.headers import PUPILS, Header, Role
from app.groups.class_lists.limits import MOST_NAMES
from app.groups.class_lists.names import side_by_side
from app.groups.class_lists.rows import Row
from app.groups.class_lists.tables import Table
from app.groups.class_lists.words import words_of

_SAMPLE = 20
_MOST_COLUMNS = 8


@dataclass(frozen=True, slots=True)
class Reading:
    columns: tuple[int, ...]  # joined into one name, in this order
    every_cell: bool = False  # or each a child of its own
    likely: bool = True  # a person must choose between likely readings
    doubtful: bool = False  # and must confirm this one even if it has no rival
    private: bool = False  # beside the pupils' names, so probably about them


def readings_of(table: Table) -> list[Reading]:
    """Best first."""
    cells: defaultdict[int, list[str]] = defaultdict(list)
    for row in table.body:
        for column, cell in row.cells.items():
            cells[column].append(cell)
    header = table.header
    headed = {column for column, role in header.roles.items() if role in PUPILS} if header else set()
    along = header is None and len(table.body) == 1
    possible = [column for column in sorted(cells) if _mostly(could_be_name, cells[column])]
    named = [column for column in possible if column in headed or _mostly(is_name_like, cells[column])]
    addresses = [column for column in possible if _mostly(is_address, cells[column])]
    if len(named) == 1 and addresses == named and not (header and header.roles.get(named[0]) is Role.ADULT):
        return [Reading(tuple(named))]
    if set(named) - set(addresses):  # addresses stand in for names only where there are none
        named, possible = ([each for each in some if each not in addresses] for some in (named, possible))
    if len(cells) == 1 or (along and len(named) > 1):
        named = possible
    if header and len(header.row.cells) > 1:
        return _by_headings(header, named)
    if not named:
        return []
    readings = _along_a_line(table.body[0], named) if len(table.body) == 1 else _by_cells(named, cells)
    doubtful = header is not None and Role.ADULT in header.roles.values()
    return [replace(reading, doubtful=reading.doubtful or doubtful) for reading in readings]


def _mostly(test: Callable[[str], bool], cells: list[str]) -> bool:
    sample = cells[:: len(cells) // _SAMPLE + 1]
    return 2 * sum(map(test, sample)) >= len(sample)


def _by_headings(header: Header, named: list[int]) -> list[Reading]:
    def having(*roles: Role | None) -> list[int]:
        return [column for column in named if header.roles.get(column) in roles][:_MOST_COLUMNS]

    surnames, firsts, whole = having(Role.SURNAME), having(Role.FIRST), having(Role.FULL)
    if surnames and not firsts:
        firsts, whole = (having(Role.NAME), whole) if having(Role.NAME) else (whole, [])
    else:
        whole = having(Role.FULL, Role.NAME)
    joined = [(first, *_surnames_of(index, firsts, surnames, header)) for index, first in enumerate(firsts)]
    likely = [Reading(columns) for columns in sorted(joined + [(column,) for column in whole])]
    rest = [(column,) for column in firsts + having(None) + surnames + having(Role.ADULT) + having(Role.OTHER)]
    others = [Reading(columns, likely=False) for columns in rest if Reading(columns) not in likely]
    if likely:
        others = [replace(each, private=header.roles.get(each.columns[0]) not in PUPILS) for each in others]
        return likely + others[:_MOST_COLUMNS]
    return [replace(reading, likely=index == 0, doubtful=True) for index, reading in enumerate(others[:_MOST_COLUMNS])]


def _surnames_of(index: int, firsts: list[int], surnames: list[int], header: Header) -> list[int]:
    """Several people in a row share out the surname columns in order."""
    share = max(len(surnames) // len(firsts), 1)
    own: dict[bool, int] = {}
    for column in surnames[index * share : (index + 1) * share]:
        own.setdefault(not words.SECOND.isdisjoint(words_of(header.row.cells[column])), column)
    return [own[second] for second in sorted(own)]


def _along_a_line(row: Row, named: list[int]) -> list[Reading]:
    parts = [bare(row.cells[column]) for column in named]
    children = Reading(tuple(named), every_cell=True)
    if len(named) == 1:
        return [Reading(tuple(named))]
    if len(parts) > 2 or len(side_by_side(parts)) > 2 or all("," in cell or "@" in cell for cell in row.at(named)):
        return [children]
    left, right = named
    inverted = Reading((right, left))
    if " " in parts[0] and " " not in parts[1]:  # "García López, Ana"
        return [inverted, replace(children, likely=False)]
    first = [inverted, children] if " " in parts[0] else [children, inverted]
    return [*first, Reading((left, right)), Reading((left,)), Reading((right,))]


def _by_cells(named: list[int], cells: dict[int, list[str]]) -> list[Reading]:
    if len(named) == 1:
        return [Reading(tuple(named))]
    varied = sorted(named, key=lambda column: -len(set(cells[column])))[:_MOST_COLUMNS]
    singles = [Reading((column,)) for column in varied]
    orders = [(0, 1), (1, 0), (0, 1, 2), (2, 0, 1)][: 2 if len(named) == 2 else 4]
    joined = [Reading(tuple(named[index] for index in order)) for order in orders]
    everyone = [Reading(tuple(named), every_cell=True, likely=False)]
    if sum(len(cells[column]) for column in named) > MOST_NAMES:
        everyone = []
    whole_names = 2 * sum(" " in cell for cell in cells[varied[0]]) > len(cells[varied[0]])
    readings = singles + joined if whole_names else joined + singles
    return [replace(each, likely=each is readings[0], doubtful=True) for each in readings + everyone]
