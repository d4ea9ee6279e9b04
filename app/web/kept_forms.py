"""What was typed into a form that was refused, and why, kept so that an ordinary page can show both again."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, delete
from sqlmodel import Field, Session, SQLModel, col, select

from app.core.db.store import Store
from app.core.system import wall_ms
from app.rules import Phrase


class KeptFormRow(SQLModel, table=True):
    """A form that was refused, for the page that shows it again."""

    __tablename__ = "kept_form"

    id: str = Field(primary_key=True)
    player_id: str
    """No foreign key: a newcomer has an id before they are stored."""
    content: str
    expires_ms: int = Field(sa_type=BigInteger, index=True)


def _add_form(session: Session, form_id: str, player_id: str, content: str, expires_ms: int) -> None:
    session.add(KeptFormRow(id=form_id, player_id=player_id, content=content, expires_ms=expires_ms))


def _find_form(session: Session, form_id: str, now_ms: int) -> KeptFormRow | None:
    return session.exec(select(KeptFormRow).where(KeptFormRow.id == form_id, KeptFormRow.expires_ms > now_ms)).first()


def _any_expired(session: Session, now_ms: int) -> bool:
    return session.exec(select(KeptFormRow.id).where(KeptFormRow.expires_ms <= now_ms).limit(1)).first() is not None


def _remove_expired(session: Session, now_ms: int) -> None:
    session.exec(delete(KeptFormRow).where(col(KeptFormRow.expires_ms) <= now_ms))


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
        await self._store.write(_add_form, form_id, player_id, content, wall_ms() + KEPT_MINUTES * 60_000)
        return form_id

    async def find(self, player_id: str, form_id: str) -> KeptForm | None:
        """A form is for its typist alone. Anyone else can learn only that it was refused for not being theirs."""
        row = await self._store.read(_find_form, form_id, wall_ms()) if _ID.fullmatch(form_id) else None
        if row is None:
            return None
        path, typed, status, code, reason = json.loads(row.content)
        theirs = row.player_id in (player_id, "")
        if not theirs and code != SOMEONE_ELSE:
            return None
        return KeptForm(path=path, typed=typed if theirs else {}, status=status, code=code, reason=_read(reason))

    async def sweep(self) -> None:
        if await self._store.read(_any_expired, wall_ms()):
            await self._store.write(_remove_expired, wall_ms())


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
