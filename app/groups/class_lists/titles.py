"""Lines that are about the list and not on it. In doubt, a line is a child."""

import re

from app.groups.class_lists import words
from app.groups.class_lists.cells import is_figures
from app.groups.class_lists.words import words_of

_CLASS = re.compile(r"\d{1,2}(\.?[º°ª]|st|nd|rd|th)? ?-?[A-F]")
_COUNT = re.compile(r"\d+ (students|pupils|children|rows|alumnos|alumnas|alumnos/as|estudiantes|niños)", re.IGNORECASE)
_LABELS = words.TITLE | words.ADULT | words.OTHER
_NUMBERED = re.compile(r"\d+[.)] ")
_SUBJECTS = words.TITLE | words.PUPIL | words.NAME | words.FILLER


def is_title(line: str) -> bool:
    """A title, a footer, a comment or a ruled line."""
    if is_figures(line) or _CLASS.fullmatch(line) or _COUNT.fullmatch(line):
        return True
    if line.endswith(":") or (line.startswith(("# ", "## ", "// ", "```")) and not line[2:3].isdigit()):
        return True
    label, colon, rest = line.partition(":")
    if colon and rest.count(",") + rest.count(";") > 1:
        return False  # "Class 3B: Ana, Ben, Carla"
    found = words_of(label)
    if colon and found and found[0] in _LABELS:
        return True
    return not words.TITLE.isdisjoint(found) and _reads_as_title(line, found)


def _reads_as_title(line: str, found: list[str]) -> bool:
    """Many words of titles are surnames too: Page, Clase, Lista."""
    plain = [word for word in found if word not in _SUBJECTS and not word.isdigit() and len(word) > 2]
    if _NUMBERED.match(line):
        return False
    if not plain:
        return len(found) > 1 or found[0] in words.TITLE_ALONE
    if any(mark in line for mark in ",;\t|"):
        return found[0] in words.TITLE_ALONE and any(map(str.isdigit, found))
    if found[0] in _SUBJECTS:
        return found[0] in words.TITLE_ALONE or len(plain) < len(found) - 1
    return found[-1] in words.TITLE_ENDINGS and not line.endswith(")")
