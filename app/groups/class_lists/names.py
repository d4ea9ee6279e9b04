"""From cells to a member's name: first name first, and short enough."""

import re
from collections.abc import Iterator

import regex

from app.groups.class_lists.cells import LONGEST_NAME, bare, is_figures, is_suffix
from app.groups.class_lists.words import PARTICLES
from app.text.name_rules import MAX_NAME, clean_name, look_of
from app.text.phrases import excerpt, phrase
from app.text.refusals import Malformed

_MOST_PARTS = 7  # more is a sentence, or several children
_GRAPHEME = regex.compile(r"\X")
_AND = re.compile(r"(?:^| )(?:and|y|e|&) ")
_SHEET_ERROR = re.compile(r"#(N/[AD]|[¡¿]?[A-Z/0]+[!?])")


def name_from(cells: list[str]) -> str | None:
    """One name from its cells, first name first. `None` if they hold nothing like one."""
    for cell in cells:
        if _SHEET_ERROR.fullmatch(cell):
            raise Malformed("bad_name", phrase("“%(text)s” is not a name.", text=excerpt(cell)))
        if "\ufffd" in cell:
            raise Malformed("bad_name", phrase("A letter of this name was lost. Save the list as UTF-8, or paste it."))
    parts = [part for cell in cells if not is_figures(part := bare(cell))]
    if not parts:
        return None
    name, surnames = _first_name_first(parts[0]), " ".join(parts[1:])
    if surnames and not look_of(name).endswith(f" {look_of(surnames)}"):
        name = f"{name} {surnames}"
    return clean_name(next((form for form in _shorter_forms(name) if _fits(form)), name))


def side_by_side(cells: list[str]) -> list[str]:
    """The children in cells such as those of "Ana, Ben and Carla"."""
    *children, last = cells or [""]
    children += _AND.split(last.removesuffix(".") if last[-3:-2] != " " else last)
    return [child.strip() for child in children if child.strip()]


def _first_name_first(name: str) -> str:
    parts = [part.strip(" ") for part in name.split(",")]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    parts = [part for part in parts if part not in suffixes]
    return " ".join(parts[::-1] + suffixes) if len(parts) <= 2 else name


def _fits(name: str) -> bool:
    return len(name) <= MAX_NAME or (not name.isascii() and len(_GRAPHEME.findall(name)) <= MAX_NAME)


def _shorter_forms(name: str) -> Iterator[str]:
    """The name, and then with ever more initials from its end. "de la Torre" is one part, and its initial is T."""
    yield name
    parts: list[list[str]] = []
    for word in name.split(" "):
        if parts[1:] and parts[-1][-1].lower() in PARTICLES:
            parts[-1].append(word)
        else:
            parts.append([word])
    if len(name) > LONGEST_NAME or len(parts) > _MOST_PARTS or "," in name or not name.isprintable():
        return
    whole = [" ".join(part) for part in parts]
    initials = [next((f"{char}." for char in part[-1] if char.isalnum()), "") for part in parts]
    for kept in range(len(parts) - 1, 0, -1):
        yield " ".join(whole[:kept] + initials[kept:])
    for kept in range(len(parts) - 1, 0, -1):
        yield " ".join(whole[:1] + initials[1:kept])
