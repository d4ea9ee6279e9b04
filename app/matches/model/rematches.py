"""Agreeing to play again."""

from app.core.refusals import Conflict
from app.matches.model.change import Change
from app.matches.model.log import EntryKind, OfferType
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Offer, Status
from app.matches.model.turns import require_offer
from app.rules import Seat, phrase


def no_rematch() -> Conflict:
    return Conflict("no_rematch", phrase("A rematch needs a match that was played here to its end, and both players."))


def can_rematch(match: SeatedMatch) -> bool:
    both_here = not match.terms.played_apart or match.both_owners_here
    return match.state.status is Status.FINISHED and match.terms.allows_rematch and both_here


def offer(change: Change, seat: Seat, player_id: str | None) -> bool:
    """True if the rematch is now agreed, and has yet to be made. Two offers are an agreement."""
    state = change.state
    if not can_rematch(change.match):
        raise no_rematch()
    if state.rematch:
        return False
    if not state.terms.needs_consent or state.offer == Offer(OfferType.REMATCH, seat.other):
        return True
    if state.offer is None:
        change.add(EntryKind.OFFER, seat, f"{OfferType.REMATCH}:{player_id}")
    return False


def accept(change: Change, seat: Seat, player_id: str | None) -> bool:
    if change.state.rematch:
        return False
    require_offer(change.state, seat, OfferType.REMATCH)
    return offer(change, seat, player_id)


def decline(change: Change, seat: Seat) -> None:
    require_offer(change.state, seat, OfferType.REMATCH)
    change.add(EntryKind.DECLINE, seat)
