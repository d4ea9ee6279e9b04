"""Sharing the processor. Work that someone asked for waits its turn, and those who have had least go first.

Nothing has a price list: each request is charged the processor time that it took, so a new route needs no entry.

A move takes several passes of the event loop, and waits for all else that is in each. So a busy address gets one step
into a pass, and none while a move is under way.
"""

import asyncio
import time
from collections import deque
from contextlib import suppress

from cachetools import LRUCache

from app.core.accounting import LIGHT, SLIGHT, Account, Requester
from app.web.limits import TooMany

SHARE = 0.35
"""The part of a core that all such work together may take while matches are being played. The rest is theirs."""
PLAYING_SECONDS = 30
"""How long after a move matches count as being played."""
SAVED_SECONDS = 2.5
"""How much of an unused share is kept, for a class that all press at once."""
RESERVED_SECONDS = 1.5
"""How much of that is kept from a player whose use is not light."""
OWED_SECONDS = 1
RUNNING = {"player": 2, "address": 8}
WAITING = {"player": 200, "address": 600}
PLACE_SECONDS = 1
"""A request gives up its place among the running after this long, so that a slow link keeps nobody out."""
PATIENCE_SECONDS = 15
BUSY = LIGHT / 10
"""The use over which an address's requests go a step at a time."""
HOLD_SECONDS = 0.01
"""The longest that a step waits for moves, which may never stop coming."""
_QUEUED_MOVE_SECONDS = 0.2
"""A move that has queued for this long stands aside no more."""
_CHECK_SECONDS = 0.01
_ACCOUNTS = 20_000


class _QueueAccount(Account):
    """An address or a player."""

    __slots__ = ("next_move", "next_step", "running", "waiting")

    def __init__(self) -> None:
        super().__init__()
        self.running = self.waiting = 0
        self.next_move, self.next_step = asyncio.Lock(), asyncio.Lock()


class Ticket(Requester):
    """One request's place in the queue. Until it is taken, its work counts against the requester but not the share."""

    __slots__ = ("_scheduler", "place", "taken")
    address: _QueueAccount
    player: _QueueAccount

    def __init__(self, scheduler: "Scheduler", address: _QueueAccount, player: _QueueAccount) -> None:
        super().__init__(address, player)
        self._scheduler, self.taken = scheduler, False
        self.place: asyncio.TimerHandle | None = None

    def charge(self, seconds: float) -> None:
        super().charge(seconds)
        if self.taken:
            self._scheduler.spent += seconds

    async def take(self) -> None:
        await self._scheduler.wait_for(self, PATIENCE_SECONDS)

    async def give_way(self) -> None:
        await super().give_way()
        await self._scheduler.wait_for(self, None)

    async def begin_move(self) -> None:
        """It counts as a move until the ticket ends, or is taken for something else."""
        await self._scheduler.begin_move(self)

    async def before_a_step(self) -> None:
        await self._scheduler.pace(self.address)

    def end(self) -> None:
        self._scheduler.end_move(self)
        if self.place:
            self.place.cancel()
            self.place = None
            self.address.running -= 1
            self.player.running -= 1
            self._scheduler.check_soon()


class Scheduler:
    """Counted in each server process. When it is not `enabled`, work is charged and nothing waits."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._accounts: LRUCache[tuple[str, str], _QueueAccount] = LRUCache(_ACCOUNTS)
        self._players: LRUCache[int, str] = LRUCache(_ACCOUNTS)
        self._queues: dict[_QueueAccount, dict[_QueueAccount, deque[tuple[Ticket, asyncio.Future[None]]]]] = {}
        self._next_check: asyncio.Handle | None = None
        self._saved, self._saved_at, self._moved_at = SAVED_SECONDS, time.monotonic(), -float(PLAYING_SECONDS)
        self.spent = self._settled = self._hold_until = 0.0
        self.moves: set[Ticket] = set()
        """Those that are under way, and did not have to queue."""
        self._no_moves = asyncio.Event()

    def ticket_for(self, address: str, credential: str) -> Ticket:
        """All who show no identity at an address count as one player."""
        player = self._players.get(hash(credential), str(hash(credential))) if credential else address
        return Ticket(self, self._account("address", address), self._account("player", player))

    def learn(self, credential: str, player_id: str) -> None:
        """Looking a credential up is itself work, so a player's devices share an account only once that is done."""
        self._players[hash(credential)] = player_id

    async def begin_move(self, ticket: Ticket) -> None:
        """Moves have no limit. But one that queues behind others from its address lets those that did not go first."""
        if not self._enabled:
            return
        if ticket.address.next_move.locked():
            await self._step_aside(ticket.address.next_move, time.monotonic() + _QUEUED_MOVE_SECONDS)
            return
        await ticket.address.next_move.acquire()
        asyncio.get_running_loop().call_soon(ticket.address.next_move.release)
        self.moves.add(ticket)
        self._hold_until = time.monotonic() + HOLD_SECONDS
        self._no_moves.clear()

    def end_move(self, ticket: Ticket) -> None:
        self.moves.discard(ticket)
        if not self.moves:
            self._no_moves.set()

    async def pace(self, address: _QueueAccount) -> None:
        if self._enabled and address.use >= BUSY:
            await self._step_aside(address.next_step, time.monotonic() + HOLD_SECONDS)

    async def _step_aside(self, turn: asyncio.Lock, latest: float) -> None:
        """One to each pass of the event loop, once the moves under way are made, or have had their time."""
        await turn.acquire()
        try:
            if self.moves and (seconds := min(latest, self._hold_until) - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._no_moves.wait()
        finally:
            asyncio.get_running_loop().call_soon(turn.release)

    def note_move(self) -> None:
        self._moved_at = time.monotonic()

    async def wait_for(self, ticket: Ticket, patience: float | None) -> None:
        if not self._enabled:
            return
        ticket.end()
        address, player = ticket.address, ticket.player
        if not player.waiting and self._may_start(address, player, self._left()):
            self._start(ticket)
            return
        if patience and (player.waiting >= WAITING["player"] or address.waiting >= WAITING["address"]):
            await asyncio.sleep(1)  # a refusal at once would only bring the next request
            raise TooMany("rate_limited", PATIENCE_SECONDS)
        entry = (ticket, asyncio.get_running_loop().create_future())
        queue = self._queues.setdefault(address, {}).setdefault(player, deque())
        queue.append(entry)
        address.waiting += 1
        player.waiting += 1
        self.check_soon()
        try:
            async with asyncio.timeout(patience):
                await entry[1]
        except TimeoutError:
            raise TooMany("rate_limited", PATIENCE_SECONDS) from None
        finally:
            with suppress(ValueError):
                queue.remove(entry)
                self._note_dequeued(address, player)

    def check_soon(self) -> None:
        if self._queues:
            if self._next_check:
                self._next_check.cancel()
            self._next_check = asyncio.get_running_loop().call_soon(self._serve_one)

    def _serve_one(self) -> None:
        """One to each pass of the event loop, so that a move gets in between any two."""
        left, self._next_check = self._left(), None
        for address in sorted(self._queues, key=lambda each: each.use):
            if ready := [player for player in self._queues[address] if self._may_start(address, player, left)]:
                player = min(ready, key=lambda each: each.use)
                ticket, admitted = self._queues[address][player].popleft()
                self._note_dequeued(address, player)
                if not admitted.done():
                    self._start(ticket)
                    admitted.set_result(None)
                self.check_soon()
                return
        if self._queues:
            self._next_check = asyncio.get_running_loop().call_later(_CHECK_SECONDS, self._serve_one)

    def _may_start(self, address: _QueueAccount, player: _QueueAccount, left: float) -> bool:
        if player.running >= RUNNING["player"] or address.running >= RUNNING["address"]:
            return False
        return left > RESERVED_SECONDS or address.use < SLIGHT or (left > 0 and player.use < LIGHT)

    def _start(self, ticket: Ticket) -> None:
        ticket.taken, ticket.place = True, asyncio.get_running_loop().call_later(PLACE_SECONDS, ticket.end)
        ticket.address.running += 1
        ticket.player.running += 1

    def _note_dequeued(self, address: _QueueAccount, player: _QueueAccount) -> None:
        address.waiting -= 1
        player.waiting -= 1
        if not self._queues[address][player]:
            del self._queues[address][player]
        if not self._queues[address]:
            del self._queues[address]

    def _left(self) -> float:
        """The seconds of the share that are not yet spent."""
        now, spent = time.monotonic(), self.spent
        left = self._saved + (now - self._saved_at) * SHARE - (spent - self._settled)
        playing = now - self._moved_at < PLAYING_SECONDS
        self._saved = max(-OWED_SECONDS, min(SAVED_SECONDS, left)) if playing else SAVED_SECONDS
        self._saved_at, self._settled = now, spent
        return self._saved

    def _account(self, kind: str, name: str) -> _QueueAccount:
        account = self._accounts.get((kind, name))
        if account is None:
            account = self._accounts[kind, name] = _QueueAccount()
        return account
