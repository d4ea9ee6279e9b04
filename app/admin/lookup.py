"""Finding a player, match, group or tournament: by its id, the address of its page, or a name."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeAlias

from sqlmodel import Session

from app.admin.queries import naming
from app.admin.queries.naming import StoredName
from app.core.system import is_id
from app.groups.codes import read_code
from app.groups.queries import groups
from app.groups.tables import GroupRow
from app.matches.queries import matches
from app.matches.tables import MatchRow
from app.players.player import is_player_id
from app.players.queries import players
from app.players.tables import PlayerRow
from app.rules.names import look_of
from app.tournaments import queries as tournament_queries
from app.tournaments.tables import TournamentRow

Thing: TypeAlias = PlayerRow | MatchRow | GroupRow | TournamentRow

_IN_AN_ADDRESS = re.compile(r"/(?:members/([0-9a-f]{20})|[mgtp]/([a-z0-9]{16}))(?![a-z0-9])")
_READ_AT_ONCE = 5000


def identified(session: Session, typed: str) -> Thing | None:
    """A player's own link leads to the player, and so does a member's page."""
    text = typed.strip().lower()
    its_id = "".join(found[-1]) if (found := _IN_AN_ADDRESS.findall(text)) else text
    if is_player_id(its_id):
        player = players.find(session, its_id)
        return None if player is None or player.gone else player
    if not is_id(its_id):
        return groups.with_code(session, read_code(typed))
    return (
        matches.find(session, its_id)
        or groups.find(session, its_id)
        or tournament_queries.find(session, its_id)
        or players.with_link(session, its_id)
    )


def containing(session: Session, text: str) -> Iterator[StoredName]:
    """The names that hold it, whatever their case and accents."""
    wanted = _folded(text)
    return _names(session, lambda name: wanted in _folded(name))


def looking_like(session: Session, text: str) -> Iterator[StoredName]:
    """The names that a reader would take for this one."""
    wanted = look_of(text)
    return _names(session, lambda name: look_of(name) == wanted)


def _names(session: Session, fits: Callable[[str], bool]) -> Iterator[StoredName]:
    for place in naming.PLACES:
        after = None
        while page := naming.page(session, place, after, _READ_AT_ONCE):
            yield from (each for each in page if fits(each.name))
            after = page[-1].key


@lru_cache(10_000)
def _folded(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", look_of(name)) if not unicodedata.combining(char))
