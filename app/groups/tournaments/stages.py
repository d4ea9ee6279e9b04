"""A tournament's next stage: working it out from the sheet, and storing it."""

from collections.abc import Collection

from sqlmodel import Session

from app.groups.tournaments import progress
from app.groups.tournaments.model.results import Format, Pairing
from app.groups.tournaments.model.stages import Stage
from app.groups.tournaments.pairer import Question, pair
from app.groups.tournaments.progress import Status
from app.groups.tournaments.sheet import Sheet, locked
from app.storage.queries import groups
from app.storage.tables import PairingRow
from app.system import wall_ms

PATIENCE_MS = 10_000
"""How long two who have just met in an arena wait for someone else to finish."""


async def next_stage(sheet: Sheet, without: Collection[str] = ()) -> Stage | None:
    playing = {player for each in sheet.open for player in (each.orange, each.pink or "")}
    ended = {player: each.ended_ms or 0 for each in sheet.pairings for player in (each.orange, each.pink)}
    free = [player for player in sheet.present if player not in playing and player not in without]
    if sheet.row.here_only:
        free = [player for player in free if sheet.entrants[player].here]
    if len(free) < 2:
        return None
    if sheet.format is Format.ARENA:
        free.sort(key=lambda player: ended.get(player, 0))
    past = [
        Pairing(
            stage=each.stage,
            orange=each.orange,
            pink=each.pink,
            result=each.result,
            orange_points=each.orange_points,
            pink_points=each.pink_points,
        )
        for each in sheet.pairings
    ]
    return await pair(
        Question(
            format=sheet.format,
            free=free,
            past=past,
            stages_left=max(0, (_swiss_stages(sheet) or 0) - sheet.row.stage - 1),
            playing=playing,
            patient=wall_ms() - ended.get(free[0], 0) < PATIENCE_MS,
        )
    )


def _swiss_stages(sheet: Sheet) -> int | None:
    return sheet.planned_stages if sheet.format is Format.SWISS else None


def needs_a_warning(sheet: Sheet, stage: Stage) -> bool:
    """Whether two meet again in it, or someone has a second bye that scores."""
    return sheet.format is Format.SWISS and (bool(stage.repeats) or stage.second_bye)


def start_arena(session: Session, tournament_id: str, now_ms: int) -> bool:
    """False if it has started already, or cannot any more. The director pairs whoever is here, now or later."""
    row = locked(session, tournament_id)
    group = groups.find(session, row.group_id)
    if row.status != Status.WAITING or group is None or group.archived:
        return False
    row.status, row.ends_ms, row.due_ms = Status.RUNNING.value, now_ms + (row.minutes or 0) * 60_000, wall_ms()
    progress.changed(session, row)
    return True


def store_stage(session: Session, sheet: Sheet, stage: Stage) -> bool:
    """False if the tournament has changed since the sheet was read."""
    row = locked(session, sheet.row.id)
    if row.seq != sheet.row.seq:
        return False
    row.stage, row.stages, row.status = row.stage + 1, _swiss_stages(sheet), Status.RUNNING.value
    seats: list[tuple[str, str | None]] = [*stage.pairs, *([(stage.bye, None)] if stage.bye else [])]
    session.add_all(
        PairingRow(tournament_id=row.id, stage=row.stage, board=board, orange_id=orange, pink_id=pink)
        for board, (orange, pink) in enumerate(seats, 1)
    )
    progress.changed(session, row)
    return True
