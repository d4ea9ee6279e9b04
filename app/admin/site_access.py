"""A private site's passphrase, and the pass that a browser gets for typing it."""

import hmac
from typing import NamedTuple

from sqlmodel import Session

from app.core.db import server_keys
from app.core.db.store import Store
from app.core.refusals import BadKey
from app.core.settings import Settings
from app.core.system import new_secret
from app.players.device import Device, enrol
from app.rules import phrase
from app.rules.names import look_of

_SECRET = "door"


class Pass(NamedTuple):
    site: str
    """Tells this installation's from another's on the same host."""
    proof: str


class SiteAccess:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._pass = store, None if settings.passphrase else Pass("", "")
        self._passphrase = _plain(settings.passphrase.get_secret_value()) if settings.passphrase else None

    def check(self, typed: str) -> None:
        """On a site that is not private, anything will do."""
        if self._passphrase is not None and not hmac.compare_digest(_plain(typed), self._passphrase):
            reason = phrase("That is not this site’s passphrase. A key and a group’s code have buttons of their own.")
            raise BadKey("bad_passphrase", reason)

    async def current_pass(self) -> Pass:
        """It changes with the passphrase. It is mixed with a secret, so that guesses cannot be tried as cookies."""
        if self._pass is None:
            secret = await self._store.read(server_keys.secret, _SECRET) or await self._store.write(_make_secret)
            site, proof = (
                hmac.digest(secret.encode(), each, "sha256").hex() for each in (b"", self._passphrase or b"")
            )
            self._pass = Pass(site[:6], proof)
        return self._pass

    async def new_player(self) -> Device:
        """For a program, which keeps a token and no pass."""
        await self._store.write(enrol, device := Device.newcomer())
        return device


def _plain(passphrase: str) -> bytes:
    """Capitals and spaces do not matter."""
    return "".join(look_of(passphrase).split()).encode(errors="replace")


def _make_secret(session: Session) -> str:
    return server_keys.keep_first(session, _SECRET, new_secret())
