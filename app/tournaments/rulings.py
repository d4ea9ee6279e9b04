"""Deciding a pairing off the board: before its match exists, while it is played, or after it has ended."""

from sqlmodel import Session

from app.core.db.store import Store
from app.groups.ratings import ledger
from app.matches.model.log import Forfeit, Kind
from app.matches.queries import matches
from app.matches.tables import MatchRow
from app.matches.writer import MatchWriter, Pending
from app.rules import Seat
from app.tournaments import progress, queries
from app.tournaments.pairing.results import Result
from app.tournaments.snapshot import Paired, locked

_LOSERS = {Result.ORANGE: Seat.PINK, Result.PINK: Seat.ORANGE}


class Rulings:
    def __init__(self, store: Store, writer: MatchWriter) -> None:
        self._store, self._writer = store, writer

    async def rule(
        self, tournament_id: str, paired: Paired, result: Result, *, correcting: bool = False, resigning: bool = False
    ) -> None:
        """A pairing that has a result by now keeps it, unless `correcting`. With `resigning`, the loser chose it."""

        def write(session: Session) -> str | None:
            """Or else returns the match that must be ended."""
            locked(session, tournament_id)
            pairing = queries.pairing(session, tournament_id, paired.stage, paired.board)
            assert pairing
            if pairing.match_id and pairing.result is None:
                return pairing.match_id
            if pairing.result is None or (correcting and pairing.result != result):
                pairing.ruled = True
                progress.decide(session, pairing, result)
                if pairing.match_id and (match := matches.find(session, pairing.match_id)):
                    pairing.orange_points, pairing.pink_points = _points(match, result)
                    ledger.correct(session, pairing.match_id, result)
            return None

        async def end(change: Pending) -> None:
            loser = _LOSERS.get(result)
            if not change.state.playing:
                return
            if loser and resigning:
                change.actor = loser
                change.add(Kind.RESIGN_MATCH, loser)
                return
            change.add(*((Kind.FORFEIT, loser, Forfeit.LEADER.value) if loser else (Kind.STOP,)))
            change.also(_mark, tournament_id, paired, result)

        if match_id := await self._store.write(write):
            await self._writer.change(match_id, end)
            if correcting:  # it may have ended by itself in between
                await self._store.write(write)


def _points(match: MatchRow, result: Result) -> tuple[int, int]:
    """Points break ties, so those of a corrected match must not say the opposite of its result."""
    played = (match.orange_total, match.pink_total)
    if result == match.winner or result is Result.VOID:
        return played
    fewer, more = sorted(played)
    return {Result.ORANGE: (more, fewer), Result.PINK: (fewer, more)}.get(result, (fewer, fewer))


def _mark(session: Session, tournament_id: str, paired: Paired, result: Result) -> None:
    """The referee counts it later in the same commit."""
    locked(session, tournament_id)
    pairing = queries.pairing(session, tournament_id, paired.stage, paired.board)
    assert pairing
    pairing.result, pairing.ruled = result.value, True
