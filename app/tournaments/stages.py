"""A tournament's next stage: working it out from a snapshot, and storing it."""

from collections.abc import Collection

from sqlmodel import Session

from app.core.system import wall_ms
from app.groups.queries import groups
from app.tournaments import progress
from app.tournaments.pairer import PairingJob, pair
from app.tournaments.pairing.results import Format, Pairing, Stage
from app.tournaments.progress import Status
from app.tournaments.snapshot import TournamentSnapshot, locked
from app.tournaments.tables import PairingRow

PATIENCE_MS = 10_000
"""How long two who have just met in an arena wait for someone else to finish."""


async def next_stage(snapshot: TournamentSnapshot, without: Collection[str] = ()) -> Stage | None:
    playing = {player for each in snapshot.open for player in (each.orange, each.pink or "")}
    ended = {player: each.ended_ms or 0 for each in snapshot.pairings for player in (each.orange, each.pink)}
    free = [player for player in snapshot.present if player not in playing and player not in without]
    if snapshot.row.here_only:
        free = [player for player in free if snapshot.entrants[player].here]
    if len(free) < 2:
        return None
    if snapshot.format is Format.ARENA:
        free.sort(key=lambda player: ended.get(player, 0))
    past = [  # not `Paired`, for which a child process would import the database's modules
        Pairing(
            stage=each.stage,
            orange=each.orange,
            pink=each.pink,
            result=each.result,
            orange_points=each.orange_points,
            pink_points=each.pink_points,
        )
        for each in snapshot.pairings
    ]
    return await pair(
        PairingJob(
            format=snapshot.format,
            free=free,
            past=past,
            stages_left=max(0, (_swiss_stages(snapshot) or 0) - snapshot.row.stage - 1),
            playing=playing,
            patient=wall_ms() - ended.get(free[0], 0) < PATIENCE_MS,
        )
    )


def _swiss_stages(snapshot: TournamentSnapshot) -> int | None:
    return snapshot.planned_stages if snapshot.format is Format.SWISS else None


def needs_a_warning(snapshot: TournamentSnapshot, stage: Stage) -> bool:
    """Whether two meet again in it, or someone has a second bye that scores."""
    return snapshot.format is Format.SWISS and (bool(stage.repeats) or stage.second_bye)


def start_arena(session: Session, tournament_id: str, now_ms: int) -> bool:
    """False if it has started already, or cannot any more. The director pairs whoever is here, now or later."""
    row = locked(session, tournament_id)
    group = groups.find(session, row.group_id)
    if row.status != Status.WAITING or group is None or group.archived:
        return False
    row.status, row.ends_ms, row.due_ms = Status.RUNNING.value, now_ms + (row.minutes or 0) * 60_000, wall_ms()
    progress.changed(session, row)
    return True


def store_stage(session: Session, snapshot: TournamentSnapshot, stage: Stage) -> bool:
    """False if the tournament has changed since the snapshot was read."""
    row = locked(session, snapshot.row.id)
    if row.seq != snapshot.row.seq:
        return False
    row.stage, row.stages, row.status = row.stage + 1, _swiss_stages(snapshot), Status.RUNNING.value
    seats: list[tuple[str, str | None]] = [*stage.pairs, *([(stage.bye, None)] if stage.bye else [])]
    session.add_all(
        PairingRow(tournament_id=row.id, stage=row.stage, board=board, orange_id=orange, pink_id=pink)
        for board, (orange, pink) in enumerate(seats, 1)
    )
    progress.changed(session, row)
    return True
