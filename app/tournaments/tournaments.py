"""What leaders and members do about a tournament."""

from collections.abc import Sequence
from functools import partial

from sqlmodel import Session

from app.core.db.store import Store
from app.core.refusals import Conflict
from app.core.system import is_id, new_id
from app.groups import access, membership
from app.groups.access import Role
from app.groups.cleanup import Cleanup
from app.groups.presence import GroupPresence
from app.groups.queries import groups
from app.matches.challenges import queries as challenge_queries
from app.matches.game_time import GameTime
from app.matches.model.results import Result
from app.players.device import Device
from app.players.player import Player, is_player_id
from app.review.queries import totals
from app.rules import Malformed, phrase
from app.rules.names import clean_title
from app.tournaments import progress, queries
from app.tournaments.director import Director
from app.tournaments.pairer import SMALL_FIELD
from app.tournaments.pairing.results import Format, Stage
from app.tournaments.plans import Plan
from app.tournaments.progress import By, Closing, Status
from app.tournaments.rulings import Rulings
from app.tournaments.snapshot import TournamentSnapshot, found, locked, read_tournament
from app.tournaments.stages import needs_a_warning, next_stage, start_arena, store_stage
from app.tournaments.tables import EntrantRow, TournamentRow

MOST_UNFINISHED = 10


class Tournaments:
    def __init__(
        self,
        store: Store,
        presence: GroupPresence,
        director: Director,
        rulings: Rulings,
        time: GameTime,
        cleanup: Cleanup,
    ) -> None:
        self._store, self._presence, self._director, self._rulings, self._time = (
            store,
            presence,
            director,
            rulings,
            time,
        )
        self._cleanup = cleanup

    async def read(self, tournament_id: str, viewer: Player | None) -> tuple[TournamentSnapshot, Role | None]:
        def read(session: Session) -> tuple[TournamentSnapshot, Role | None]:
            _, role = access.visible(session, found(session, tournament_id).group_id, viewer)
            return read_tournament(session, tournament_id), role

        return await self._store.read(read)

    async def read_with_matches(
        self, tournament_id: str, viewer: Player | None
    ) -> tuple[TournamentSnapshot, Role | None]:
        """The same, once every open pairing has its match."""
        snapshot, role = await self.read(tournament_id, viewer)
        if snapshot.paused or snapshot.wooden or all(each.match for each in snapshot.open):
            return snapshot, role
        await self._director.advance(tournament_id)
        return await self.read(tournament_id, viewer)

    async def shared(self, group_id: str, tournament_id: str) -> TournamentSnapshot:
        """One reading for all the live pages that show it. The caller has checked that they may see the group."""
        read = partial(self._store.read, read_tournament, tournament_id)
        return await self._presence.shared(group_id, tournament_id, read, changes_with_moves=False)

    async def group_of(self, tournament_id: str) -> str:
        return (await self._store.read(found, tournament_id)).group_id

    def left_ms(self, snapshot: TournamentSnapshot) -> int | None:
        """Of an arena's minutes, while it still pairs."""
        pairing = snapshot.status is Status.RUNNING and snapshot.goes_on
        if not (pairing and snapshot.row.ends_ms and snapshot.row.minutes):
            return None
        return max(0, min(snapshot.row.ends_ms - self._time.peek(), snapshot.row.minutes * 60_000))

    async def repeats_ahead(self, snapshot: TournamentSnapshot) -> Stage | None:
        """The next stage, if it cannot avoid a repeat or a second bye. In a large field it always can."""
        if snapshot.format is not Format.SWISS or not snapshot.between_stages or len(snapshot.present) > SMALL_FIELD:
            return None
        stage = await next_stage(snapshot)
        return stage if stage and needs_a_warning(snapshot, stage) else None

    async def create(self, group_id: str, leader: Player, plan: Plan, player_ids: Sequence[str], once: str = "") -> str:
        """`once` is an id chosen beforehand, so that a form which is sent twice makes one tournament."""
        tournament_id = once if is_id(once) else new_id()

        def write(session: Session) -> None:
            group = access.led(session, group_id, leader)
            if queries.find(session, tournament_id):
                return
            if len(queries.unfinished(session, group_id)) >= MOST_UNFINISHED:
                reason = phrase(
                    "A group can have %(most)s unfinished tournaments. End one first.", most=MOST_UNFINISHED
                )
                raise Conflict("too_many_tournaments", reason)
            row = plan.row(tournament_id, group)
            session.add(row)
            session.flush()
            _enter(session, row, player_ids)

        await self._store.write(write)
        self._presence.tell(group_id)
        return tournament_id

    async def rename(self, tournament_id: str, leader: Player, name: str) -> None:
        title = clean_title(name)

        def write(session: Session) -> str:
            row = locked(session, tournament_id)
            access.led(session, row.group_id, leader)
            row.name = title
            return row.group_id

        self._presence.tell(await self._store.write(write))

    async def may_delete(self, tournament_id: str) -> bool:
        return not await self._store.read(queries.anything_played, tournament_id)

    async def delete(self, tournament_id: str, leader: Player) -> str:
        """With its matches, while nothing has been played. Returns its group's id."""

        def close(session: Session) -> TournamentRow:
            row = locked(session, tournament_id)
            access.led(session, row.group_id, leader)
            if queries.anything_played(session, row.id):
                reason = phrase("Something has been played in this tournament, so it cannot be deleted.")
                raise Conflict("already_played", reason)
            progress.close(session, row, Closing.VOID)
            return row

        row = await self._store.write(close)
        await self._advance(row)
        await self._store.write(_delete, tournament_id)
        self._presence.tell(row.group_id)
        return row.group_id

    async def lobby_matches(self, snapshot: TournamentSnapshot) -> list[str]:
        """Those that entrants are playing, and would be taken from if the next stage began now."""
        if not snapshot.between_stages or snapshot.row.days_per_move:
            return []
        under_way = await self._store.read(groups.open_matches, snapshot.row.group_id)
        in_lobby = (each for each in under_way if each.pink_id and not each.tournament_id)
        return [each.id for each in in_lobby if each.orange_id in snapshot.present or each.pink_id in snapshot.present]

    async def start_stage(
        self,
        tournament_id: str,
        leader: Player,
        number: int | None = None,
        *,
        warned: bool = True,
        without: Sequence[str] = (),
        ending: Sequence[str] = (),
    ) -> None:
        """With a `number`, only that stage is started, so that a second press does nothing.

        Those that it starts `without` miss this stage, and keep their place for the next. `ending` names those
        of `lobby_matches` that are to be stopped.
        """
        asked = number
        while True:
            snapshot = await self._led(tournament_id, leader)
            running = snapshot.status is Status.RUNNING
            if number is not None and number <= max(snapshot.row.stage, running):
                return
            _require_between_stages(snapshot, asked)
            if any(each not in snapshot.entrants for each in without):
                raise _not_entered()
            if snapshot.format is Format.ARENA:
                if len(snapshot.present) < 2:
                    raise _too_few()
                if await self._store.write(start_arena, tournament_id, await self._time.now()):
                    break
                continue
            asked, stage = snapshot.row.stage + 1, await next_stage(snapshot, without)
            if stage is None:
                raise _too_few()
            if needs_a_warning(snapshot, stage) and not warned:
                raise Conflict(
                    "repeats_ahead", phrase("This stage cannot avoid a repeat. Read the warning, and start it again.")
                )
            if await self._store.write(store_stage, snapshot, stage):
                break
        for match_id in await self.lobby_matches(snapshot) if ending else ():
            if match_id in ending:
                await self._cleanup.stop(match_id)
        await self._advance(snapshot.row)

    async def enter(self, tournament_id: str, asker: Device, player_ids: Sequence[str]) -> None:
        """Late or back again, they are paired from the next stage. Members can enter themselves, and leaders anyone."""

        def write(session: Session) -> TournamentRow:
            row = locked(session, tournament_id)
            membership.take_part(session, row.group_id, asker)
            entrant = queries.entrant(session, row.id, asker.player.id)
            if list(player_ids) != [asker.player.id] or (entrant and entrant.withdrawn == By.LEADER):
                access.led(session, row.group_id, asker.player)
            progress.reopen_league(session, row, player_ids)
            _require_unfinished(row.status, row.closing)
            if row.stage == row.stages:
                raise _no_more_stages()
            _enter(session, row, player_ids)
            progress.changed(session, row)
            return row

        await self._advance(await self._store.write(write))

    async def withdraw(self, tournament_id: str, asker: Player, player_ids: Sequence[str]) -> None:
        """They lose a match that is under way, and are not paired again."""

        def write(session: Session) -> TournamentRow:
            row, own = locked(session, tournament_id), list(player_ids) == [asker.id]
            (access.visible if own else access.led)(session, row.group_id, asker)
            for player_id in player_ids:
                if not (is_player_id(player_id) and queries.entrant(session, row.id, player_id)):
                    raise _not_entered()
                if row.status != Status.FINISHED:
                    progress.withdraw(session, row, player_id, By.SELF if own else By.LEADER)
            return row

        self._presence.tell((await self._store.write(write)).group_id)
        await self._director.after_leaving(tournament_id, player_ids)

    async def set_result(
        self,
        tournament_id: str,
        leader: Player,
        stage: int,
        board: int,
        result: Result,
        seen: str | None = None,
        points: tuple[int, int] | None = None,
    ) -> None:
        """It ends a match that is under way, and corrects one that has ended. `seen` is the result that it had."""
        snapshot = await self._led(tournament_id, leader)
        paired = snapshot.pairing(stage, board)
        if seen is not None and (paired.result or "") not in (seen, result):
            raise Conflict("stale", phrase("That match has just got a result. Look again before you change it."))
        if points and not snapshot.wooden:
            raise Malformed("invalid_input", phrase("Only a match on a wooden board takes “points”."))
        if points and points != progress.points_to_fit(points, result):
            raise Malformed("invalid_input", phrase("Those points do not fit that result."))
        if snapshot.wooden:
            await self._rulings.enter(tournament_id, paired, result, points)
        else:
            await self._rulings.rule(tournament_id, paired, result, correcting=True)
        await self._advance(snapshot.row)

    async def end(self, tournament_id: str, leader: Player, *, by_points: bool) -> None:
        def write(session: Session) -> TournamentRow:
            row = locked(session, tournament_id)
            access.led(session, row.group_id, leader)
            progress.close(session, row, Closing.POINTS if by_points else Closing.VOID)
            return row

        await self._advance(await self._store.write(write))

    async def _led(self, tournament_id: str, leader: Player) -> TournamentSnapshot:
        def read(session: Session) -> TournamentSnapshot:
            access.led(session, found(session, tournament_id).group_id, leader, lock=False)
            return read_tournament(session, tournament_id)

        return await self._store.read(read)

    async def _advance(self, row: TournamentRow) -> None:
        self._presence.tell(row.group_id)
        await self._director.advance(row.id)


def _enter(session: Session, row: TournamentRow, player_ids: Sequence[str]) -> None:
    seed = queries.next_seed(session, row.id)
    for number, player_id in enumerate(dict.fromkeys(player_ids)):
        try:
            access.member_of(session, row.group_id, player_id)
        except Conflict as refusal:
            raise Malformed(refusal.code, refusal.reason) from None
        if entrant := queries.entrant(session, row.id, player_id):
            entrant.withdrawn = None
        else:
            session.add(EntrantRow(tournament_id=row.id, player_id=player_id, seed=seed + number))
    if (
        queries.next_seed(session, row.id) > seed
        and len(queries.entrants(session, row)) > access.MOST_MEMBERS + access.MOST_LEADERS
    ):
        raise Conflict("group_full", phrase("This tournament is full."))


def _delete(session: Session, tournament_id: str) -> None:
    played = [each for each in queries.pairings(session, locked(session, tournament_id).id) if each.match_id]
    for each in played:
        totals.drop_if_counted(session.connection(), each.match_id)
    queries.remove(session, tournament_id)
    for one, other in sorted((each.orange_id, each.pink_id) for each in played):
        challenge_queries.find_last_again(session, one, other)


def _not_entered() -> Malformed:
    return Malformed("not_entered", phrase("That player is not in this tournament."))


def _no_more_stages() -> Conflict:
    return Conflict("tournament_over", phrase("This tournament has no more stages."))


def _too_few() -> Conflict:
    return Conflict("too_few_players", phrase("A stage needs at least two players who can be paired."))


def _require_unfinished(status: str, closing: str | None) -> None:
    if status == Status.FINISHED or closing:
        raise _no_more_stages()


def _require_between_stages(snapshot: TournamentSnapshot, asked: int | None) -> None:
    _require_unfinished(snapshot.status, snapshot.row.closing)
    if not snapshot.between_stages or asked not in (None, snapshot.row.stage + 1):
        raise Conflict(
            "stage_open", phrase("The stage is still being played. Wait for its matches, or set their results.")
        )
