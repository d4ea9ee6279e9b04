"""A line of moves as people type it: numbered, run together, with commas, dashes or remarks."""

import re
from dataclasses import dataclass, field

from app.records.folding import Folded, any_of, fold, listed
from app.records.typed.fields.sides import Sides, Who
from app.records.typed.fields.words import speaks_of_play
from app.rules import Malformed, Square, parse_square, phrase
from app.rules.phrases import excerpt

_LETTER = r"[^\W\d_]"
_LINKS = any_of(listed("and, then, to, y, luego, despues, a, x, move, jugada, turn, turno"))
_SQUARE = re.compile(
    r"x?(?P<file>[a-e])[ -]?(?P<rank>[1-5])(?![0-9])"
    rf"|(?P<rank_first>[1-5])(?P<file_last>[a-e])(?!{_LETTER}|[0-9]|[.)] ?[a-e][1-5])"
)
_NUMBER = re.compile(r"(?P<number>[0-9]{1,2})(?![0-9])(?P<mark>(?:st|nd|rd|th|[oa°](?![0-9]))? ?[.):-])?")
_REMARK = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}|(?<= )(?:#|//) .{0,200}$")
_SKIPPED = re.compile(rf"{_LINKS}|[^\w\ufffd]|_")
_ARROW = re.compile(r" ?(?:-{1,2}>?|>|x|to|a) ?|")
_NOTHING = re.compile(r"\W*+(?:none|no moves|ninguna|ninguno|sin jugadas)\W*+")
_SQUARE_LIKE = re.compile(rf"(?<![^\W_])(?:x?{_LETTER}[0-9])+(?![^\W_])")
_OPENS_WITH_SQUARE = re.compile(r"[\W_]*+(?:[0-9]{1,2}[\W_]*+)?(?:x?[a-e] ?[0-9](?![0-9])|[1-5][a-e]\b)")


@dataclass(frozen=True, slots=True)
class Move:
    square: Square
    by: Who | None = None
    """The player that the text credits with it."""
    leads_on: bool = False
    """Whether it is tied to the next square, so that it may be where a pawn comes from, as in `a1-a2`."""


@dataclass(slots=True)
class MoveLine:
    moves: list[Move] = field(default_factory=list)
    numbers: list[tuple[int, int]] = field(default_factory=list)
    """Each move number, with how many moves stand before it on the line."""
    result: str = ""
    """Words after the last move that say how the round ended."""


def count_squares(text: str) -> int:
    """How many things in the text look like a square, on the board or off it."""
    return sum(len(run) // 2 for run in _SQUARE_LIKE.findall(fold(text)))


def opens_with_square(text: str) -> bool:
    return _OPENS_WITH_SQUARE.match(fold(text)) is not None


def is_moves(text: str, sides: Sides) -> bool:
    try:
        return _SQUARE.search(fold(text)) is not None and bool(read_moves(text, sides).moves)
    except Malformed:
        return False


def read_moves(typed: str, sides: Sides) -> MoveLine:
    source = Folded(typed)
    text, line = source.text, MoveLine()
    if _NOTHING.fullmatch(text):
        return line
    index = after_move = 0
    by: Who | None = None
    bare_number: int | None = None  # where a number stands that only a move after it can explain
    while index < len(text):
        if found := _SQUARE.match(text, index):
            if line.moves and _ARROW.fullmatch(text, after_move, index):
                line.moves[-1] = Move(line.moves[-1].square, line.moves[-1].by, leads_on=True)
            name = (found["file"] or found["file_last"]) + (found["rank"] or found["rank_first"])
            line.moves.append(Move(parse_square(name), by))
            index = after_move = found.end()
            by = bare_number = None
        elif found := _NUMBER.match(text, index):
            line.numbers.append((int(found["number"]), len(line.moves)))
            bare_number = None if found["mark"] else index
            index = found.end()
        elif mention := sides.at(text, index):
            by, index = mention
        elif found := _idle_remark(text, index, sides) or _SKIPPED.match(text, index):
            index = found.end()
        else:
            rest = source.typed(after_move)
            if count_squares(rest) or not speaks_of_play(rest):
                raise _not_a_square(source, index)
            line.numbers = [(number, before) for number, before in line.numbers if before < len(line.moves)]
            line.result = rest
            return line
    if bare_number is not None:
        raise _not_a_square(source, bare_number)
    return line


def _idle_remark(text: str, index: int, sides: Sides) -> re.Match[str] | None:
    """A remark such as "(good one!)", unless it may say something about the round."""
    found = _REMARK.match(text, index)
    if found and not (re.search("[0-9]", found[0]) or speaks_of_play(found[0]) or sides.mentioned_in(found[0])):
        return found
    return None


def _not_a_square(source: Folded, index: int) -> Malformed:
    start = index
    while start and source.text[start - 1].isalnum():
        start -= 1
    word = re.split(r"[\s,;]", source.typed(start).strip(), maxsplit=1)[0]
    return Malformed("bad_square", phrase("“%(text)s” is not a square. Squares go from a1 to e5.", text=excerpt(word)))
