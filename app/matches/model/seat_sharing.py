"""When someone other than its owner may be let into a seat, and shut out again."""

from dataclasses import replace

from app.core.refusals import Conflict, Forbidden
from app.matches.model.change import Change
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch
from app.rules import Seat, phrase


def can_share(match: SeatedMatch) -> bool:
    return match.terms.allows_seat_links and match.state.playing and match.both_owners_here


def require_shareable(match: SeatedMatch) -> None:
    if not can_share(match):
        reason = phrase("A seat can be given back only while two friends are playing the match.")
        raise Conflict("no_opponent", reason)


def revoke(change: Change, seat: Seat, player_id: str | None) -> bool:
    """Leave the owner as the seat's only holder. False if no link to it stands."""
    match = change.match
    if not match.owns(player_id):
        raise Forbidden("not_your_seat", phrase("Only the player who first took this seat can do that."))
    if seat not in change.state.seat_links:
        return False
    change.add(EntryKind.SEAT_REVOKED, seat)
    holders = {holder: held for holder, held in match.holders.items() if held is not seat or holder == player_id}
    change.match = replace(match, holders=holders)
    return True
