"""The rows of a table that are unlike the pupils' rows."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from app.groups.class_lists import words
from app.groups.class_lists.cells import is_address
from app.groups.class_lists.choices import Why
from app.groups.class_lists.tables import Table
from app.groups.class_lists.words import words_of

_GONE = re.compile(
    r"\b(anulad|baja(?! cal)|traslad|inactiv|withdr|dropp|suspend|transferr|tobedel|false)", re.IGNORECASE
)
_OF_A_STATUS = words.STATUS | words.PUPIL | words.FILLER | {"matricula", "user", "fecha"}


def odd_rows(table: Table, name_columns: tuple[int, ...]) -> dict[int, Why]:
    """By their place in the table's body."""
    names = [[row.cells[column] for column in name_columns if column in row.cells] for row in table.body]
    found: dict[int, Why] = {}
    ids: dict[bool, list[list[str]]] = {True: [], False: []}  # columns of ids, and of email addresses
    filled = Counter(column for row in table.body for column in row.cells if column not in name_columns)
    for column, _ in filled.most_common(100):
        heading = set(words_of(table.header.row.cells.get(column, ""))) if table.header else set()
        cells = [row.cells.get(column, "") for row in table.body]
        if heading & words.STATUS and heading <= _OF_A_STATUS:
            found |= dict.fromkeys(_of_another_status(cells), Why.STATUS)
        elif not heading & (words.ADULT | words.TITLE):
            found |= dict.fromkeys(_of_another_role(cells, bool(heading & {"role", "roles", "rol"})), Why.ROLE)
            if heading & words.ID or any(map(is_address, cells)):
                ids[bool(heading & words.ID)].append(cells)
    alone = [place for place, row in enumerate(table.body) if len(row.cells) == 1]
    after_gaps = [at for at, (above, row) in enumerate(pairwise(table.body), 1) if above.number + 1 < row.number]
    if after_gaps and alone == [0, *after_gaps] and len(table.body) >= 2 * len(alone):  # each heads a block
        found |= dict.fromkeys(alone, Why.HEADING)
    whole = [place for place, name in enumerate(names) if len(name) > 1]
    for place, row in enumerate(table.body):  # "Average" under the surnames, with no first name
        if (
            table.header
            and whole
            and not whole[0] < place < whole[-1]
            and names[place]
            and name_columns[0] not in row.cells
        ):
            found[place] = Why.HEADING
    found |= dict.fromkeys(_without_id(table, names, ids[True], ids[False]), Why.NO_ID)
    for place, name in enumerate(names):
        said = set(words_of(" ".join(name))) - {"de"}
        stand_in = len(said) == 2 and said & {"test", "prueba"} and said & words.PUPIL  # a gradebook's
        if stand_in or not words.ADULT.isdisjoint(re.findall(r"\((\w+)\)", " ".join(name).lower())):  # "Eva (teacher)"
            found[place] = Why.ROLE
        elif table.header and filled and len(name) == 1 and said and said <= words.OTHER | words.TITLE_ALONE:
            found[place] = Why.HEADING
    for cells in ids[True] + ids[False]:
        people = {(cell, *names[at]): at for at, cell in reversed([*enumerate(cells)]) if cell and at not in found}
        if len(people) == len({cell for cell, *_ in people}) > 1:  # so it is no class's id
            found = {
                at: Why.REPEATED for at, cell in enumerate(cells) if people.get((cell, *names[at]), at) < at
            } | found
    return found


def _of_another_status(cells: list[str]) -> list[int]:
    gone = [place for place, cell in enumerate(cells) if _GONE.search(cell)]
    rest = {place: cell for place, cell in enumerate(cells) if place not in gone and cell.lower() not in words.ANSWERS}
    return gone + _unusual(rest) if len(gone) < len(cells) else []


def _of_another_role(cells: list[str], headed: bool) -> list[int]:
    titles = words.PUPIL - words.ALSO_SURNAMES
    pupils = {cell for cell in set(cells) if titles.intersection(words_of(cell)[:1]) and (headed or " " not in cell)}
    if pupils and (headed or 2 * sum(cell in pupils for cell in cells) >= len(cells)):
        return [place for place, cell in enumerate(cells) if cell and cell not in pupils]
    return _unusual({place: cell for place, cell in enumerate(cells) if cell}) if headed else []


def _unusual(cells: dict[int, str]) -> list[int]:
    """Those that say something else than two in three do. "Matriculado" and "matriculada" say the same."""
    stems = {place: " ".join(words_of(cell)).rstrip("ao ") for place, cell in cells.items()}
    usual = [stem for stem, count in Counter(stems.values()).items() if 3 * count >= 2 * len(stems)]
    return [place for place, stem in stems.items() if usual and stem and stem not in usual]


def _without_id(
    table: Table, names: list[list[str]], ids: list[list[str]], addresses: list[list[str]]
) -> Iterator[int]:
    """A new pupil may have no id yet, so the name must be unlike the others too, or be a bare line at an end."""
    known = [place for place in range(len(names)) if any(cells[place] for cells in ids + addresses)]
    if not known or 3 * len(known) < len(names):
        return
    forms = [(len(name) > 1, "," in "".join(name)) for name in names]
    usual = {forms[place] for place in known}
    for place in set(range(len(names))).difference(known):
        labels = not (words.OTHER | words.TITLE_ALONE | words.PUPIL - words.ALSO_SURNAMES).isdisjoint(
            words_of(" ".join(names[place]))
        )
        bare = bool(ids) and len(table.body[place].cells) == 1 and not forms[place][1]
        if names[place] and (forms[place] not in usual or ((bare or labels) and not known[0] < place < known[-1])):
            yield place
