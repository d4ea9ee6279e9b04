"""Which connections a worker keeps: each takes an open file, and there are only so many.

A connection is *waiting* while the next move is its client's: to begin a request, or to finish one. Those are closed
when their time is up, and sooner, the longest waiting first, when a newcomer needs the room.
"""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from app.cli.hosting.proxies import Proxies
from app.web.limits import network_of

PER_ADDRESS = 1500
"""A class of thirty, at six connections a browser, beside all the streams that one address may have open."""
_SPARE_FILES = 512
"""For the database, pushes and uploads."""
_STUCK_SECONDS = 30


@dataclass(slots=True)
class _Address:
    name: str
    connections: int = 0
    waiting: OrderedDict["Guest", None] = field(default_factory=OrderedDict)


@dataclass(slots=True, eq=False)
class Guest:
    transport: asyncio.Transport
    address: _Address
    is_proxy: bool
    due: float = 0
    unsent: int = 0


class Door:
    def __init__(self, files: int, proxies: Proxies, limit_addresses: bool = True) -> None:
        self._room = files - min(_SPARE_FILES, files // 4)
        self._per_address = min(PER_ADDRESS, self._room * 3 // 4) if limit_addresses else self._room
        self._proxies = proxies
        self._guests: dict[asyncio.BaseTransport, Guest] = {}
        self._addresses: dict[str, _Address] = {}
        self._waiting: OrderedDict[Guest, None] = OrderedDict()
        self._sweeps = 0
        self._sweeping = False

    def admit(self, transport: asyncio.Transport, host: str) -> Guest:
        """If no room can be made, the connection is closed."""
        name = network_of(host)
        address = self._addresses.setdefault(name, _Address(name))
        guest = self._guests[transport] = Guest(transport, address, host in self._proxies)
        address.connections += 1
        if address.connections > self._per_address and not guest.is_proxy:
            self._turn_out(next(iter(address.waiting), guest))
        elif len(self._guests) > self._room:
            self._turn_out(next(iter(self._waiting), None) or self._of_the_greediest(guest))
        if not self._sweeping:
            self._sweep_soon()
        return guest

    def wait_for(self, guest: Guest, seconds: float) -> None:
        if guest.transport in self._guests:
            guest.due = time.monotonic() + seconds
            for queue in (self._waiting, guest.address.waiting):
                queue[guest] = None
                queue.move_to_end(guest)

    def stop_waiting_for(self, guest: Guest) -> None:
        self._waiting.pop(guest, None)
        guest.address.waiting.pop(guest, None)

    def leave(self, transport: asyncio.BaseTransport) -> None:
        if guest := self._guests.pop(transport, None):
            self.stop_waiting_for(guest)
            guest.address.connections -= 1
            if not guest.address.connections:
                del self._addresses[guest.address.name]

    def _of_the_greediest(self, newcomer: Guest) -> Guest:
        """All are busy. The address that has most gives up its latest, unless the newcomer's has nearly as many."""
        others = (guest for guest in reversed(self._guests.values()) if not guest.is_proxy)
        greediest = max(others, key=lambda guest: guest.address.connections, default=newcomer)
        own = 0 if newcomer.is_proxy else newcomer.address.connections
        return greediest if greediest.address.connections > 2 * own else newcomer

    def _turn_out(self, guest: Guest) -> None:
        self.leave(guest.transport)
        guest.transport.abort()

    def _sweep_soon(self) -> None:
        self._sweeping = bool(self._guests)
        if self._sweeping:
            asyncio.get_running_loop().call_later(1, self._sweep, time.monotonic() + 1)

    def _sweep(self, meant_for: float) -> None:
        """It judges by when it should have run: what came while this process stood still has not been read yet."""
        for guest in [guest for guest in self._waiting if guest.due < meant_for]:
            transport = guest.transport
            if not transport.is_closing() and transport.is_reading():  # or else the delay is ours
                transport.close()
        self._sweeps += 1
        if not self._sweeps % _STUCK_SECONDS:  # a close would wait for ever on a client that takes nothing
            for guest in list(self._guests.values()):
                before, guest.unsent = guest.unsent, guest.transport.get_write_buffer_size()
                if 0 < before == guest.unsent:
                    self._turn_out(guest)
        self._sweep_soon()
