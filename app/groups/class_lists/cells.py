"""What one cell holds, and the name in it without its number, bullet or address."""

import regex

from app.groups.class_lists.words import ANSWERS

LONGEST_NAME = 120  # before shortening
_BULLETS = r"\-–—*+>•◦▪▫■□●○‣⁃·∙☐☑✓✔➢➤►→\uf0a7\uf0b7"  # the last two are Word's
_MARKER = regex.compile(
    rf"(?:[{_BULLETS}]++ ?(?:\[[ x]\] )?|o (?=\p{{Lu}}))?"
    r"(?:[(#]?\d{1,3}(?: ?[.):\-–—º°]++ ?| )(?=\D)|\(?[a-z][.)] (?=\p{Lu})|[A-Z]\) )?"
)
_ADDRESS = regex.compile(r"(?<![^\s<(,;])[<(]?[^\s@<(,;]++@[\w-]++\.[^\s,;]++")
_LAST_DATE = regex.compile(r" \(?\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\)?$")
_NUMBER = regex.compile(r"\d{1,3}[.)]?")
_FIGURES = regex.compile(r"[\d\s\p{P}\p{Sm}\p{Sc}`º°ª]*+")
_CODE = regex.compile(r"\d{3}|\d[/:.-]\d|\d[ -]\p{L}{3,4}[ -]\d|^\d++[º°ª]? ?\p{L}?$|^\p{L}\d++$|://")
_WORDS = regex.compile(r"\p{L}\p{M}*+\p{L}|\p{Han}|\p{Hangul}|\p{Extended_Pictographic}")
_SUFFIX = regex.compile(r"\s*(jr|sr|ii|iii|iv)\.?\s*", regex.IGNORECASE)


def bare(cell: str) -> str:
    """Without what is written around a name."""
    cell = cell.replace("**", "").strip()
    if marker := _MARKER.match(cell):
        cell = cell[marker.end() :]
    if "@" in cell:
        cell = _ADDRESS.sub("", cell)
    cell = _LAST_DATE.sub("", cell).strip(" ,;").removesuffix(" -")
    if len(cell) > 2 and cell[0] in '"“«' and cell[-1] in '"”»':
        return cell[1:-1]
    return cell[1:] if cell.startswith('"') and cell.count('"') == 1 else cell


def is_figures(cell: str) -> bool:
    """A number, a date in digits, or a ruled line."""
    return _FIGURES.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def numbering(cell: str) -> str:
    """The digits of the number that a line begins with."""
    marker = _MARKER.match(cell)
    return "".join(filter(str.isdigit, cell if is_number(cell) else marker[0] if marker else "")).lstrip("0")


def is_address(cell: str) -> bool:
    return "@" in cell and _ADDRESS.fullmatch(cell) is not None


def is_suffix(cell: str) -> bool:
    return _SUFFIX.fullmatch(cell) is not None


def could_be_name(cell: str) -> bool:
    """Not an address, an id, a date, a mark, or a class such as 3B."""
    return not is_figures(name := bare(cell)) and _CODE.search(name) is None


def is_name_like(cell: str) -> bool:
    """And neither a single letter, a sentence, nor a yes or no."""
    if len(cell) > LONGEST_NAME or cell.lower() in ANSWERS:
        return False
    return _WORDS.search(cell) is not None and could_be_name(cell)
