"""Deciding a pairing off the board. The decision goes in its match's log, and is counted from there."""

from sqlmodel import Session

from app.core.db.store import Store
from app.groups.ratings import ledger
from app.matches.model.log import EntryKind, Forfeit
from app.matches.model.results import Result
from app.matches.model.state import Ruling
from app.matches.queries import matches
from app.matches.writer import Decide, MatchWriter, Pending
from app.rules import Seat
from app.tournaments import progress, queries
from app.tournaments.progress import By
from app.tournaments.snapshot import Paired, locked
from app.tournaments.tables import PairingRow


class Rulings:
    def __init__(self, store: Store, writer: MatchWriter) -> None:
        self._store, self._writer = store, writer

    async def rule(self, tournament_id: str, paired: Paired, result: Result, *, correcting: bool = False) -> None:
        """A pairing that has a result by now keeps it, unless `correcting`."""

        async def decide(change: Pending) -> None:
            state = change.state
            if state.playing and result is Result.VOID:
                change.add(EntryKind.STOP)
            elif state.playing or (correcting and {state.result, paired.result or result} != {result}):
                change.add(EntryKind.RULING, data=result.value)

        await self._decide(tournament_id, paired, result, decide, correcting=correcting)

    async def enter(self, tournament_id: str, paired: Paired, result: Result, points: tuple[int, int] | None) -> None:
        """What happened on a wooden board. Without `points`, those that it had are kept."""

        def write(session: Session) -> None:
            locked(session, tournament_id)
            pairing = queries.pairing(session, tournament_id, paired.stage, paired.board)
            assert pairing
            had = progress.points_to_fit((pairing.orange_points, pairing.pink_points), result)
            pairing.orange_points, pairing.pink_points = points or had
            pairing.ruled = False
            progress.decide(session, pairing, result)

        await self._store.write(write)

    async def walk_over(self, tournament_id: str, paired: Paired, result: Result, by: By) -> None:
        """Its loser has left, or both have. To leave by choice a match that both are playing is to resign it."""
        loser = Seat(result).other if result.has_a_winner else None

        async def decide(change: Pending) -> None:
            if not change.state.playing:
                return
            change.actor = loser if by is By.SELF else None
            if loser and by is By.SELF and change.state.both_moved:
                change.add(EntryKind.RESIGN_MATCH, loser)
            else:
                change.add(EntryKind.WALKOVER, loser, Forfeit.LEADER.value if by is By.LEADER else None)

        await self._decide(tournament_id, paired, result, decide, walkover=True)

    async def undo_walkover(self, tournament_id: str, paired: Paired) -> None:
        """Its winner has left too. Unless they had moved, it counts for nobody."""

        async def decide(change: Pending) -> None:
            state = change.state
            if state.ruling in (None, Ruling.WALKOVER) and state.winner and state.winner not in state.movers:
                change.add(EntryKind.WALKOVER, None, state.forfeit and state.forfeit.value)

        await self._decide(tournament_id, paired, Result.VOID, decide, correcting=True, walkover=True)

    async def copy_to_match(self, paired: Paired) -> None:
        """Put a pairing's result in the log of a match that still has another."""

        async def decide(change: Pending) -> None:
            if paired.result and change.state.result is paired.match_result:  # or it has just been corrected again
                change.add(EntryKind.RULING, data=paired.result.value)

        if paired.match:
            await self._writer.change(paired.match, decide)

    async def _decide(
        self,
        tournament_id: str,
        paired: Paired,
        result: Result,
        in_the_match: Decide,
        *,
        correcting: bool = False,
        walkover: bool = False,
    ) -> None:
        def write(session: Session) -> str | None:
            """Returns its match, or decides it here if it has none that can be opened."""
            locked(session, tournament_id)
            pairing = queries.pairing(session, tournament_id, paired.stage, paired.board)
            assert pairing
            match = matches.find(session, pairing.match_id) if pairing.match_id else None
            if match and not match.blocked:
                return match.id
            if pairing.result is None or (correcting and progress.result_of(pairing.result) != result):
                _decide_without_a_match(session, pairing, result, walkover)
            if correcting and pairing.rated_as:
                ledger.correct(session, pairing.rated_as, result)
            return None

        if match_id := await self._store.write(write):
            await self._writer.change(match_id, in_the_match)


def _decide_without_a_match(session: Session, pairing: PairingRow, result: Result, walkover: bool) -> None:
    pairing.orange_points, pairing.pink_points = progress.points_to_fit(
        (pairing.orange_points, pairing.pink_points), result
    )
    pairing.ruled = True
    progress.decide(session, pairing, result, walkover=walkover)
