"""The rows that are not pupils: those that label others, and those unlike the pupils'. In doubt, a row is a child."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

from app.groups.class_lists.headings import Header, HeadingKind, find_header, holds, is_title, kinds_in, words_of
from app.groups.class_lists.names import MARKER, bare, is_address, is_figures, is_name_like, side_by_side
from app.groups.class_lists.rows import MOST_ROWS, Row, too_many_names

_GONE = re.compile(r"(?i)\b(anulad|baja(?! cal)|traslad|inactiv|withdr|dropp|suspend|transferr|tobedel|false)")
_FOR_A_DAY = re.compile(r"(?i)present|a[bu]sent|late|tard|excus|(yes|no|s[ií])$")
_OF_THE_SCHOOL = re.compile("(?i)matr[ií]cula|user(?!name)|fecha")  # as in "Estado de matrícula"
_TEST_STUDENT = re.compile(r"(?i)(test|(de )?prueba),? (student|estudiante)|(student|estudiante),? (test|de prueba)")


class Why(StrEnum):
    HEADING = auto()
    HIDDEN = auto()
    ROLE = auto()
    STATUS = auto()
    NO_ID = auto()
    NO_NAME = auto()
    REPEATED = auto()
    ALREADY_IN = auto()


@dataclass(frozen=True)
class Table:
    header: Header | None
    body: list[Row]
    left_out: dict[Row, Why]


def table_of(rows: list[Row]) -> Table:
    """Sets apart the hidden rows, the header, and the lines that label others."""
    header = find_header(rows)
    wide = header is not None and header.wide
    why = {row: Why.HIDDEN for row in rows if row.hidden}
    if header:  # with all above it, and wherever it comes again with its title
        again = [row for row in rows if len(row.cells.items() & header.row.cells.items()) >= (2 if wide else 1)]
        titles = [row for row, below in pairwise(rows) if wide and len(row.cells) == 1 and below in again]
        why |= dict.fromkeys(rows[: rows.index(header.row)] + again + titles, Why.HEADING)
    rows = rows if wide else list(_one_child_a_row(rows, why))
    why |= {row: Why.HEADING for row in rows if row not in why and _is_about_the_list(row)}
    why |= dict.fromkeys(_labels([row for row in rows if row not in why], wide), Why.HEADING)
    if not (header and HeadingKind.ADULT in header.holds.values()):
        why |= dict.fromkeys(_under_adults(rows, why), Why.ROLE)
    body = [row for row in rows if row not in why]
    wordy = [(row, at) for row in body for at, cell in row.cells.items() if not is_figures(cell)]
    if not wide and len(wordy) == len(body) and all(is_name_like(row.cells[at]) for row, at in wordy):
        body = [Row(row.number, {wordy[0][1]: row.cells[at]}) for row, at in wordy]  # some may be indented
    return Table(header, body, why)


def _one_child_a_row(rows: list[Row], why: dict[Row, Why]) -> Iterator[Row]:
    """Parts each line such as "Table 1: Iris, Teo" into its label and its children."""
    lists, room = {}, MOST_ROWS
    for row in rows:
        label, _, rest = re.sub(r"(?<=\w \d) [-–—] ", ":", "; ".join(row.cells.values())).partition(":")
        children = side_by_side(rest.split(";") if ";" in rest.strip("; ") else re.split("[,;]", rest))
        if (room := room - len(children)) < 0:
            raise too_many_names()
        names = children and all(is_name_like(each) and not each.islower() for each in children)
        if names and row not in why and holds(label) is not HeadingKind.ADULT:
            lists[row] = [f"{label}:", *children]
    alike = sum(len(cells) > 2 or bool(re.search(r"\d:| \w:", cells[0])) for cells in lists.values())
    for row in rows:
        parted = row in lists and (2 * alike > len(rows) - len(why) or len(lists[row]) > 3)
        yield from [Row(row.number, {min(row.cells): cell}) for cell in lists[row]] if parted else [row]


def _is_about_the_list(row: Row) -> bool:
    first, *rest = row.cells.values()
    if is_figures(first):
        return all(map(is_figures, rest))
    return is_title(first) and (first.endswith(":") or all(is_title(cell) or not is_name_like(cell) for cell in rest))


def _labels(rows: list[Row], wide: bool) -> list[Row]:
    """The lines that head a numbered list, or head each block and are unlike the rest, or stand apart at an end."""
    marks = {row: "".join(re.findall(r"^\d+(?=,)", str(row)) or MARKER.findall(str(row))[:1]) for row in rows}
    if not wide and rows and not marks[rows[0]] and 2 * sum(map(bool, marks.values())) > len(rows):
        starts = [row for row, below in pairwise(rows) if marks[below] and not re.search(r"[2-9]|1\d", marks[below])]
        return [row for row in rows if not marks[row] and starts and (row in starts or row.number < starts[0].number)]
    numbers = {row.number for row in rows}
    heads = {row for row in rows if row.number - 1 not in numbers}
    alone = {row for row in heads if row.number + 1 not in numbers}
    forms = {_form(row, wide) for row in rows if row not in heads}
    if len(heads) > 1 and not alone and len(rows) > 2 * len(heads) and len(forms) == 1:
        alike = forms | ({" "} if "" in forms else set())  # a surname among first names makes no label
        return list(heads) if alike.isdisjoint(_form(row, wide) for row in heads) else []
    rest = [bare(str(row)) for row in rows if row not in alone]
    if wide or len(rest) <= len(alone):
        return []
    longest, digits = max(line.count(" ") for line in rest), re.search(r"\d", "".join(rest))
    ends = {row: bare(str(row)) for row in alone & {rows[0], rows[-1]}}
    return [row for row, end in ends.items() if end.count(" ") > longest + 2 or (re.search(r"\d", end) and not digits)]


def _form(row: Row, wide: bool) -> str:
    """Which of a space, a comma, capitals and digits a line has. All a table's rows with several cells are alike."""
    line = str(row)
    traits = {" ": " " in line, ",": "," in line, "A": line.isupper(), "1": any(map(str.isdigit, line))}
    return "cells" if wide and len(row.cells) > 1 else "".join(trait for trait in traits if traits[trait])


def _under_adults(rows: list[Row], why: dict[Row, Why]) -> set[Row]:
    """The name under "Coach", and those under "Teachers" down to a label or a gap, unless there are no others."""
    found, several = set(), False
    for above, row in pairwise(rows):
        labelled = above in why and len(above.cells) == 1 and holds(str(above)) is HeadingKind.ADULT
        several = str(above).lower().rstrip(":").endswith(("s", "staff")) if labelled else several
        if row not in why and (labelled or (several and above in found and above.number + 1 == row.number)):
            found.add(row)
    return found if len(found) + len(why) < len(rows) else set()


def unlike_the_pupils(table: Table, name_columns: tuple[int, ...]) -> dict[Row, Why]:
    """The rows of the body that differ in their role, their status or their id, once the names' columns are known."""
    names = {row: " ".join(row.at(name_columns)) for row in table.body}
    why: dict[Row, Why] = {}
    ids: dict[int, bool] = {}  # True for a column of ids, and False for one of email addresses
    for column, _ in Counter(at for row in names for at in row.cells if at not in name_columns).most_common(100):
        heading = set(kinds_in(_OF_THE_SCHOOL.sub("", table.header.row.cells.get(column, "")) if table.header else ""))
        cells = {row: row.cells.get(column, "") for row in names}
        if heading - {HeadingKind.PUPIL} == {HeadingKind.STATUS}:
            why |= dict.fromkeys(_of_another_status(cells), Why.STATUS)
        elif HeadingKind.ADULT not in heading and HeadingKind.GROUP not in heading:
            why |= dict.fromkeys(_of_another_role(cells, HeadingKind.ROLE in heading), Why.ROLE)
            if HeadingKind.ID in heading or any(map(is_address, cells.values())):
                ids[column] = HeadingKind.ID in heading
    known = [row for row in names if row.at(ids)]
    whole = [row for row in names if table.header and len(row.at(name_columns)) > 1]
    commas = {"," in names[row] for row in known}
    for row, name in names.items():
        if _TEST_STUDENT.fullmatch(name) or kinds_in(name.partition("(")[2]) == [HeadingKind.ADULT]:
            why[row] = Why.ROLE
        elif name and name_columns[0] not in row.cells and _at_an_end(row, whole):  # "Average", under the surnames
            why[row] = Why.HEADING
        elif name and 3 * len(known) >= len(names) and not row.at(ids):  # but a new pupil may have no id yet
            bare_line = any(ids.values()) and len(row.cells) == 1 and "," not in name
            if ("," in name) not in commas or (bare_line and _at_an_end(row, known)):
                why[row] = Why.NO_ID
    for column in ids:
        people = {row: (row.cells[column], names[row]) for row in names if column in row.cells and row not in why}
        first = {person: row for row, person in reversed(people.items())}
        if len(first) == len(dict(people.values())) > 1:  # each id has one name
            why |= {row: Why.REPEATED for row, person in people.items() if first[person] is not row}
    return why


def _at_an_end(row: Row, pupils: list[Row]) -> bool:
    return bool(pupils) and not pupils[0].number < row.number < pupils[-1].number


def _of_another_status(cells: dict[Row, str]) -> list[Row]:
    gone = [row for row, cell in cells.items() if _GONE.search(cell)]
    rest = {row: cell for row, cell in cells.items() if not _GONE.search(cell) and not _FOR_A_DAY.match(cell)}
    return gone + _unusual(rest) if len(gone) < len(cells) else []


def _of_another_role(cells: dict[Row, str], headed: bool) -> list[Row]:
    filled = {row: cell for row, cell in cells.items() if cell}
    titles = {
        each for each in {*filled.values()} if HeadingKind.PUPIL in kinds_in(each)[:1] and (headed or " " not in each)
    }
    if titles and (headed or 2 * sum(cell in titles for cell in filled.values()) >= len(cells)):
        return [row for row, cell in filled.items() if cell not in titles]
    return _unusual(filled) if headed else []


def _unusual(cells: dict[Row, str]) -> list[Row]:
    """Those that say something else than two in three do. "Matriculado" and "matriculada" say the same."""
    stems = {row: " ".join(words_of(cell)).rstrip("ao ") for row, cell in cells.items()}
    usual = [stem for stem, count in Counter(stems.values()).items() if 3 * count >= 2 * len(stems)]
    return [row for row, stem in stems.items() if usual and stem and stem not in usual]
