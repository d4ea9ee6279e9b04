"""What a seated player does to a match. The model decides, and the writer stores."""

import asyncio

from app.core.db.readers import ReadLane
from app.core.refusals import Conflict
from app.core.system import CHANCE
from app.engine import Engine
from app.matches.model import takebacks
from app.matches.model.decisions import Action, ActionType, Need, acting_seat, decide, decline_invite, settle_time
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.model.second_tries import last_slip
from app.matches.model.state import Status
from app.matches.model.turns import moved_on, require_round, require_to_lay
from app.matches.queries import matches
from app.matches.rated_boards import RatedBoards
from app.matches.seating import Seating
from app.matches.together import Pair
from app.matches.writer import MatchWriter, Pending
from app.players import links
from app.players.player import Player
from app.rules import Layout, Square, phrase, square_name

_ANSWERED_BY_THE_SOLVER = (ActionType.LAYOUT, ActionType.PLAY, ActionType.HINT)
"""Against the computer, whose reply shows a good move just as a hint does."""
_AGREEMENTS = {
    ActionType.OFFER_TAKEBACK: ActionType.ACCEPT_TAKEBACK,
    ActionType.OFFER_REMATCH: ActionType.OFFER_REMATCH,
}


class Actions:
    def __init__(self, writer: MatchWriter, seating: Seating, engine: Engine, rated: RatedBoards) -> None:
        self._writer, self._seating, self._engine, self._rated = writer, seating, engine, rated

    async def act(self, match_id: str, player: Player, action: Action) -> SeatedMatch:
        """Returns the match after the action, once that is safely stored."""
        too_late = False

        async def carry_out(change: Pending) -> None:
            nonlocal too_late
            if action.type is ActionType.DECLINE_INVITE:
                decline_invite(change, player.id)
                return
            seat = change.actor = acting_seat(change.match, player.id, action.seat)
            too_late = settle_time(change)
            need = None if too_late else decide(change, seat, action, player.id)
            asks_solver = action.type in _ANSWERED_BY_THE_SOLVER and change.state.terms.allows_solver
            if asks_solver and not too_late and (position := change.state.round.position):
                await self._rated.refuse(position, ReadLane.MOVES)
            if need is Need.REMATCH:
                await self._seating.add_rematch(change, seat, player.id)
            elif need is Need.SHUTTING_OUT:
                change.also(matches.keep_only_holder, match_id, seat.value, player.id)
                change.also(links.remove_seat_links, match_id, seat.value)
            elif need is Need.HINT and (position := change.state.round.position):
                analysis = await self._engine.analyse(position, urgent=True)
                change.add(EntryKind.HINT, seat, square_name(analysis.best[0]))

        match = await self._writer.change(match_id, carry_out)
        await asyncio.sleep(0)  # the opponent is told before the mover, who knows already
        if too_late and match.state.forfeit:
            raise Conflict("out_of_time", phrase("The deadline passed first, so the match is over."))
        if too_late:
            raise Conflict("out_of_time", phrase("The clock ran out first, so that round is over."))
        return match

    async def try_again(self, match_id: str, player: Player, version: int | None, on_screen: int | None) -> SeatedMatch:
        """Against the computer, take back a lost round as far as the player's last real choice."""
        takeback = Action(ActionType.OFFER_TAKEBACK, version, round=on_screen)

        async def go_back(change: Pending) -> None:
            seat = change.actor = change.match.require_seat(player.id)
            point = takebacks.takeback_point(change.state, seat) if change.state.terms.computer else None
            ended = change.state.rounds[point.round] if point else None
            lost = ended.position if ended and ended.outcome and ended.outcome.winner is not seat else None
            slip = last_slip(lost) if lost else None
            if slip is None or settle_time(change):
                raise moved_on()
            decide(change, seat, takeback, player.id)
            while len(change.state.round.moves) > len(slip.before.moves):
                takebacks.offer(change, seat)

        return await self._writer.change(match_id, go_back)

    async def act_together(self, pair: Pair, action: Action) -> SeatedMatch:
        """Both are at the screen, so what one offers the other has agreed to."""
        match, player = pair.match, pair.player_at(action.seat)
        after = await self.act(match.id, player, action)
        if (agreement := _AGREEMENTS.get(action.type)) and not after.state.rematch:
            other = pair.player_at(match.require_seat(player.id).other)
            after = await self.act(match.id, other, Action(agreement, after.state.version))
        return after

    async def redraft(
        self, match_id: str, player: Player, swap: tuple[Square, Square] | None, on_screen: int | None = None
    ) -> SeatedMatch:
        """Swap two tiles of the draft, or shuffle it."""

        async def carry_out(change: Pending) -> None:
            seat = acting_seat(change.match, player.id)
            require_round(change.state, seat, on_screen)
            require_to_lay(change.state, seat)
            layout = change.match.draft.swapped(*swap) if swap else Layout.shuffled(CHANCE)
            change.add(EntryKind.DRAFT, seat, str(layout))

        return await self._writer.change(match_id, carry_out)

    async def go_on(self, match_id: str, player: Player, rounds_seen: int) -> SeatedMatch:
        """Leave a round's final position for the next round."""

        async def carry_out(change: Pending) -> None:
            seat = change.match.require_seat(player.id)
            if change.state.seen_by(seat) < rounds_seen < len(change.state.rounds):
                change.add(EntryKind.GO_ON, seat, str(rounds_seen))

        return await self._writer.change(match_id, carry_out)

    async def go_on_together(self, pair: Pair, rounds_seen: int) -> SeatedMatch:
        await self.go_on(pair.match.id, pair.partner, rounds_seen)
        return await self.go_on(pair.match.id, pair.player, rounds_seen)

    async def walk_away(self, match_id: str, player: Player, *, unless_begun: bool = False) -> None:
        """Resign a match under way, cancel an invite or decline a challenge, so that no friend waits for ever."""

        async def carry_out(change: Pending) -> None:
            seat = change.actor = change.match.seat_of(player.id)
            if seat and change.state.playing and not unless_begun:
                change.add(EntryKind.RESIGN_MATCH, seat)
            elif seat and change.state.status is Status.WAITING:
                change.add(EntryKind.CANCEL, seat)
            elif change.match.invited == player.id and change.state.status is Status.WAITING:
                decline_invite(change, player.id)

        await self._writer.change(match_id, carry_out)
