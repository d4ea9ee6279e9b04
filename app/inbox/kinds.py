"""What can wait for a player, and which of those a match's state holds. Pure."""

from enum import StrEnum
from typing import NamedTuple

from app.matches.model.log import OfferType
from app.matches.model.state import MatchState, Status
from app.rules import Seat


class Kind(StrEnum):
    """These names are stored. The inbox lists items in this order."""

    PAIRING = "pairing"
    """A group has paired the player, and they have yet to open the board."""
    TAKEBACK = "takeback"
    TURN = "turn"
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    FINISHED = "finished"
    DECLINED = "declined"
    """The player's own challenge was."""
    REACTION = "reaction"
    """Left while the player was away. It is shown, and neither counted nor pushed."""
    REMINDER = "reminder"
    """Only ever a push, about a turn that is in the inbox already."""


NEWS = (Kind.PAIRING, Kind.FINISHED, Kind.DECLINED, Kind.REACTION)
"""These ask for nothing, so they go once the player has looked at the match."""
DERIVED = (Kind.TURN, Kind.REMINDER)
"""These are never stored, so that a move writes nothing to the inbox."""
_OFFERS = {OfferType.TAKEBACK: Kind.TAKEBACK, OfferType.REMATCH: Kind.REMATCH}


class Notice(NamedTuple):
    seat: Seat
    kind: Kind


def notices_in(state: MatchState, challenge: bool) -> set[Notice]:
    """All that this state would put before a player who had not seen it."""
    status, notices = state.status, set()
    if to_act := state.to_act:
        notices.add(Notice(to_act, Kind.TURN))
        if state.reminded:
            notices.add(Notice(to_act, Kind.REMINDER))
        if state.terms.group and not challenge:
            notices.update(Notice(seat, Kind.PAIRING) for seat in Seat)
    elif status in (Status.FINISHED, Status.UNFINISHED):
        notices.update(Notice(seat, Kind.FINISHED) for seat in Seat)
    elif status is Status.WAITING and challenge:
        notices.add(Notice(Seat.PINK, Kind.CHALLENGE))
    elif state.invite_declined:
        notices.add(Notice(Seat.ORANGE, Kind.DECLINED))
    if state.offer:
        notices.add(Notice(state.offer.by.other, _OFFERS[state.offer.type]))
    return notices
