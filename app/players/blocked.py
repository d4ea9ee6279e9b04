"""What is left to a player whom the operator has blocked: their data, being forgotten, and giving up the device."""

from app.core.refusals import Unidentified
from app.players.device import Blocked

_PAGES = {"/blocked", "/privacy", "/my-data.json", "/matches.zip", "/forget", "/preferences"}
_HANDING_OVER = {"/switch", "/sign-in", "/sign-out", "/enter"}
_CALLS = {("GET", "/api/v1/me/data"), ("DELETE", "/api/v1/me")}


class ShutOut(Blocked):
    """The visitor's own player is, and not one whom they asked to become."""


def refuse_unless_left_open(method: str | None, path: str) -> None:
    if method is None:
        raise Unidentified  # which makes a socket's page load again, and so say why
    if path not in _PAGES | _HANDING_OVER and (method, path) not in _CALLS:
        raise ShutOut
