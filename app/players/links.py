"""Private links: one-use secrets that add a device to a player, or let someone into one seat."""

import base64
import hmac
import re
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import unquote

from sqlalchemy import delete, or_
from sqlmodel import Session, col, select

from app.core.db.store import Store
from app.core.refusals import NotFound
from app.core.system import digest, wall_ms
from app.players import keys
from app.players.device import Device, add_device
from app.players.keys import Proof
from app.players.managed import require_unmanaged
from app.players.player import Player
from app.players.queries import devices
from app.players.tables import LinkRow
from app.rules import Seat, phrase
from app.rules.names import without_invisibles

DEVICE_LINK_MINUTES = 15
_SECRET_LENGTH = 26
_SECRET = re.compile(rf"[a-z2-7]{{{_SECRET_LENGTH}}}")


def link_secret(device: Device, nonce: str) -> str:
    """130 bits that only this device can work out again: its page can be reloaded with only a hash stored."""
    mixed = hmac.digest(device.token.encode(), f"link:{nonce}".encode(errors="replace"), "sha256")
    return base64.b32encode(mixed).decode().lower()[:_SECRET_LENGTH]


def secret_in(pasted: str) -> str | None:
    """What may be the secret in a link, whatever a chat app has added to it or done to its case."""
    text = without_invisibles(unicodedata.normalize("NFKC", unquote(pasted))).rpartition("#")[2]
    found = _SECRET.match("".join(text.split()).lower())
    return found[0] if found else None


@dataclass(frozen=True, slots=True)
class DeviceLink:
    maker: Player
    secret: str = field(repr=False)
    shared: bool = False


@dataclass(frozen=True, slots=True)
class SeatLink:
    maker: Player
    match_id: str
    seat: Seat
    secret: str = field(repr=False)


class PrivateLinks:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def look_up(self, pasted: str) -> DeviceLink | SeatLink:
        """What a link, or its secret alone, is for. Looking does not use it up."""
        secret = secret_in(pasted)
        row = await self._store.read(_find_link, digest(secret), wall_ms()) if secret else None
        if secret is None or row is None:
            raise _spent()
        if row.match_id and row.seat:
            return SeatLink(Player(row.made_by), row.match_id, Seat(row.seat), secret)
        return DeviceLink(Player(row.made_by), secret, row.shared)

    async def make_device_link(self, proof: Proof, secret: str) -> None:
        def write(session: Session) -> None:
            keys.require(session, proof)
            token = devices.find(session, proof.device.hash)
            store_link(
                session,
                DeviceLink(proof.device.player, secret, proof.shared or bool(token and token.shared)),
                DEVICE_LINK_MINUTES,
            )

        await self._store.write(write)

    async def add_device(self, link: DeviceLink) -> Device:
        """The same player, with a token of this device's own."""

        def write(session: Session) -> Device:
            use_up_link(session, link)
            device = add_device(session, link.maker)
            devices.change(session, [device.hash], shared=link.shared)
            return device

        return await self._store.write(write)


def store_link(session: Session, link: DeviceLink | SeatLink, minutes: int) -> None:
    require_unmanaged(session, link.maker.id)
    now = wall_ms()
    row = LinkRow(hash=digest(link.secret), made_by=link.maker.id, expires_ms=now + minutes * 60_000)
    if isinstance(link, SeatLink):
        row.match_id, row.seat = link.match_id, link.seat.value
    else:
        row.shared = link.shared
    _add_link(session, row, now)


def use_up_link(session: Session, link: DeviceLink | SeatLink) -> None:
    if not _delete_link(session, digest(link.secret)):
        raise _spent()


def _spent() -> NotFound:
    return NotFound("no_such_link", phrase("This link has been used or has expired. Ask for a new one."))


def _add_link(session: Session, link: LinkRow, now_ms: int) -> None:
    """The new link replaces its maker's earlier one for the same thing, and any of theirs that have expired."""
    same = col(LinkRow.match_id) == link.match_id
    expired = col(LinkRow.expires_ms) <= now_ms
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == link.made_by, or_(same, expired)))
    session.add(link)


def _find_link(session: Session, link_hash: str, now_ms: int) -> LinkRow | None:
    return session.exec(select(LinkRow).where(LinkRow.hash == link_hash, LinkRow.expires_ms > now_ms)).first()


def _delete_link(session: Session, link_hash: str) -> bool:
    """False if someone else has just used it."""
    return session.exec(delete(LinkRow).where(col(LinkRow.hash) == link_hash)).rowcount == 1


def remove_seat_links(session: Session, match_id: str, seat: str) -> None:
    session.exec(delete(LinkRow).where(col(LinkRow.match_id) == match_id, col(LinkRow.seat) == seat))
