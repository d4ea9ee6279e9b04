"""Making one player of two: a guest who has played on a device, and the player who has just signed in there."""

from dataclasses import dataclass

from sqlmodel import Session

from app.admin.player_data import PLAYER_DATA
from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import inbox_topic, player_topic
from app.core.refusals import Conflict
from app.core.system import wall_ms
from app.matches.actions import Actions
from app.matches.challenges import queries as challenge_queries
from app.matches.queries import history
from app.players import keys
from app.players.device import Device
from app.players.keys import Proof
from app.players.managed import require_unmanaged
from app.players.personal_data import move_rows
from app.players.player import Player
from app.players.queries import devices, players
from app.rules import phrase


@dataclass(frozen=True, slots=True, kw_only=True)
class MergeQuestion:
    guest_id: str
    matches: int
    possible: bool
    """False if the two have played each other, and so are two people."""


class Merging:
    def __init__(self, store: Store, hub: Hub, actions: Actions) -> None:
        self._store, self._hub, self._actions = store, hub, actions

    async def question(self, keeper: Device) -> MergeQuestion | None:
        """What there is to ask of a device that has just signed in with a key."""

        def read(session: Session) -> MergeQuestion | None:
            guest_id = _guest_at(session, keeper)
            if guest_id is None:
                return None
            met = _have_met(session, guest_id, keeper.player.id)
            return MergeQuestion(guest_id=guest_id, matches=history.count(session, guest_id), possible=not met)

        return await self._store.read(read)

    async def decline(self, keeper: Device) -> None:
        await self._store.write(devices.change, [keeper.hash], may_merge=None)

    async def merge(self, keeper: Device, guest: Proof) -> None:
        """The keeper has just typed their key. A guest who has one has typed theirs too."""
        if guest.device.player == keeper.player:
            raise _lapsed()
        while between := await self._store.write(_merge_unless_challenged, keeper, guest):
            for match_id, challenger in between.items():
                await self._actions.walk_away(match_id, challenger, unless_begun=True)
        for player in (guest.device.player, keeper.player):
            self._hub.tell_everywhere(player_topic(player.id), "merged")
        self._hub.tell_everywhere(inbox_topic(keeper.player.id), "changed")


def _lapsed() -> Conflict:
    return Conflict("no_merge", phrase("That question has lapsed. Nothing was merged."))


def _guest_at(session: Session, keeper: Device) -> str | None:
    token = devices.find(session, keeper.hash)
    return token.may_merge if token and (token.may_merge_until_ms or 0) > wall_ms() else None


def _merge_unless_challenged(session: Session, keeper: Device, guest: Proof) -> dict[str, Player]:
    """If challenges wait between the two, it merges nothing and returns them, each with its sender."""
    keeper_id, guest_id = keeper.player.id, guest.device.player.id
    players.lock_all(session, (keeper_id, guest_id))
    for each in (keeper_id, guest_id):
        require_unmanaged(session, each)
    if _guest_at(session, keeper) != guest_id:
        raise _lapsed()
    keys.require(session, Proof(guest.device, shared=True, typed_hash=guest.typed_hash))
    if _have_met(session, guest_id, keeper_id):
        raise Conflict("no_merge", phrase("These two have played each other, so they cannot be one player."))
    between = {
        match_id: Player(sender)
        for sender, receiver in ((guest_id, keeper_id), (keeper_id, guest_id))
        for match_id in challenge_queries.waiting_for(session, receiver, sender)
    }
    if not between:
        devices.change(session, [keeper.hash], may_merge=None)
        merge_rows(session, guest_id, keeper_id)
    return between


def _have_met(session: Session, one: str, other: str) -> bool:
    return any(feature.have_met(session, one, other) for feature in PLAYER_DATA)


def merge_rows(session: Session, guest_id: str, keeper_id: str) -> None:
    for feature in PLAYER_DATA:
        feature.before_merge(session, guest_id, keeper_id)
    for feature in PLAYER_DATA:
        feature.merge(session, guest_id, keeper_id)
    for section in (each for feature in PLAYER_DATA for each in feature.sections.values() if each.merged):
        move_rows(session, section.model, "player_id", guest_id, keeper_id)
    players.clear(session, guest_id)
    for feature in PLAYER_DATA:
        feature.after_merge(session, keeper_id)
