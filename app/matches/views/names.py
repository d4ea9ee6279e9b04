"""Names and faces as they are shown. A player with no name goes by their animal, and two alike are told apart."""

from collections.abc import Mapping
from functools import lru_cache

from app.matches.model.log import Forfeit
from app.matches.model.seats import SeatedMatch, shown_name
from app.matches.model.state import Ruling
from app.matches.model.terms import Terms
from app.matches.tables import MatchRow
from app.players.names import pair_of_names
from app.players.profiles import ANIMALS, FACE_NAMES, Face, face_of
from app.rules import Phrase, Seat, phrase
from app.web.board.cells import Names, Say


def why_given_up(name: str, is_you: bool, forfeit: Forfeit | None) -> Phrase:
    if forfeit is Forfeit.LEADER:
        return phrase("The group's leader decided the match.")
    if forfeit is Forfeit.DEADLINE:
        late = phrase("%(name)s did not move before the deadline.", name=name)
        return phrase("You did not move before the deadline.") if is_you else late
    return phrase("You gave up the match.") if is_you else phrase("%(name)s gave up the match.", name=name)


def animal_of(seat: Seat, sitters: tuple[str, str], chosen: Mapping[str, str | None]) -> Face:
    """`sitters` are orange's id and pink's. Someone who has not chosen a face never has their opponent's."""
    owner, other = sitters if seat is Seat.ORANGE else sitters[::-1]
    own, theirs = face_of(owner, chosen.get(owner)), face_of(other, chosen.get(other))
    gives_way = not chosen.get(owner) and (seat is Seat.PINK or chosen.get(other))
    return ANIMALS[ANIMALS.index(own) - 1] if own is theirs and gives_way else own


def sitters_of(match_id: str, orange: str | None, pink: str | None) -> tuple[str, str]:
    """A guest has no id, so the match gives them one."""
    return orange or match_id + Seat.ORANGE, pink or match_id + Seat.PINK


def face_at(match: SeatedMatch, seat: Seat) -> str:
    if seat is match.terms.computer_seat and (rival := match.terms.computer):
        return rival
    return _animal_in(match.id, match.owners[Seat.ORANGE], match.owners[Seat.PINK], match.faces, seat)


@lru_cache(maxsize=2048)
def _animal_in(
    match_id: str, orange: str | None, pink: str | None, chosen: tuple[tuple[str, str], ...], seat: Seat
) -> Face:
    return animal_of(seat, sitters_of(match_id, orange, pink), dict(chosen))


def name_at(match: SeatedMatch, seat: Seat) -> str | Phrase:
    """A guest, a side in a record and a player who has been forgotten go by their pawn's colour."""
    name = match.name(seat)
    if isinstance(name, str) or match.owner_here(seat) is None or match.terms.imported:
        return name
    return FACE_NAMES[Face(face_at(match, seat))]


def names_in(match: SeatedMatch, say: Say) -> Names:
    pink = name_at(match, Seat.PINK) if match.state.joined or match.names[Seat.PINK] else phrase("Your friend")
    return pair_of_names(say(name_at(match, Seat.ORANGE)), say(pink), say)


def listed_name(row: MatchRow, seat: Seat, terms: Terms, faces: Mapping[str, str | None]) -> str | Phrase:
    """The same as `name_at`, for a list of matches. `faces` has each player who has not been forgotten."""
    stored, owner = (row.orange_name, row.orange_id) if seat is Seat.ORANGE else (row.pink_name, row.pink_id)
    name = shown_name(stored, seat, terms)
    if isinstance(name, str) or owner not in faces or terms.imported:
        return name
    return FACE_NAMES[animal_of(seat, sitters_of(row.id, row.orange_id, row.pink_id), faces)]


def why_ruled(ruling: Ruling, loser: str | None) -> Phrase:
    if ruling is Ruling.SET:
        return phrase("The group's leader decided the match.")
    if ruling is Ruling.CORRECTED:
        return phrase("The group's leader corrected the result.")
    return phrase("%(name)s did not stay to finish it.", name=loser) if loser else phrase("Neither player stayed.")
