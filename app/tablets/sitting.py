"""What pupils do at a class tablet: sign in, answer the call to its table, play each other, and leave."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from cachetools import TTLCache
from sqlmodel import Session

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.refusals import Conflict, Unidentified
from app.core.system import wall_ms
from app.groups.lobby import Lobby
from app.groups.presence import GroupPresence
from app.groups.queries import groups
from app.matches.seating import Seating
from app.players.device import Device, add_device
from app.players.keys import PictureSignIn
from app.players.player import Player
from app.players.queries import devices
from app.rules import Refusal, Seat, phrase
from app.tablets import queries
from app.tablets.cards import on_the_roll, try_pictures, wrong_pictures
from app.tablets.roll import Pupil, read_roll
from app.tablets.snapshot import Tablet, read_tablet
from app.tablets.tables import TabletRow
from app.tablets.tablets import Tablets, put_call_off

QUIET_MS = 10 * 60_000
"""How long a pupil who does nothing stays signed in."""
_RENEW_SECONDS = 30


class Sitting(PictureSignIn):
    def __init__(self, store: Store, tablets: Tablets, presence: GroupPresence, lobby: Lobby, seating: Seating) -> None:
        self._store, self._tablets, self._presence = store, tablets, presence
        self._lobby, self._seating = lobby, seating
        self._renewed: TTLCache[str, bool] = TTLCache(4000, _RENEW_SECONDS)

    async def find(self, token: str | None) -> Tablet | None:
        return await self._store.read_in(ReadLane.LOOKUPS, read_tablet, token) if token else None

    async def roll(self, tablet: Tablet) -> dict[str, Pupil]:
        return await self._store.read(read_roll, tablet.group_id)

    async def sign_in(self, tablet_token: str | None, player_id: str, pictures: Sequence[str]) -> Device:
        tablet = await self.find(tablet_token)
        if tablet is None or tablet.table is None:
            raise Unidentified
        return await self.sit_down(tablet, player_id, pictures)

    async def sit_down(self, tablet: Tablet, player_id: str, pictures: Sequence[str]) -> Device:
        def write(session: Session) -> Device | Refusal:
            _locked(session, tablet)
            if on_the_roll(session, tablet.group_id, player_id) is None:
                raise wrong_pictures()
            queries.drop_expired(session, tablet.id)
            wrong = try_pictures(session, tablet.group_id, player_id, pictures)
            return wrong or add_device(session, Player(player_id), tablet.id, wall_ms() + QUIET_MS)

        outcome = await self._store.write(write)
        if isinstance(outcome, Refusal):
            self._presence.tell(tablet.group_id)
            raise outcome
        return outcome

    async def keep_signed_in(self, device: Device) -> None:
        """A pupil has done something. If that was at a class tablet, its quiet spell begins again."""
        if device.token not in self._renewed:
            self._renewed[device.token] = True
            token = await self._store.read_in(ReadLane.LOOKUPS, devices.find, device.hash)
            if token and token.tablet_id:
                await self._store.write_first(queries.keep_signed_in, token.tablet_id, wall_ms() + QUIET_MS)

    async def leave(self, tablet: Tablet) -> None:
        """Everyone is signed out, and the tablet shows the names. A call that it has not shown yet still stands."""

        def change(session: Session, row: TabletRow) -> None:
            if tablet.call and not tablet.call.new:
                put_call_off(session, row)
            row.orange_ready = row.pink_ready = False

        await self._sign_out(tablet, change)

    async def show_call(self, tablet: Tablet, match_id: str) -> None:
        """Whoever was signed in gives up the tablet to the pair."""

        def change(_: Session, row: TabletRow) -> None:
            if row.match_id != match_id or row.put_off:
                row.match_id, row.orange_ready, row.pink_ready, row.put_off = match_id, False, False, False

        await self._sign_out(tablet, change)

    async def ready(self, tablet: Tablet, match_id: str, seat: Seat) -> None:
        def write(session: Session) -> None:
            row = _locked(session, tablet)
            if row.match_id == match_id and not row.put_off:
                setattr(row, f"{seat}_ready", True)

        await self._store.write(write)

    async def play_each_other(self, tablet: Tablet, device: Device, today: date) -> str:
        """The id of the match between the two who are signed in: the one under way, or a new one."""
        other = next((each.id for each in tablet.pupils.values() if each.id != device.player.id), None)
        if other is None:
            raise Conflict("no_opponent", phrase("A second player must sign in first."))
        for row in await self._store.read(groups.open_matches, tablet.group_id):
            if {row.orange_id, row.pink_id} == {device.player.id, other}:
                return str(row.id)
        match_id = await self._lobby.challenge(tablet.group_id, device, other, today)
        for each in (device, stand_in(other)):  # either may be the one who was challenged
            await self._seating.join(match_id, each)
        return match_id

    async def _sign_out(self, tablet: Tablet, change: Callable[[Session, TabletRow], None]) -> None:
        def write(session: Session) -> Iterable[str]:
            change(session, _locked(session, tablet))
            return queries.sign_out(session, [tablet.id])

        await self._tablets.change(tablet.group_id, write)


def stand_in(player_id: str) -> Device:
    """A player whom a tablet acts for in one match. It has no token, so nothing of it can be kept or used elsewhere."""
    return Device(Player(player_id), "", pupil=True)


def _locked(session: Session, tablet: Tablet) -> TabletRow:
    groups.find(session, tablet.group_id, lock=True)
    row = session.get(TabletRow, tablet.id)
    if row is None:
        raise Unidentified
    return row
