"""What is held on a player besides their name, matches and devices."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Forbidden, NotFound, Unidentified
from app.core.system import is_id, new_id
from app.players.device import Device, enrol
from app.players.keys import Proof, just_typed, needs_key, stamp_of
from app.players.managed import require_unmanaged
from app.players.player import Player, locked
from app.players.queries import devices, players
from app.rules import phrase
from app.rules.names import if_visible


class Face(StrEnum):
    PANDA = "panda"
    PIG = "pig"
    MOUSE = "mouse"
    DOG = "dog"
    MONKEY = "monkey"
    PENGUIN = "penguin"
    LION = "lion"
    KOALA = "koala"
    COW = "cow"
    SHEEP = "sheep"
    TIGER = "tiger"
    ROBOT = "robot"


FACE_NAMES = {
    Face.PANDA: phrase("Panda"),
    Face.PIG: phrase("Pig"),
    Face.MOUSE: phrase("Mouse"),
    Face.DOG: phrase("Dog"),
    Face.MONKEY: phrase("Monkey"),
    Face.PENGUIN: phrase("Penguin"),
    Face.LION: phrase("Lion"),
    Face.KOALA: phrase("Koala"),
    Face.COW: phrase("Cow"),
    Face.SHEEP: phrase("Sheep"),
    Face.TIGER: phrase("Tiger"),
    Face.ROBOT: phrase("Robot"),
}
ANIMALS = tuple(face for face in Face if face is not Face.ROBOT)


def face_of(player_id: str, chosen: str | None = None) -> Face:
    """Until a player chooses, their id does."""
    return Face(chosen) if chosen else ANIMALS[sum(player_id.encode()) % len(ANIMALS)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    name: str | None
    chosen_face: str | None
    bot: bool
    has_key: bool
    key_stamp: str
    key_put_off: bool
    """Whether no key is to be offered."""
    key_just_typed: bool
    needs_key: bool
    """Whether they must type it on this device before anything that could take them over."""
    own_link: str | None
    managed: bool
    """Whether they are a pupil."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicProfile:
    """What another player may be shown."""

    id: str
    name: str | None
    bot: bool
    chosen_face: str | None = None

    @property
    def face(self) -> Face:
        return face_of(self.id, self.chosen_face)


def no_such_link() -> NotFound:
    return NotFound("no_such_link", phrase("This link has been switched off, or was cut short. Ask for a new one."))


class Profiles:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub

    async def at(self, device: Device, shared: bool = False) -> Profile:
        def read(session: Session) -> Profile:
            player, token = players.find(session, device.player.id), devices.find(session, device.hash)
            if player is None or token is None:
                raise Unidentified
            return Profile(
                name=if_visible(player.name),
                chosen_face=player.face,
                bot=player.bot,
                has_key=player.key_hash is not None,
                key_stamp=stamp_of(player),
                key_put_off=player.key_put_off or device.pupil,
                key_just_typed=just_typed(token),
                needs_key=needs_key(player, token, Proof(device, shared)),
                own_link=player.own_link,
                managed=player.pupil_of is not None,
            )

        return await self._store.read(read)

    async def managing_group(self, player: Player) -> str | None:
        return await self._store.read(players.pupil_of, player.id)

    async def put_off_key(self, player: Player) -> None:
        await self._store.write(players.change, player.id, key_put_off=True)

    async def choose_face(self, device: Device, face: Face) -> None:
        def write(session: Session) -> None:
            enrol(session, device)
            players.change(session, device.player.id, face=face.value)
            players.name_chosen(session, [device.player.id])  # outside their class, a pupil is called by their face

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(device.player.id), "renamed")

    async def faces_of(self, player_ids: Iterable[str]) -> dict[str, Face]:
        chosen = await self._store.read(players.faces_of, player_ids := list(player_ids))
        return {each: face_of(each, chosen.get(each)) for each in player_ids}

    async def declare_bot(self, player: Player) -> None:
        """It cannot be undone, so that a program does not shed its label between matches."""

        def write(session: Session) -> None:
            require_unmanaged(session, player.id)
            players.change(session, player.id, bot=True)

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player.id), "renamed")

    async def open_link(self, player: Player) -> str:
        """The code of the player's own link, which is made if they have none."""

        def write(session: Session) -> str:
            row = locked(session, player.id)
            if row.pupil_of:
                raise Forbidden("no_own_link", phrase("A player whom a group made has no link of their own."))
            row.own_link = row.own_link or new_id()
            return row.own_link

        return await self._store.write(write)

    async def revoke_link(self, player: Player) -> None:
        await self._store.write(players.change, player.id, own_link=None)

    async def behind_link(self, code: str) -> PublicProfile:
        row = await self._store.read(players.with_link, code) if is_id(code) else None
        if row is None:
            raise no_such_link()
        return PublicProfile(id=row.id, name=row.name, bot=row.bot, chosen_face=row.face)
