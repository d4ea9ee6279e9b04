"""What one cell holds, and the name in it without its number, bullet, address or remark."""

import regex

from app.groups.class_lists import words
from app.groups.class_lists.words import words_of

LONGEST_NAME = 120  # before shortening
_BULLETS = r"\-–—*+>•◦▪▫■□●○‣⁃·∙☐☑✓✔➢➤►→\uf0a7\uf0b7"  # the last two are Word's
_MARKER = regex.compile(
    rf"(?:[{_BULLETS}]++ ?(?:\[[ x]\] )?|o (?=\p{{Lu}}))?"
    r"(?:[(#]?\d{1,3}(?: ?[.):\-–—º°]++ ?| )(?=\D)|\(?[a-z][.)] (?=\p{Lu})|[A-Z]\) )?"
)
_ADDRESS = regex.compile(r"(?<![^\s<(,;])[<(]?[^\s@<(,;]++@[\w-]++\.[^\s,;]++")
_LAST_DATE = regex.compile(r" \(?\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\)?$")
_FIGURES = regex.compile(r"[\d\s\p{P}\p{Sm}\p{Sc}`º°ª]*+")
_CODE = regex.compile(r"\d{3}|\d[/:.-]\d|\d[ -]\p{L}{3,4}[ -]\d|^\d++[º°ª]? ?\p{L}?$|^\p{L}\d++$|://")
_WORDS = regex.compile(r"\p{L}\p{M}*+\p{L}|\p{Han}|\p{Hangul}|\p{Extended_Pictographic}")
_REMARK = regex.compile(r": |(?<=\S \S+|\d\S*) [-–—] | [-–—] (?!\p{Lu}\p{Ll}+(?:$|,))")  # not in "Gil - Paz"
_CLASS = regex.compile(r"\d{1,2}(\.?[º°ª]|st|nd|rd|th)? ?-?[A-F]|(?i:table|mesa) (\d+|[A-Z]|\p{Ll}+)")
_SUBJECTS = words.TITLE | words.PUPIL | words.NAME | words.FILLER
_SUFFIX = regex.compile(r"\s*(jr|sr|ii|iii|iv)\.?\s*", regex.IGNORECASE)


def bare(cell: str) -> str:
    """Without what is written around a name."""
    cell = cell.replace("**", "").strip()
    if marker := _MARKER.match(cell):
        cell = cell[marker.end() :]
    if "@" in cell:  # with no name beside it, vera.soto2@school.example gives Vera Soto
        own = regex.findall(r"\p{L}[\p{L}'-]*", cell.removeprefix("mailto:").partition("@")[0].partition("+")[0])
        cell = _ADDRESS.sub("", cell).strip(" ,;") or " ".join(word.title() for word in own if len("".join(own)) > 1)
    cell = next((part for part in _REMARK.split(cell) if _WORDS.search(part) and not _CODE.search(part)), cell)
    cell = _LAST_DATE.sub("", cell).strip(" ,;").removesuffix(" -")
    if len(cell) > 2 and cell[0] in '"“«' and cell[-1] in '"”»':
        return cell[1:-1]
    return cell[1:] if cell.startswith('"') and cell.count('"') == 1 else cell


def is_figures(cell: str) -> bool:
    """A number, a date in digits, or a ruled line."""
    return _FIGURES.fullmatch(cell) is not None


def marker_of(cell: str) -> str:
    """The number or bullet that a line begins with."""
    marker = _MARKER.match(cell)
    return cell if is_figures(cell) else marker[0] if marker else ""


def is_address(cell: str) -> bool:
    return "@" in cell and _ADDRESS.fullmatch(cell) is not None


def is_suffix(cell: str) -> bool:
    return _SUFFIX.fullmatch(cell) is not None


def could_be_name(cell: str) -> bool:
    """Not an id, a date, a mark, or a class such as 3B."""
    return not is_figures(name := bare(cell)) and _CODE.search(name) is None


def is_name_like(cell: str) -> bool:
    """And neither a single letter, a sentence, nor a yes or no."""
    if len(cell) > LONGEST_NAME or cell.lower() in words.ANSWERS:
        return False
    return _WORDS.search(cell) is not None and could_be_name(cell)


def is_title(line: str) -> bool:
    """A title, a footer, a comment or a ruled line. Many words of titles are surnames too: Page, Clase, Lista."""
    if is_figures(line) or _CLASS.fullmatch(line) or line.endswith(":") or regex.match(r"(##?|//) \D|```", line):
        return True
    label, colon, _ = line.partition(":")
    found = words_of(label)
    if not found or "@" in label or regex.match(r"\d+[.)] ", line):
        return False
    if colon and found[0] in words.TITLE | words.ADULT | words.OTHER:
        return True
    if words.TITLE.isdisjoint(found):  # "Boys", "Girls (3)" or "25 pupils"
        said = [word for word in found if not word.isdigit()]
        return len(said) == 1 and said[0].endswith("s") and said[0][:-1] in words.ANSWERS | words.PUPIL
    plain = [word for word in found if word not in _SUBJECTS and not word.isdigit() and len(word) > 2]
    if not plain:
        return len(found) > 1 or found[0] in words.TITLE_ALONE
    if any(mark in line for mark in ",;\t|"):
        return found[0] in words.TITLE_ALONE and any(map(str.isdigit, found))
    if found[0] in _SUBJECTS:
        return found[0] in words.TITLE_ALONE or len(plain) < len(found) - 1
    return found[-1] in words.TITLE_ENDINGS and not line.endswith(")")
