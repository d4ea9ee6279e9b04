"""Where higher features take part in a group's transactions. Those that write run with the group's row locked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sqlmodel import Session

from app.core.services import Hook
from app.matches.model.results import Result
from app.matches.model.state import MatchState

TournamentStatus: TypeAlias = Literal["waiting", "running", "finished"]


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedTournament:
    id: str
    name: str
    format: str
    status: TournamentStatus


@dataclass(frozen=True, slots=True, kw_only=True)
class TabletNews:
    """What a group's leaders are told of its tablets and cards."""

    tables: int
    asking: int
    voting: bool = False
    """Whether the class is asked to vote for a square."""
    locked: tuple[str, ...]
    old_cards: tuple[str, ...]
    """The last two are pupils' ids."""


tablet_news = Hook[[Session, str], TabletNews]()
"""Given a group's id."""
tournaments_of = Hook[[Session, str], list[ListedTournament]]()
"""Given a group's id, returns what its page lists."""
member_left = Hook[[Session, str, str, bool], None]()
"""Called with the group's id, the player's id, and whether a leader removed them."""
pupil_released = Hook[[Session, str, str | None], None]()
"""Called with a pupil's id as a group stops managing them, and the id of the group that they move to, if any."""
members_merged = Hook[[Session, str, str], None]()
"""Called with the id of the player who goes, and of the one who is kept."""
archived = Hook[[Session, str, bool, int], None]()
"""Called with the group's id, whether it is archived now, and the game time."""
closed = Hook[[Session, str], None]()
"""Called with the id of a group in which nothing more will be played."""
match_ended = Hook[[Session, str, MatchState], None]()
"""Called with a match's id and state as it ends, and again whenever its result is corrected."""
was_paired = Hook[[Session, str], bool]()
"""Given a player's id, returns whether they have had an opponent, even if the match is yet to be made."""
paired_results = Hook[[Session, str], Mapping[str, tuple[Result | None, bool]]]()
"""Given a group's id, returns by match id each pairing's result, and whether that was decided off the board."""
