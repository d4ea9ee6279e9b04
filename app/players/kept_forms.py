"""What a visitor typed into a form that was refused, and why, kept so that an ordinary page can show both again."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.rules import Phrase
from app.storage.queries import kept_forms
from app.storage.store import Store
from app.system import wall_ms

KEPT_MINUTES = 30
SWEEP_SECONDS = 60
SOMEONE_ELSE = "someone_else"
_ID = re.compile(r"[0-9a-f]{24}")


@dataclass(frozen=True, slots=True, kw_only=True)
class KeptForm:
    path: str
    """Where it was sent."""
    typed: Mapping[str, str]
    status: int
    code: str
    reason: Phrase


class KeptForms:
    """`player_id` may be that of a newcomer who is not stored, or empty for a browser with no cookies."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def keep(self, player_id: str, form: KeptForm) -> str:
        form_id = secrets.token_hex(12)
        content = json.dumps([form.path, dict(form.typed), form.status, form.code, form.reason], default=_written)
        await self._store.write(kept_forms.add, form_id, player_id, content, wall_ms() + KEPT_MINUTES * 60_000)
        return form_id

    async def find(self, player_id: str, form_id: str) -> KeptForm | None:
        """A form is for its typist alone. Anyone else can learn only that it was refused for not being theirs."""
        row = await self._store.read(kept_forms.find, form_id, wall_ms()) if _ID.fullmatch(form_id) else None
        if row is None:
            return None
        path, typed, status, code, reason = json.loads(row.content)
        theirs = row.player_id in (player_id, "")
        if not theirs and code != SOMEONE_ELSE:
            return None
        return KeptForm(path=path, typed=typed if theirs else {}, status=status, code=code, reason=_read(reason))

    async def sweep(self) -> None:
        if await self._store.read(kept_forms.any_expired, wall_ms()):
            await self._store.write(kept_forms.remove_expired, wall_ms())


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
