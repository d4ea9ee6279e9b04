"""A key as a card to print."""

from dataclasses import dataclass

from markupsafe import Markup

from app.web.http.addresses import link_to, qr_code
from app.web.http.visit import Visit


@dataclass(frozen=True, slots=True, kw_only=True)
class KeyCard:
    name: str | None
    key: str
    address: str | None = None
    qr: Markup | None = None
    """It has neither where only this computer can reach the site."""


def card_of(visit: Visit, name: str | None, key: str) -> KeyCard:
    """In the QR code the key follows a `#`, which browsers send to no server."""
    link = link_to(visit, "/sign-in")
    if not link.reachable:
        return KeyCard(name=name, key=key)
    return KeyCard(name=name, key=key, address=link.url.partition("://")[2], qr=qr_code(f"{link.url}#{key}"))
