"""Making a device the class's, and what its leaders do with it afterwards."""

from collections.abc import Callable, Collection, Iterable
from itertools import count

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import BadKey, Conflict, NotFound
from app.core.system import CHANCE, digest, new_id, new_secret, wall_ms
from app.groups import access
from app.groups.codes import read_code
from app.groups.presence import GroupPresence
from app.groups.queries import groups
from app.groups.tables import GroupRow
from app.players.key_text import WORDS
from app.players.player import Player
from app.rules import phrase
from app.tablets import projection, queries
from app.tablets.tables import TabletRow
from app.tournaments.places import seat_at_tablets
from app.tournaments.queries import pairing_at

MOST_DEVICES = 300
MOST_ASKING = 60


class Tablets:
    def __init__(self, store: Store, hub: Hub, presence: GroupPresence) -> None:
        self._store, self._hub, self._presence = store, hub, presence

    async def of_group(self, group_id: str, leader: Player) -> list[TabletRow]:
        def read(session: Session) -> list[TabletRow]:
            access.led(session, group_id, leader, lock=False, even_archived=True)
            return queries.of_group(session, group_id)

        return await self._store.read(read)

    async def ask(self, typed_code: str, token: str, *, projector: bool) -> None:
        """The group's code gets a device no further than its leaders' list. One token asks once."""
        group_id = (await self._store.read(_group_with, typed_code)).id

        def write(session: Session) -> None:
            groups.find(session, group_id, lock=True)
            queries.drop_tired_of_asking(session, group_id)
            if queries.with_token(session, token):
                return
            shown = {each.word for each in queries.of_group(session, group_id) if each.word}
            if len(shown) >= MOST_ASKING:
                raise Conflict("too_many_tablets", phrase("Too many devices are waiting. Ask your teacher."))
            _add(session, group_id, token, projector).word = CHANCE.choice([w for w in WORDS if w not in shown])

        await self._store.write(write)
        self._presence.tell(group_id)

    async def make(self, group_id: str, leader: Player, *, projector: bool = False) -> tuple[TabletRow, str]:
        """One that is let in at once, and its token."""
        token = new_secret()

        def write(session: Session) -> TabletRow:
            access.require_own_names(access.led(session, group_id, leader))
            tablet = _add(session, group_id, token, projector)
            _let_in(session, group_id, [tablet])
            return TabletRow(**tablet.model_dump())

        tablet = await self._store.write(write)
        self._presence.tell(group_id)
        return tablet, token

    async def let_in(self, group_id: str, leader: Player, tablet_ids: Collection[str]) -> None:
        def write(session: Session) -> None:
            access.led(session, group_id, leader)
            asking = [each for each in queries.of_group(session, group_id) if each.word and each.id in tablet_ids]
            _let_in(session, group_id, asking)

        await self._store.write(write)
        self._presence.tell(group_id)

    async def remove(self, group_id: str, leader: Player, tablet_id: str) -> None:
        def write(session: Session) -> Iterable[str]:
            access.led(session, group_id, leader, even_archived=True)
            tablet = next((each for each in queries.of_group(session, group_id) if each.id == tablet_id), None)
            if tablet is None:
                raise NotFound("no_such_tablet", phrase("This group has no such tablet."))
            signed_out = queries.sign_out(session, [tablet.id])
            session.delete(tablet)
            seat_at_tablets(session, group_id)
            return signed_out

        await self.change(group_id, write)

    async def end_lesson(self, group_id: str, leader: Player) -> None:
        """Every tablet goes back to the names, even one whose table has a match under way."""

        def write(session: Session) -> Iterable[str]:
            access.led(session, group_id, leader, even_archived=True)
            tablets = queries.of_group(session, group_id)
            projection.clear(session, group_id)
            for tablet in tablets:
                put_call_off(session, tablet)
            return queries.sign_out(session, [each.id for each in tablets])

        await self.change(group_id, write)

    async def change(self, group_id: str, write: Callable[[Session], Iterable[str]]) -> None:
        """`write` returns the pupils whom it has signed out."""
        for player_id in set(await self._store.write(write)):
            self._hub.tell_everywhere(player_topic(player_id), "signed out")
        self._presence.tell(group_id)


def put_call_off(session: Session, tablet: TabletRow) -> None:
    pairing = pairing_at(session, tablet.group_id, tablet.table) if tablet.table else None
    tablet.match_id, tablet.put_off = pairing.match_id if pairing else None, True
    tablet.orange_ready = tablet.pink_ready = False


def _group_with(session: Session, typed_code: str) -> GroupRow:
    group = groups.with_code(session, read_code(typed_code))
    if group is None or group.anonymous or group.archived:
        raise BadKey("bad_code", phrase("No class has that code. Check it against the projector."))
    return group


def _add(session: Session, group_id: str, token: str, projector: bool) -> TabletRow:
    if len(queries.of_group(session, group_id)) >= MOST_DEVICES:
        reason = phrase("A group can have %(most)s tablets. Remove one first.", most=MOST_DEVICES)
        raise Conflict("too_many_tablets", reason)
    tablet = TabletRow(
        id=new_id(), group_id=group_id, token_hash=digest(token), projector=projector, asked_ms=wall_ms()
    )
    session.add(tablet)
    return tablet


def _let_in(session: Session, group_id: str, tablets: Iterable[TabletRow]) -> None:
    taken = set(queries.tables(session, group_id))
    free = (table for table in count(1) if table not in taken)
    for tablet in tablets:
        tablet.word, tablet.table = None, None if tablet.projector else next(free)
    seat_at_tablets(session, group_id)
