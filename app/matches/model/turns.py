"""Whether it is someone's turn, to move or to answer."""

from app.matches.model.log import OfferType
from app.matches.model.state import MatchState, Offer, Status
from app.rules import Illegal, Seat, Setup, phrase
from app.text.refusals import Conflict


def moved_on() -> Conflict:
    return Conflict("stale", phrase("The match has moved on since you saw it, so that was not done."))


def require_round(state: MatchState, seat: Seat, on_screen: int | None) -> None:
    """A player who is looking at one round's result does nothing in the next."""
    if on_screen is None or on_screen == len(state.rounds):
        return
    if state.playing and on_screen == state.seen_by(seat) + 1:
        raise Conflict("stale", phrase("This round is over. Press “Next round” to go on."))
    raise moved_on()


def require_playing(state: MatchState) -> None:
    if state.status is Status.WAITING:
        raise Conflict("not_started", phrase("The match starts when your friend joins."))
    if not state.playing:
        raise Conflict("match_over", phrase("The match is over."))
    require_unpaused(state)


def require_unpaused(state: MatchState) -> None:
    if state.paused:
        raise Conflict("archived", phrase("This group is archived. A leader can bring it back in its settings."))


def require_turn(state: MatchState, seat: Seat) -> None:
    require_playing(state)
    if state.to_act is not seat:
        raise Conflict("not_your_turn", phrase("It is not your turn yet."))


def require_to_lay(state: MatchState, seat: Seat) -> None:
    if state.to_lay is not seat:
        require_turn(state, seat)
        if state.terms.setup is not Setup.SETTER:
            raise Illegal("already_laid", phrase("In this match the tiles are shuffled for you."))
        raise Illegal("already_laid", phrase("The tiles are already laid for this round."))


def require_offer(state: MatchState, seat: Seat, kind: OfferType) -> None:
    if state.offer != Offer(kind, seat.other):
        raise Conflict("no_offer", phrase("There is no offer from your opponent to answer."))
