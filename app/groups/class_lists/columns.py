"""The ways that a table could hold its names, and which of them are likely."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from app.groups.class_lists.headings import NAMING, Header, HeadingKind, kinds_in
from app.groups.class_lists.names import bare, could_be_name, is_address, is_name_like, side_by_side
from app.groups.class_lists.rows import Row

_MOST_COLUMNS = 8
_ANSWERS = {"yes", "no", "sí", "si", "male", "female", "boy", "girl", "hombre", "mujer", "masculino", "femenino"}


@dataclass(frozen=True)
class Reading:
    columns: tuple[int, ...]  # joined into one name, in this order
    every_cell: bool = False  # or each a child of its own
    likely: bool = True  # a person must choose between likely readings
    doubtful: bool = False  # and must confirm this one even if it has no rival
    private: bool = False  # beside the pupils' names, so probably about them


def readings_of(header: Header | None, body: list[Row]) -> list[Reading]:
    """Best first."""
    cells: dict[int, list[str]] = {}
    for row in body:
        for column, cell in row.cells.items():
            cells.setdefault(column, []).append(cell)

    def mostly(test: Callable[[str], bool], column: int) -> bool:
        sample = cells[column][:: len(cells[column]) // 20 + 1]
        return 2 * sum(map(test, sample)) >= len(sample)

    held = header.holds if header else {}
    possible = [column for column in sorted(cells) if mostly(could_be_name, column)]
    possible = [column for column in possible if not mostly(is_address, column)] or possible  # names come first
    named = [column for column in possible if held.get(column) in NAMING or mostly(_names_someone, column)]
    if len(cells) == 1 or (not header and len(body) == 1 and len(named) > 1):
        named = possible
    if len(named) == 1 and (not (header and header.wide) or mostly(is_address, named[0])):
        return [Reading(tuple(named), doubtful=held.get(named[0]) is HeadingKind.ADULT)]
    if header and header.wide:
        return _by_headings(header, named)
    return _without_headings(named, cells, len(body) == 1) if named else []


def _names_someone(cell: str) -> bool:
    a_role = (
        kinds_in(cell) in ([HeadingKind.PUPIL], [HeadingKind.ADULT])
        and cell.isalpha()
        and cell not in ("Child", "Parent")
    )
    return is_name_like(cell) and cell.lower() not in _ANSWERS and not a_role


def _by_headings(header: Header, named: list[int]) -> list[Reading]:
    def having(*held: HeadingKind | None) -> list[int]:
        return [column for column in named if header.holds.get(column) in held][:_MOST_COLUMNS]

    surnames, firsts = having(HeadingKind.SURNAME), having(HeadingKind.FIRST_NAME)
    if surnames and not firsts:
        firsts = having(HeadingKind.NAME) or having(HeadingKind.WHOLE_NAME)
    likely: list[tuple[int, ...]] = [
        (at,) for at in having(HeadingKind.WHOLE_NAME, HeadingKind.NAME) if at not in firsts
    ]
    for place, first in enumerate(firsts):  # several people in a row share out the surname columns in order
        share = max(len(surnames) // len(firsts), 1)
        own = surnames[place * share : (place + 1) * share][::-1]
        by_order = {bool(re.search("(?i)2|segundo|second|materno", header.row.cells[at])): at for at in own}
        likely.append((first, *(by_order[second] for second in sorted(by_order))))
    rest = [
        at
        for at in firsts + having(None) + surnames + having(HeadingKind.ADULT, HeadingKind.OTHER)
        if (at,) not in likely
    ]
    if not likely:
        labels = {re.sub(r" \w\w?$", "", heading) for heading in header.row.at(named)}
        if len(named) > len(labels) == 1 and not having(HeadingKind.ADULT):  # under "Group 1" and "Group 2"
            return [Reading(tuple(named), every_cell=True)]
        everyone = [Reading(tuple(named), every_cell=True, likely=False)] if named else []
        return [Reading((at,), likely=at == rest[0], doubtful=True) for at in rest[:_MOST_COLUMNS]] + everyone
    others = [Reading((at,), likely=False, private=header.holds.get(at) not in NAMING) for at in rest]
    return [*map(Reading, sorted(likely)), *others[:_MOST_COLUMNS]]


def _without_headings(named: list[int], cells: dict[int, list[str]], one_line: bool) -> list[Reading]:
    """Names in several columns are a question, unless one line plainly holds a class, or a child."""
    everyone = Reading(tuple(named), every_cell=True)
    orders = [(0, 1), (1, 0), (0, 1, 2), (2, 0, 1)][: 2 if len(named) == 2 else 4]
    joined = [Reading(tuple(named[place] for place in order)) for order in orders]
    varied = sorted(named, key=lambda column: -len(set(cells[column])))[:_MOST_COLUMNS]
    singles = [Reading((column,)) for column in varied]
    whole_names = 2 * sum(" " in bare(cell) for cell in cells[varied[0]]) > len(cells[varied[0]])
    readings = [*singles, *joined, everyone] if whole_names else [*joined, *singles, everyone]
    if one_line:
        line = [cells[column][0] for column in named]
        if len(side_by_side(line)) > 2 or all("," in cell or "@" in cell for cell in line):
            return [everyone]
        if whole_names and " " not in line[1]:  # "García López, Ana"
            return [joined[1], replace(everyone, likely=False)]
        readings = [joined[1], everyone, joined[0], *singles] if whole_names else [everyone, *joined[::-1], *singles]
    return [replace(each, likely=each is readings[0], doubtful=True) for each in readings]
