"""Parting a sheet's rows into its header, its body, and the lines that label others. In doubt, a line is a child."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from app.groups.class_lists import words
from app.groups.class_lists.cells import bare, is_figures, is_name_like, is_title, marker_of
from app.groups.class_lists.choices import Why
from app.groups.class_lists.headers import PUPILS, Header, Role, find_header, role_of
from app.groups.class_lists.limits import MOST_ROWS, too_many_names
from app.groups.class_lists.names import side_by_side
from app.groups.class_lists.rows import Row, Sheet


@dataclass(frozen=True, slots=True)
class Table:
    header: Header | None
    body: list[Row]
    others: list[tuple[Row, Why]]


def table_of(sheet: Sheet) -> Table:
    header = find_header(sheet.rows)
    wide = header is not None and len(header.row.cells) > 1
    why = dict.fromkeys(sheet.hidden, Why.HIDDEN)
    why |= dict.fromkeys(_headings(sheet.rows, header.row) if header else (), Why.HEADING)
    rows = [row for row in sheet.rows if row.number not in why]
    rows, labels = (rows, []) if wide else _after_labels(rows)
    why |= {row.number: Why.HEADING for row in rows if _is_about_the_list(row)}
    why |= dict.fromkeys(() if wide else _unlike_the_lines_below([r for r in rows if r.number not in why]), Why.HEADING)
    if not (header and Role.ADULT in header.roles.values()):
        why = _under_adults(sheet.rows, why) | why
    body = [row for row in rows if row.number not in why]
    others = labels + [(row, why[row.number]) for row in sheet.rows if row.number in why]
    wordy = [{column: cell for column, cell in row.cells.items() if not is_figures(cell)} for row in body]
    if not wide and all(len(cells) == 1 for cells in wordy) and _is_indented(wordy):
        column = min(header.row.cells if header else wordy[0])
        body = [Row(row.number, {column: min(cells.values())}) for row, cells in zip(body, wordy, strict=True)]
    return Table(header, body, others)


def _headings(rows: list[Row], header: Row) -> set[int]:
    """The header with all above it, and each later one with its title."""
    again = {row.number for row in rows if len(row.cells.items() & header.cells.items()) >= min(2, len(header.cells))}
    titles = {row.number for row in rows if row.number + 1 in again and len(row.cells) == 1 < len(header.cells)}
    return again | titles | {row.number for row in rows if row.number < header.number}


def _after_labels(rows: list[Row]) -> tuple[list[Row], list[tuple[Row, Why]]]:
    """A row for each child on lines such as "Table 1: Iris, Teo", and the labels."""
    lists, room = {}, MOST_ROWS
    for row in rows:
        label, _, rest = "; ".join(row.cells.values()).partition(":")
        children = side_by_side(rest.split(";") if ";" in rest.strip("; ") else re.split("[,;]", rest))
        room -= len(children)
        if room < 0:
            raise too_many_names()
        if children and all(is_name_like(each) and not each.islower() for each in children):
            lists[row.number] = (label, re.sub(r"\d+|\b\w$", "", label), children)
    stems = Counter(stem for _, stem, _ in lists.values())
    mostly = 2 * sum(len(children) > 1 for *_, children in lists.values()) >= len(rows)
    body, labels = [], []
    for row in rows:
        label, stem, children = lists.get(row.number, ("", "", []))
        if children and role_of(label) is not Role.ADULT and (mostly or stems[stem] > 1 or len(children) > 2):
            body += [Row(row.number, {min(row.cells): child}) for child in children]
            labels.append((Row(row.number, {min(row.cells): label}), Why.HEADING))
        else:
            body.append(row)
    return body, labels


def _is_about_the_list(row: Row) -> bool:
    first, *rest = row.cells.values()
    if is_figures(first):
        return all(map(is_figures, rest))
    if not rest and first.lower() not in words.ALSO_SURNAMES:
        return is_title(first) or role_of(first) in (*PUPILS, Role.ADULT)
    if first.endswith(":") and len(rest) == 1:
        return True
    return is_title(first) and not any(is_name_like(cell) and not is_title(cell) for cell in rest)


def _unlike_the_lines_below(rows: list[Row]) -> list[int]:
    """The lines that head a numbered list or each block of names, and one that stands apart at either end."""
    lines = {row.number: str(row) for row in rows}
    marks = {row.number: marker_of(next(iter(row.cells.values()))) for row in rows}
    if rows and not marks[rows[0].number] and 2 * sum(map(bool, marks.values())) > len(marks):
        found: list[int] = []
        for above, below in reversed([*pairwise(marks)]):
            if not marks[above] and (below in found or (marks[below] and not re.search(r"[2-9]|1\d", marks[below]))):
                found.append(above)
        return found
    heads = [number for number in lines if number - 1 not in lines]
    alone = [number for number in heads if number + 1 not in lines]
    forms = {_form(line) for number, line in lines.items() if number not in heads}
    if len(heads) > 1 and not alone and len(lines) > 2 * len(heads) and len(forms) == 1:
        forms.add(_form("Ana Paz") if _form("Ana") in forms else ())  # a surname among first names is no label
        return heads if forms.isdisjoint(_form(lines[number]) for number in heads) else []
    rest = [bare(line) for number, line in lines.items() if number not in alone]
    if len(rest) <= len(alone):
        return []
    longest, digits = max(len(line.split()) for line in rest), re.search(r"\d", "".join(rest))
    ends = {number: bare(lines[number]) for number in alone if number in (min(lines), max(lines))}
    return [at for at, end in ends.items() if len(end.split()) > longest + 2 or (re.search(r"\d", end) and not digits)]


def _form(line: str) -> tuple[bool, ...]:
    return " " in line, "," in line, line.isupper(), any(map(str.isdigit, line))


def _under_adults(rows: list[Row], why: dict[int, Why]) -> dict[int, Why]:
    """The names under a line such as "Teachers", down to the next label or gap, unless there are no others."""
    found, several = {}, False
    for above, row in pairwise(rows):
        labelled = above.number in why and len(above.cells) == 1 and role_of(str(above)) is Role.ADULT
        several = str(above).lower().rstrip(":").endswith(("s", "staff")) if labelled else several
        follows = several and above.number in found and above.number + 1 == row.number
        if row.number not in why and (labelled or follows):
            found[row.number] = Why.ROLE
    return found if len(found) + len(why) < len(rows) else {}


def _is_indented(cells: list[dict[int, str]]) -> bool:
    """One name a line, though a stray tab or number has moved some of them along."""
    return len({column for each in cells for column in each}) > 1 and all(
        is_name_like(cell) for each in cells for cell in each.values()
    )
