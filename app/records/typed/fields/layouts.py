"""A layout as people type it: on one line or five, spaced out, with the board's edges labelled, or in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.records.folding import fold, listed
from app.records.typed.fields.labels import CARDINAL, value_of
from app.records.typed.places import Place
from app.rules import SQUARES, Colour, Layout, Malformed, phrase
from app.rules.squares import SIDE

_SPELLINGS = listed(
    """O orange naranja, P purple morado morada violeta lila, K black negro negra, S grey gray gris, B blue azul,
    W white blanco blanca, R red rojo roja, Y yellow amarillo amarilla, T beige beis, G green verde"""
)
_COLOUR_WORDS = {word: spelling[0] for spelling in _SPELLINGS for word in spelling.split()[1:]}
_LETTERS = frozenset(Colour)
_FILE_LETTERS = re.compile(r"[\W_]*+a\W*+b\W*+c\W*+d\W*+e[\W_]*+")
_WORD = re.compile(r"[^\W_]+")
_RANK = re.compile(r"(?:(?:row|rank|fila) ?)?(?<![0-9])([1-5])(?![0-9])")
_SAME = re.compile(
    r"\W*+(?:(?:the |el |la )?(?:same|mism[oa])|igual|idem|ditto|as before)"
    r"(?: (?:layout|board|tablero|as|que|before|antes|above|in|en|the|la|el|anterior|previous|last)\b)*+"
    rf"(?: (?:round|ronda)(?: ?({CARDINAL})| anterior)?)?\W*+"
)


@dataclass(frozen=True, slots=True)
class _Line:
    rows: list[list[str]]
    """The groups of letters on either side of each slash."""
    ranks: list[int]

    @classmethod
    @lru_cache(4)  # several questions are asked of each line in turn
    def read(cls, text: str) -> "_Line":
        folded = fold(text)
        if _FILE_LETTERS.fullmatch(folded):
            return cls([[]], [])
        rows = [
            [_COLOUR_WORDS.get(word) or word.upper().replace("0", "O") for word in _WORD.findall(row)]
            for row in re.split(r"[/\\]", _RANK.sub(" ", folded))
        ]
        return cls(rows, list(dict.fromkeys(map(int, _RANK.findall(folded)))))

    @property
    def groups(self) -> list[str]:
        return [group for row in self.rows for group in row]

    @property
    def letters(self) -> str:
        return "".join(self.groups)


def count_tiles(text: str) -> int:
    """How many tiles a line of a layout holds, mistyped ones included."""
    return len(_Line.read(text).letters)


def is_tiles(text: str) -> bool:
    """Whether a line holds tiles and nothing else, or is the board's edge, `a b c d e`."""
    line = _Line.read(text)
    if not line.letters:
        return _FILE_LETTERS.fullmatch(fold(text)) is not None
    return _LETTERS.issuperset(line.letters)


def resembles_tiles(text: str) -> bool:
    """Whether a line is mostly tiles, as a layout with a slip in it is."""
    letters = _Line.read(text).letters
    return len(letters) >= 2 * SIDE and sum(letter in _LETTERS for letter in letters) >= 0.85 * len(letters)


def repeats_a_layout(text: str) -> bool:
    return _SAME.fullmatch(fold(text)) is not None


def read_layout(lines: Sequence[tuple[int, str]], earlier: Sequence[Layout | None]) -> Layout:
    """The layout on these numbered lines. `earlier` holds one layout for each round before this one."""
    round_number = len(earlier) + 1
    if not repeats_a_layout(lines[0][1]):
        for number, text in lines:
            with Place(number, round_number).blamed():
                _require_tiles(_Line.read(text))
    with Place(lines[0][0], round_number).blamed():
        return parse_layout([text for _, text in lines], earlier)


def parse_layout(lines: Sequence[str], earlier: Sequence[Layout | None] = ()) -> Layout:
    """The layout on these lines, or a refusal that gives the cause and no place."""
    if lines and (same := _SAME.fullmatch(fold(lines[0]))):
        number = value_of(same[1]) if same[1] else len(earlier)
        if len(lines) == 1 and 1 <= number <= len(earlier) and (layout := earlier[number - 1]):
            return layout
        raise Malformed("bad_layout", phrase("There is no such layout to repeat. Write out its 25 tiles."))
    read = [_Line.read(text) for text in lines]
    for line in read:
        _require_tiles(line)
    layout = Layout.parse("/".join(_rows([line for line in read if line.letters])))
    if [rank for line in read for rank in line.ranks] not in ([], [5, 4, 3, 2, 1]):
        raise Malformed(
            "bad_layout", phrase("The rows of a layout go from 5 at the top down to 1. Number them so, or not at all.")
        )
    return layout


def _require_tiles(line: _Line) -> None:
    if not _LETTERS.issuperset(line.letters):
        Layout.parse(line.letters)  # names the letter that is no tile


def _rows(lines: list[_Line]) -> list[str]:
    """The rows as typed, where the typing shows five of them, so that a row of six is noticed."""
    by_line = [line.letters for line in lines]
    by_slash = ["".join(row) for line in lines for row in line.rows if row]
    by_group = [group for line in lines for group in line.groups]
    across_lines = "".join("/".join(map("".join, line.rows)) for line in lines).strip("/").split("/")
    for rows in (across_lines, by_slash, by_line, by_group):
        if len(rows) == SIDE:
            return rows
    letters = "".join(by_line)
    return [letters[start : start + SIDE] for start in range(0, max(len(letters), len(SQUARES)), SIDE)]
