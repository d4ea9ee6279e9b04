"""Taking a move back: how far it reaches, and who must agree."""

from app.core.refusals import Conflict
from app.matches.model.change import Change
from app.matches.model.log import EntryKind, OfferType
from app.matches.model.state import MatchState, Offer, Ply
from app.matches.model.turns import require_offer, require_playing
from app.rules import Seat, Setup, phrase


def takeback_point(state: MatchState, seat: Seat) -> Ply | None:
    """Where the match goes back to if that seat's last move is undone, or `None` if it cannot be."""
    rounds = state.rounds
    if state.terms.imported or state.rematch or not state.terms.takebacks:
        return None
    if state.running and (ply := state.round.last_ply_of(seat)) is not None:
        return Ply(len(rounds) - 1, ply)
    if state.terms.needs_consent or _person_has_acted(state):
        return None
    index = len(rounds) - (1 if state.progress.over else 2)
    ended = rounds[index] if index >= 0 else None
    if ended and ended.position and ended.position.ending and (ply := ended.last_ply_of(seat)) is not None:
        return Ply(index, ply)
    return None


def _person_has_acted(state: MatchState) -> bool:
    """Whether someone other than the computer has laid or placed in the round under way."""
    current = state.round
    if current.outcome:
        return False
    actors = {current.seat_at(ply) for ply in range(len(current.moves))}
    if current.position and state.terms.setup is Setup.SETTER:
        actors.add(current.setter)
    return bool(actors - {state.terms.computer_seat})


def may_ask(state: MatchState, seat: Seat) -> bool:
    """Whether no request is waiting, and none of this seat's was declined since the last move."""
    return state.offer is None and Offer(OfferType.TAKEBACK, seat) not in state.refused


def offer(change: Change, seat: Seat) -> None:
    """Where nobody need agree, it is done at once."""
    state = change.state
    if not state.terms.takebacks:
        raise Conflict("no_takebacks", phrase("Moves cannot be taken back in this group's matches."))
    if not state.terms.needs_consent or takeback_point(state, seat) is None:
        _take_back(change, seat)
    elif state.offer == Offer(OfferType.TAKEBACK, seat.other):
        raise Conflict("offer_pending", phrase("Answer your opponent's request first."))
    elif Offer(OfferType.TAKEBACK, seat) in state.refused:
        raise Conflict("offer_declined", phrase("Your opponent said no. You can ask again after the next move."))
    elif state.offer is None:
        change.add(EntryKind.OFFER, seat, OfferType.TAKEBACK.value)


def accept(change: Change, seat: Seat) -> None:
    require_offer(change.state, seat, OfferType.TAKEBACK)
    _take_back(change, seat.other)


def decline(change: Change, seat: Seat) -> None:
    require_offer(change.state, seat, OfferType.TAKEBACK)
    change.add(EntryKind.DECLINE, seat)


def _take_back(change: Change, seat: Seat) -> None:
    point = takeback_point(change.state, seat)
    if point is None:
        require_playing(change.state)
        raise Conflict("nothing_to_take_back", phrase("You have no move to take back."))
    change.add(EntryKind.TAKEBACK, seat, f"{point.round}:{point.moves}:refund")
