"""The ribbon across the board when a round or the match ends. It keeps clear of the pawns."""

from dataclasses import dataclass

from app.matches.model.second_tries import Slip
from app.matches.model.state import MatchState, Status
from app.matches.views.viewpoint import Viewpoint
from app.rules import Ending, Phrase, Round, Seat, Square, counted, phrase
from app.rules.position import PLACEMENTS
from app.rules.squares import SIDE

_SHOUTS = {
    Ending.COLOUR: phrase("Same colour!"),
    Ending.CAPTURE: phrase("Caught!"),
    Ending.BLOCKED: phrase("No way out!"),
    Ending.RESIGNED: phrase("Given up"),
    Ending.TIMEOUT: phrase("Out of time"),
}
_CLOSE = 10
_LONG = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Finale:
    title: Phrase
    comfort: Phrase | None
    """For the viewer, if they have lost."""
    points: int | None
    """Of a round, while the match goes on."""
    winner: Seat | None
    celebrates: bool
    row: int


def finale_of(at: Viewpoint, slip: Slip | None) -> Finale | None:
    state, outcome, you = at.state, at.shown.outcome, at.you
    if outcome is None or state.terms.imported or state.ruling:
        return None
    over = state.status is Status.FINISHED
    winner, title = state.winner if over else outcome.winner, _SHOUTS[outcome.ending]
    lost = you is not None and winner is you.other
    if over and not lost:
        named = phrase("%(name)s wins!", name=at.names[winner]) if winner else phrase("A draw!")
        title = phrase("You win!") if winner and winner is you else named
    return Finale(
        title=phrase("Good game!") if over and lost else title,
        comfort=comfort_for(state, at.index, you) if you and lost else None,
        points=None if over else outcome.points,
        winner=winner,
        celebrates=over and winner is not None and not lost,
        row=_free_row(at.on_board, (slip.chosen, slip.better) if slip else ()),
    )


def comfort_for(state: MatchState, index: int, you: Seat) -> Phrase:
    """The kindest thing that is true, for the loser of that round, or of the match if it is over."""
    rounds, over = state.rounds[: index + 1], state.status is Status.FINISHED
    won = [each.outcome.points for each in rounds if each.outcome and each.outcome.winner is you]
    behind = sum(each.outcome.points for each in rounds if each.outcome) - 2 * sum(won)
    lasted = max(_steps_by(each, you) for each in (rounds if over else rounds[-1:]))
    if not over and behind < 0:
        return phrase("You are still in the lead.")
    if not state.resigned and 0 < behind <= _CLOSE:
        return counted("Only %(num)s point between you.", "Only %(num)s points between you.", behind)
    if over and won:
        return counted("You won a round worth %(num)s point.", "You won a round worth %(num)s points.", max(won))
    if lasted >= _LONG:
        return phrase("You held on for %(moves)s moves.", moves=lasted)
    if over:
        return phrase("Every match starts at 0–0. The next one too.")
    left = state.terms.rounds - len(rounds)
    return counted("There is %(num)s more round to play.", "There are %(num)s more rounds to play.", left)


def _steps_by(round_: Round, seat: Seat) -> int:
    return sum(round_.seat_at(ply) is seat for ply in range(PLACEMENTS, len(round_.moves)))


def _free_row(round_: Round, marked: tuple[Square, ...]) -> int:
    """The nearest to the middle that has no pawn, nor if possible a marked square, and does not part the pawns."""
    taken = sorted(square // SIDE for square in round_.moves[-2:])
    marks, between = {square // SIDE for square in marked}, range(taken[0], taken[-1]) if taken else ()
    return min(range(SIDE), key=lambda row: (row in taken, row in marks, row in between, abs(row - 2)))
