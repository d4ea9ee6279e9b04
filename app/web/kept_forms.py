"""What was typed into a form that was refused, and why, kept in a cookie so that an ordinary page can show both."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cryptography.fernet import Fernet, InvalidToken

from app.core.db import server_keys
from app.core.db.store import Store
from app.core.system import wall_ms
from app.rules import Phrase

KEPT_MINUTES = 30
SOMEONE_ELSE = "someone_else"
NEVER_KEPT = "never_kept"
"""The mark that `routing.never_kept` puts on a route."""
IN_THE_ANSWER = "watch.kept_form"
"""The key in a request's scope for a form that is too long for a cookie, while its page is drawn."""
_KEY_NAME = "forms"
_MOST_COOKIE_BYTES = 2800
"""A browser takes 4 KB for one cookie, and nginx 4 KB for all of an answer's headers."""


@dataclass(frozen=True, slots=True, kw_only=True)
class KeptForm:
    id: str
    typist: str
    """A player's id. It may be that of a newcomer who is not stored, or empty for a browser with no cookies."""
    path: str
    """Where it was sent."""
    typed: Mapping[str, str]
    status: int
    code: str
    reason: Phrase

    def as_seen_by(self, player_id: str) -> "KeptForm | None":
        """A form is for its typist alone. Anyone else can learn only that it was refused for not being theirs."""
        if self.typist in (player_id, ""):
            return self
        return replace(self, typed={}) if self.code == SOMEONE_ELSE else None


class FormCookies:
    """The cookie is signed, and also encrypted, because the next pupil may use the same browser."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cipher: Fernet | None = None

    async def seal(self, form: KeptForm) -> str | None:
        """`None` if it is too long for a cookie."""
        if sum(map(len, form.typed.values())) > 10 * _MOST_COOKIE_BYTES:  # not worth compressing
            return None
        fields = [form.id, form.typist, form.path, dict(form.typed), form.status, form.code, form.reason]
        content = zlib.compress(json.dumps(fields, default=_written).encode())
        cookie = (await self._shared_cipher()).encrypt_at_time(content, wall_ms() // 1000).decode()
        return cookie if len(cookie) <= _MOST_COOKIE_BYTES else None

    async def open(self, cookie: str) -> KeptForm | None:
        """`None` if it is too old, or was not made by this site."""
        try:
            content = (await self._shared_cipher()).decrypt_at_time(cookie, KEPT_MINUTES * 60, wall_ms() // 1000)
        except InvalidToken:
            return None
        form_id, typist, path, typed, status, code, reason = json.loads(zlib.decompress(content))
        return KeptForm(
            id=form_id, typist=typist, path=path, typed=typed, status=status, code=code, reason=_read(reason)
        )

    async def _shared_cipher(self) -> Fernet:
        if self._cipher is None:
            key = await self._store.read(server_keys.secret, _KEY_NAME) or await self._store.write(
                server_keys.keep_first, _KEY_NAME, Fernet.generate_key().decode()
            )
            self._cipher = Fernet(key)
        return self._cipher


def _written(value: object) -> object:
    """A phrase is kept untranslated, since the language may be switched before it is shown."""
    if isinstance(value, Phrase):
        return {"template": value.template, "values": dict(value.values), "plural": value.plural, "count": value.count}
    return str(value)


def _read(value: Any) -> Any:
    if isinstance(value, dict):
        values = {key: _read(each) for key, each in value["values"].items()}
        return Phrase(value["template"], values, value["plural"], value["count"])
    return list(map(_read, value)) if isinstance(value, list) else value
