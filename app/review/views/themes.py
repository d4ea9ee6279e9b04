"""The names, explanations and pictures of the patterns, and of the other things that can be trained."""

from dataclasses import dataclass

from app.engine.coach.themes import Theme
from app.rules import Phrase, Seat, Square, parse_square, phrase
from app.web.board.arrows import Arrow, arrow


@dataclass(frozen=True, slots=True, kw_only=True)
class Picture:
    """Three squares by three, from a5 to c3."""

    tiles: tuple[str, ...]
    """Rows of letters, with a full stop for a gap."""
    pawns: dict[Seat, Square]
    arrows: tuple[Arrow, ...]
    ringed: tuple[Square, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ThemeInfo:
    name: Phrase
    blurb: Phrase
    picture: Picture


def _topic(name: Phrase, blurb: Phrase, tiles: str, pawns: str, steps: str = "", ringed: str = "") -> ThemeInfo:
    standing = dict(zip(Seat, map(parse_square, pawns.split()), strict=False))
    arrows = tuple(arrow(0, Seat.ORANGE, standing[Seat.ORANGE], parse_square(each)) for each in steps.split())
    rings = tuple(map(parse_square, ringed.split()))
    picture = Picture(tiles=tuple(tiles.split("/")), pawns=standing, arrows=arrows, ringed=rings)
    return ThemeInfo(name=name, blurb=blurb, picture=picture)


TOPICS: dict[Theme, ThemeInfo] = {
    "any": _topic(phrase("A bit of everything"), phrase("All kinds, mixed."), "YPB/RSO/GWK", "b4", "b5 a4 c4 b3"),
    "reach": _topic(
        phrase("Colour in reach"),
        phrase("One pawn stands on a colour that the other can step to."),
        *("SPB/YKO/RBW", "a3 c5", "b3", "b3 c5"),
    ),
    "close": _topic(
        phrase("Too close"),
        phrase("One pawn stands right beside the other, and can be caught."),
        *("SPB/YKO/RGW", "a4 b4", "b4", "b4"),
    ),
    "gap": _topic(
        phrase("Mind the gap"),
        phrase("A gap opens a line, and the winning step jumps over it."),
        *("SRB/Y.R/PGW", "a4 b5", "c4", "c4 b5"),
    ),
    "trap": _topic(
        phrase("Colour trap"),
        phrase("Every step that one pawn has left can be matched or caught."),
        *("SRW/BKY/PYR", "a3 c5", "", "b5 c4"),
    ),
    "stranded": _topic(
        phrase("Out of tiles"),
        phrase("One pawn is left with a single way out, or with none."),
        *("..W/BK./PY.", "a3 c5", "", "c5"),
    ),
    "last-tile": _topic(
        phrase("The last tile"),
        phrase("A trap is sprung from the last tile of a colour, which nobody can match."),
        *("BPB/PGP/BPB", "a4 c5", "b4", "b4"),
    ),
    "first": _topic(phrase("Placing first"), phrase("Start where you have room."), "YPB/RSO/GWK", "b4", "", "b4"),
    "second": _topic(
        phrase("Placing second"), phrase("Stay out of reach, and be ready to strike."), "YPB/RSO/GWK", "a3 c5", "", "a3"
    ),
    "swap": _topic(
        phrase("Laying the tiles"), phrase("Swap two tiles so that the starter loses."), "YPB/RSO/GWK", "", "", "a5 c3"
    ),
}
