"""Who wears which face, and how they feel."""

from typing import Literal, TypeAlias

from app.matches.model.seats import SeatedMatch
from app.players.profiles import ANIMALS, face_of
from app.rules import Seat

Mood: TypeAlias = Literal["calm", "thinking", "glad", "sad"]


def face_at(match: SeatedMatch, seat: Seat) -> str:
    """Someone who has not chosen one, and a guest, never have their opponent's."""
    if seat is match.terms.computer_seat and (rival := match.terms.computer):
        return rival
    chosen, owner, other = dict(match.faces), match.owners[seat], match.owners[seat.other]
    own = face_of(owner or match.id + seat, chosen.get(owner or ""))
    theirs = face_of(other or match.id + seat.other, chosen.get(other or ""))
    gives_way = owner not in chosen and (seat is Seat.PINK or other in chosen)
    return ANIMALS[ANIMALS.index(own) - 1] if own is theirs and gives_way else own
