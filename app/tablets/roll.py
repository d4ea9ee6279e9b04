"""A class's names and faces, as its tablets and cards show them."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session

from app.groups.views import label_of, plain_name
from app.players.profiles import PublicProfile
from app.records.folding import fold
from app.rules.names import look_of
from app.tablets import queries
from app.web.board.cells import Say


@dataclass(frozen=True, slots=True, kw_only=True)
class Pupil(PublicProfile):
    number: int

    def label(self, say: Say) -> str:
        return label_of(plain_name(self.name), self.number, say)


def _in_order(name: str | None) -> str:
    """Accents do not count, so Álvaro comes before Ana. Ñ is a letter of its own, after N."""
    return fold(look_of(name or "").replace("ñ", "n~"))


def read_roll(session: Session, group_id: str, player_ids: Collection[str] | None = None) -> dict[str, Pupil]:
    """Those members, or else all the group's pupils, in the order of their names."""
    rows = sorted(queries.named(session, group_id, player_ids), key=lambda row: (_in_order(row.name), row.number))
    return {row.id: Pupil(id=row.id, name=row.name, number=row.number, chosen_face=row.face, bot=False) for row in rows}
