"""How much a site holds, and how much it is used."""

from typing import Any

from sqlalchemy import func, select
from sqlmodel import Session, SQLModel, col

from app.core.db.tables import table_of
from app.groups.tables import GroupRow
from app.matches.tables import MatchRow
from app.players.tables import PlayerRow
from app.tournaments.tables import TournamentRow

_DAY_MS = 86_400_000
_SPANS = {"day": 1, "7 days": 7, "30 days": 30}


def counts(session: Session, now_ms: int) -> dict[str, dict[str, int]]:
    """Under each heading, the whole number and then those of its parts."""
    since = {f"in the last {span}": now_ms - days * _DAY_MS for span, days in _SPANS.items()}
    here, status = ~col(PlayerRow.gone), col(MatchRow.status)
    players: dict[str, Any] = {"": here}
    players |= {f"seen {span}": col(PlayerRow.seen_ms) >= ms for span, ms in since.items()}
    players |= {"blocked": col(PlayerRow.blocked), "being forgotten": col(PlayerRow.erase_ms).is_not(None)}
    matches: dict[str, Any] = {f"made {span}": col(MatchRow.created_us) >= ms * 1000 for span, ms in since.items()}
    matches |= {
        "under way": status == "playing",
        "waiting for an opponent": status == "waiting",
        "blocked": col(MatchRow.blocked),
    }
    return {
        "Players": _count(session, PlayerRow, players),
        "Matches": _count(session, MatchRow, matches),
        "Groups": _count(session, GroupRow, {"archived": col(GroupRow.archived), "blocked": col(GroupRow.blocked)}),
        "Tournaments": _count(session, TournamentRow, {"running": col(TournamentRow.status) == "running"}),
    }


def size_in_bytes(session: Session) -> int:
    connection = session.connection()
    of_sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    query = of_sqlite if connection.dialect.name == "sqlite" else "SELECT pg_database_size(current_database())"
    return int(connection.exec_driver_sql(query).scalar_one())


def _count(session: Session, model: type[SQLModel], parts: dict[str, Any]) -> dict[str, int]:
    columns: dict[str, Any] = {"": func.count()} | {name: func.count().filter(part) for name, part in parts.items()}
    row = session.connection().execute(select(*columns.values()).select_from(table_of(model))).one()
    return dict(zip(columns, row, strict=True))
