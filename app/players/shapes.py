"""A player and their devices, as the API shows them."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.players.profiles import PublicProfile


class Named(TypedDict):
    name: str | None
    bot: NotRequired[bool]


class Me(Named):
    id: str
    face: NotRequired[str]
    pupil: NotRequired[bool]


class Device(TypedDict):
    id: str
    label: str
    last_seen: str | None
    current: bool


class Devices(TypedDict):
    devices: list[Device]


class Link(TypedDict):
    code: str
    url: str


def player_of(player: PublicProfile) -> Me:
    shown: Me = {"id": player.id, "name": player.name}
    if player.bot:
        shown["bot"] = True
    if player.chosen_face:
        shown["face"] = player.chosen_face
    return shown
