"""A class's device at one moment: who is signed in on it, and who is called to its table."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmodel import Session

from app.core.system import digest
from app.groups.queries import groups
from app.rules import Seat
from app.tablets import projection, queries
from app.tablets.roll import Pupil, read_roll
from app.tournaments.queries import pairing_at


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """A tournament's pair, whose match is to be played at this table."""

    match_id: str
    players: Mapping[Seat, Pupil]
    new: bool
    """Whether the tablet has yet to show it."""
    ready: tuple[Seat, ...]
    put_off: bool
    """Whether the tablet has gone back to the names in the meantime."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tablet:
    id: str
    group_id: str
    group_name: str
    projector: bool
    table: int | None
    word: str | None
    """Set while it is asking to be let in."""
    pupils: Mapping[str, Pupil]
    """Those who are signed in, by the hash of their token."""
    call: Call | None
    playing: str | None
    """The match for which both have tapped Ready. It stays set after the end, while they look at the result."""
    voting: bool
    """Whether its class is asked to vote for a square."""

    @property
    def called(self) -> bool:
        return self.call is not None and not self.call.put_off

    @property
    def scene(self) -> str:
        """Changes when an open page must give way to the tablet's own."""
        call = (self.call.match_id, self.call.ready, self.call.put_off) if self.call else None
        return digest(repr((self.id, self.word, list(self.pupils), self.voting, call)))[:12]


def read_tablet(session: Session, token: str) -> Tablet | None:
    row = queries.with_token(session, token)
    group = groups.find(session, row.group_id) if row and queries.is_current(row) else None
    if row is None or group is None or group.blocked or group.erase_after_ms:
        return None
    tokens = queries.signed_in(session, row.id) if row.table else []
    pairing = pairing_at(session, group.id, row.table) if row.table and not group.archived else None
    seats = {Seat.ORANGE: pairing.orange_id, Seat.PINK: pairing.pink_id or ""} if pairing else {}
    ids = [*seats.values(), *(each.player_id for each in tokens)]
    named = read_roll(session, group.id, ids) if ids else {}
    call = None
    if pairing and pairing.match_id and all(each in named for each in seats.values()):
        new = pairing.match_id != row.match_id
        call = Call(
            match_id=pairing.match_id,
            players={seat: named[player_id] for seat, player_id in seats.items()},
            new=new,
            ready=() if new else tuple(seat for seat in Seat if getattr(row, f"{seat}_ready")),
            put_off=row.put_off and not new,
        )
    return Tablet(
        id=row.id,
        group_id=group.id,
        group_name=group.name,
        projector=row.projector,
        table=row.table,
        word=row.word,
        pupils={each.hash: named[each.player_id] for each in tokens if each.player_id in named},
        call=call,
        voting=row.table is not None and projection.is_voting(session, group.id),
        playing=row.match_id if row.orange_ready and row.pink_ready else None,
    )
