"""From cells to a member's name: without its number, address or remark, first name first, and short enough."""

from collections.abc import Iterator

import regex

from app.rules.names import MAX_NAME, clean_name, look_of
from app.rules.phrases import Malformed, excerpt, phrase

SUFFIX = regex.compile(r"(?i),\s*((?:jr|sr|ii|iii|iv)\.?)\s*(?=,|$)")
_LONGEST = 120  # before shortening
_MOST_PARTS = 7  # more is a sentence, or several children
_BULLETS = r"\-–—*+>•◦▪▫■□●○‣⁃·∙☐☑✓✔➢➤►→\uf0a7\uf0b7"  # the last two are Word's
MARKER = regex.compile(
    rf"(?:[{_BULLETS}]++ ?(?:\[[ x]\] )?|o (?=\p{{Lu}}))?"
    r"(?:[(#]?\d{1,3}(?: ?[.):\-–—º°]++ ?| )(?=\D)|\(?[a-z][.)] (?=\p{Lu})|[A-Z]\) )?"
)
_ADDRESS = regex.compile(r"(?<![^\s<(,;])[<(]?[^\s@<(,;]++@[\w-]++\.[^\s,;]++")
_LAST_DATE = regex.compile(r" \(?\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\)?$")
_FIGURES = regex.compile(r"[\d\s\p{P}\p{Sm}\p{Sc}`º°ª]*+")
_CODE = regex.compile(r"\d{3}|\d[/:.-]\d|\d[ -]\p{L}{3,4}[ -]\d|^\d++[º°ª]? ?\p{L}?$|^\p{L}\d++$|://")
_WORDS = regex.compile(r"\p{L}\p{M}*+\p{L}|\p{Han}|\p{Hangul}|\p{Extended_Pictographic}")
_REMARK = regex.compile(r": |(?<=\S \S+|\d\S*) [-–—] | [-–—] (?!\p{Lu}\p{Ll}+(?:$|,))")  # not in "Gil - Paz"


def bare(cell: str) -> str:
    """Without what is written around a name."""
    cell = MARKER.sub("", cell.replace("**", "").strip(), count=1)
    if "@" in cell:  # with no name beside it, vera.soto2@school.example gives Vera Soto
        own = regex.findall(r"\p{L}[\p{L}'-]*", cell.removeprefix("mailto:").partition("@")[0].partition("+")[0])
        cell = _ADDRESS.sub("", cell).strip(" ,;") or " ".join(word.title() for word in own if len("".join(own)) > 1)
    cell = next((part for part in _REMARK.split(cell) if _WORDS.search(part) and not _CODE.search(part)), cell)
    cell = _LAST_DATE.sub("", cell).strip(" ,;").removesuffix(" -")
    return regex.sub(r'^["“«]([^"”»]+)["”»]?$', r"\1", cell)


def is_figures(cell: str) -> bool:
    """A number, a date in digits, or a ruled line."""
    return _FIGURES.fullmatch(cell) is not None


def is_address(cell: str) -> bool:
    return "@" in cell and _ADDRESS.fullmatch(cell) is not None


def could_be_name(cell: str) -> bool:
    """Not an id, a date, a mark, or a class such as 3B."""
    return not is_figures(name := bare(cell)) and _CODE.search(name) is None


def is_name_like(cell: str) -> bool:
    """And neither a single letter nor a sentence."""
    return len(cell) <= _LONGEST and _WORDS.search(cell) is not None and could_be_name(cell)


def name_from(cells: list[str]) -> str | None:
    """One name from its cells, first name first. `None` if they hold nothing like one."""
    for cell in cells:
        if regex.fullmatch(r"#(N/[AD]|[¡¿]?[A-Z/0]+[!?])", cell):  # a formula's error
            raise Malformed("bad_name", phrase("“%(text)s” is not a name.", text=excerpt(cell)))
        if "\ufffd" in cell:
            raise Malformed("bad_name", phrase("A letter of this name was lost. Save the list as UTF-8, or paste it."))
    parts = [part for cell in cells if not is_figures(part := bare(cell))]
    if not parts:
        return None
    name, surnames = _first_name_first(parts[0]), " ".join(parts[1:])
    if surnames and not look_of(name).endswith(f" {look_of(surnames)}"):
        name = f"{name} {surnames}"
    fitting = (form for form in _shorter_forms(name) if len(regex.findall(r"\X", form)) <= MAX_NAME)
    return clean_name(next(fitting, name))


def side_by_side(cells: list[str]) -> list[str]:
    """The children in cells such as those of "Ana, Ben and Carla"."""
    *children, last = cells or [""]
    children += regex.split(r"(?:^| )(?:and|y|e|&) ", last.removesuffix(".") if last[-3:-2] != " " else last)
    return [child.strip() for child in children if child.strip()]


def _first_name_first(name: str) -> str:
    parts = [part.strip(" ") for part in SUFFIX.sub("", name).split(",")]
    return " ".join(parts[::-1] + SUFFIX.findall(name)) if len(parts) <= 2 else name


def _shorter_forms(name: str) -> Iterator[str]:
    """The name, and then with ever more initials from its end. "de la Torre" is one part, and its initial is T."""
    yield name
    parts = regex.findall(r"(?:(?<= )(?:\p{Ll}{1,3}|\p{L}{1,2}|(?i:del|las|los)) )*[^ ]+", name)
    if len(name) <= _LONGEST and len(parts) <= _MOST_PARTS and "," not in name and name.isprintable():
        initials = [next((f"{char}." for char in part.rpartition(" ")[2] if char.isalnum()), "") for part in parts]
        yield from (" ".join(parts[:kept] + initials[kept:]) for kept in range(len(parts) - 1, 0, -1))
        yield from (" ".join(parts[:1] + initials[1:kept]) for kept in range(len(parts) - 1, 0, -1))
