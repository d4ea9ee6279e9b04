"""What the board teaches: how to win from here, each rule as it first matters, and why a round was lost."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from app.matches.model.second_tries import Slip, last_slip
from app.matches.views.viewpoint import Viewpoint
from app.rules import Colour, Ending, Layout, Phrase, Position, Round, Seat, Square, phrase, square_name
from app.rules.position import ALL_TILES, PLACEMENTS
from app.rules.squares import touching

TAUGHT_ROUNDS = 2


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Target:
    """What to land on. Each is made once, and its markup is kept."""

    colour: Colour | None = None
    pawn: Seat | None = None
    """The opponent's, when it stands on the last tile of its colour."""


_COLOUR_GOALS = {colour: Target(colour=colour) for colour in Colour}
_PAWN_GOALS = {seat: Target(pawn=seat) for seat in Seat}


def goal_of(at: Viewpoint) -> Target | None:
    position = at.shown.position
    if not at.acting or at.seat is None or position is None or position.placing:
        return None
    theirs, colours = position.mover, position.layout.tiles
    colour, others = colours[theirs], position.tiles & ~(1 << theirs)
    for square, each in enumerate(colours):
        if each is colour and others >> square & 1:
            return _COLOUR_GOALS[colour]
    return _PAWN_GOALS[at.seat.other]


class Rule(Enum):
    STEP = phrase("Step to a ringed tile. The tile you leave disappears.")
    CAPTURE = phrase("Landing on the other pawn wins too.")
    BLOCK = phrase("Leaving the other pawn no move wins too.")
    JUMP = phrase("A pawn jumps over gaps, to the nearest tile.")
    WARNING = phrase("Keep off tiles marked “!”: they let your opponent win.")


def rule_to_name(at: Viewpoint) -> Phrase | None:
    """For a newcomer whose move it is. No rule is named twice."""
    if not at.acting or at.index >= TAUGHT_ROUNDS or at.seat is None:
        return None
    rule, named = None, frozenset[Rule]()
    for round_ in at.state.rounds[: at.index + 1]:
        rule = None
        if round_.position and (moves := _at_last_turn(round_, at.seat)) is not None:
            rule, named = _lesson(round_.position.layout, moves, named, at.state.terms.beginner_help)
    return rule.value if rule else None


def _at_last_turn(round_: Round, seat: Seat) -> tuple[Square, ...] | None:
    """The moves that had been made when the seat was last to step."""
    ply = len(round_.moves) - (round_.outcome is not None)
    ply -= round_.seat_at(ply) is not seat
    return round_.moves[:ply] if ply >= PLACEMENTS else None


@lru_cache(maxsize=4096)
def _lesson(
    layout: Layout, moves: tuple[Square, ...], named: frozenset[Rule], warned: bool
) -> tuple[Rule | None, frozenset[Rule]]:
    """The rule for this turn, and all that have been named by the end of it."""
    if len(moves) - 2 >= PLACEMENTS:
        _, named = _lesson(layout, moves[:-2], named, warned)
    if len(named) >= len(Rule) - (not warned):
        return None, named
    tiles = ALL_TILES - sum(1 << square for square in moves[:-2])
    rule = next((each for each in _by_urgency(Position(layout, moves, tiles), warned) if each not in named), None)
    return rule, named | {rule} if rule else named


def _by_urgency(position: Position, warned: bool) -> list[Rule]:
    """The other two ways to win come last anyway, since a round may end before they matter."""
    steps = position.legal
    matters = {
        Rule.STEP: True,
        Rule.CAPTURE: position.mover in steps,
        Rule.BLOCK: len(position.steps_from(position.mover)) == 1,
        Rule.WARNING: warned and bool(position.risky),
        Rule.JUMP: not all(touching(step, position.waiter) for step in steps),
    }
    return [*(rule for rule, now in matters.items() if now), Rule.CAPTURE, Rule.BLOCK]


def slip_of(at: Viewpoint) -> Slip | None:
    """If the round on show was lost on the board by someone at this screen."""
    position, outcome, state = at.shown.position, at.shown.outcome, at.state
    if outcome is None or position is None or position.ending is None or at.held is None:
        return None
    if outcome.winner is at.you or state.resigned or state.ruling or state.terms.imported:
        return None
    slip = last_slip(position)
    return slip if slip and len(slip.before.moves) >= state.given else None


def what_went_wrong(slip: Slip, ended: Position) -> Phrase:
    named = {"square": square_name(slip.chosen), "better": square_name(slip.better)}
    if slip.wins:
        return phrase("%(better)s would have won, in place of %(square)s.", **named)
    if len(slip.before.moves) + 2 < len(ended.moves):
        return phrase("After %(square)s, there was no escape.", square=named["square"])
    if ended.ending is Ending.BLOCKED:
        return phrase("%(square)s was a dead end; %(better)s was safe.", **named)
    return phrase("%(square)s allowed it; %(better)s was safe.", **named)
