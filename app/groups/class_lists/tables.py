"""Parting a sheet's rows into its header, its children, and the lines around them."""

from dataclasses import dataclass

from app.groups.class_lists.cells import is_figures, is_name_like, numbering
from app.groups.class_lists.headers import Header, find_header
from app.groups.class_lists.rows import Row
from app.groups.class_lists.titles import is_title


@dataclass(frozen=True, slots=True)
class Table:
    header: Header | None
    body: list[Row]


def table_of(rows: list[Row]) -> Table:
    header = find_header(rows)
    if header:
        rows = [row for row in rows if row.number > header.row.number and row.cells != header.row.cells]
    body = [row for row in rows if not _is_about_the_list(row)]
    if header and len(header.row.cells) > 1:
        return Table(header, body)
    body = _from_number_one(body)
    wordy = [{column: cell for column, cell in row.cells.items() if not is_figures(cell)} for row in body]
    if all(len(cells) == 1 for cells in wordy) and _is_indented(wordy):
        column = min(header.row.cells if header else wordy[0])
        body = [Row(row.number, {column: min(cells.values())}) for row, cells in zip(body, wordy, strict=True)]
    return Table(header, body)


def _is_about_the_list(row: Row) -> bool:
    first, *rest = row.cells.values()
    if is_figures(first):
        return all(map(is_figures, rest))
    if not is_title(first):
        return False
    if first.endswith(":") and len(rest) == 1:
        return True
    return not any(is_name_like(cell) and not is_title(cell) for cell in rest)


def _from_number_one(body: list[Row]) -> list[Row]:
    """In a list that is numbered to its end, what stands above number 1 is a title."""
    firsts = [next(iter(row.cells.values())) for row in body]
    numbers = [numbering(cell) for cell in firsts]
    start = next((index for index, number in enumerate(numbers) if number), 0)
    if numbers[start : start + 2] == ["1", "2"] and all(numbers[start:]):
        return body[start:]
    return body


def _is_indented(cells: list[dict[int, str]]) -> bool:
    """One name a line, though a stray tab or number has moved some of them along."""
    return len({column for each in cells for column in each}) > 1 and all(
        is_name_like(cell) for each in cells for cell in each.values()
    )
