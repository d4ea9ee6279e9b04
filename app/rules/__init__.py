"""The rules of Watch: pure, immutable, and built on the standard library alone."""

from app.rules.match import MAX_ROUNDS, Match, Setup
from app.rules.phrases import Illegal, Malformed, Phrase, Refusal, counted, phrase
from app.rules.position import Ending, Position
from app.rules.round import Outcome, Phase, Round, Seat
from app.rules.squares import SQUARES, Square, parse_square, parse_squares, square_name
from app.rules.tiles import Colour, Layout

__all__ = [
    "MAX_ROUNDS",
    "SQUARES",
    "Colour",
    "Ending",
    "Illegal",
    "Layout",
    "Malformed",
    "Match",
    "Outcome",
    "Phase",
    "Phrase",
    "Position",
    "Refusal",
    "Round",
    "Seat",
    "Setup",
    "Square",
    "counted",
    "parse_square",
    "parse_squares",
    "phrase",
    "square_name",
]
