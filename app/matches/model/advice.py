"""Help with laying, which only someone who plays the computer gets."""

from app.core.refusals import Conflict
from app.matches.model.change import Change
from app.matches.model.log import EntryKind
from app.matches.model.state import Advice, MatchState
from app.matches.model.turns import require_round, require_to_lay
from app.rules import Seat, phrase, square_name


def require_allowed(state: MatchState, seat: Seat, on_screen: int | None) -> None:
    require_round(state, seat, on_screen)
    require_to_lay(state, seat)
    if not state.terms.allows_solver:
        raise Conflict("no_hint", phrase("Help with laying is for matches against the computer."))


def give(change: Change, seat: Seat, advice: Advice) -> None:
    if change.state.advice is None:
        words = (str(advice.value), str(advice.value_after), *map(square_name, advice.swap))
        change.add(EntryKind.ADVICE, seat, " ".join(words))
