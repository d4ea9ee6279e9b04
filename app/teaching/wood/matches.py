"""Storing a match that two members played on wood, as one of their group's."""

from datetime import date

from sqlmodel import Session, col, select

from app.core.db.store import Store
from app.core.refusals import Conflict
from app.groups import access
from app.matches.model.log import EntryKind
from app.matches.model.terms import Opponent, Terms
from app.matches.seating import Seating, Sitter
from app.matches.tables import MatchRow
from app.matches.watching import Watching
from app.matches.writer import MatchWriter
from app.players.player import Player
from app.rules import Match, Seat, phrase, square_name
from app.teaching.wood.queries import not_tapped_in

_COMPARED = 5


def require_two(orange: str, pink: str) -> None:
    if orange == pink:
        raise Conflict("same_player", phrase("One player cannot sit on both sides. Choose someone else for one."))


def _tournament_of(session: Session, group_id: str, players: set[str], winner: str | None) -> str | None:
    """The latest wooden one that paired these two, unless it has their match already, or another result."""
    for meeting in not_tapped_in(session, group_id):
        if meeting.players == players and (meeting.winner == winner or not meeting.decided):
            return meeting.tournament_id
    return None


class WoodenMatches:
    def __init__(self, store: Store, seating: Seating, writer: MatchWriter, watching: Watching) -> None:
        self._store, self._seating, self._writer, self._watching = store, seating, writer, watching

    async def save(self, group_id: str, leader: Player, orange: str, pink: str, played: Match, today: date) -> str:
        """Returns its id. One that has just been saved is not saved again."""

        def latest(session: Session) -> dict[str, int]:
            access.led(session, group_id, leader, lock=False)
            require_two(orange, pink)
            for each in (orange, pink):
                access.member_of(session, group_id, each)
            theirs = select(MatchRow.id, MatchRow.seq).filter_by(group_id=group_id, orange_id=orange, pink_id=pink)
            return dict(session.exec(theirs.order_by(col(MatchRow.created_us).desc()).limit(_COMPARED)).all())

        for match in await self._watching.as_of(await self._store.read(latest)):
            if match.state.progress == played:
                return match.id
        winner = {Seat.ORANGE: orange, Seat.PINK: pink, None: None}[played.winner]
        terms = Terms(
            rounds=played.length,
            setup=played.setup,
            opponent=Opponent.FRIEND,
            starter=Seat.ORANGE,
            group=group_id,
            tournament=await self._store.read(_tournament_of, group_id, {orange, pink}, winner),
        )
        change = await self._seating.between(Sitter(Player(orange)), Sitter(Player(pink)), terms, today)
        for round_ in played.rounds:
            change.add(EntryKind.LAYOUT, round_.setter, str(round_.layout))
            for ply, square in enumerate(round_.moves):
                change.add(EntryKind.PLAY, round_.seat_at(ply), square_name(square))
        return (await self._writer.commit(change)).id
