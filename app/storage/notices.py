"""Short notices between the server processes that share a database.

Delivery is best effort. A notice only says "look again", so whatever depends on one also checks from time to time.
"""

import asyncio
import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeAlias

Notice: TypeAlias = list[Any]

PACKET_BYTES = 7000  # PostgreSQL's limit is 7,999


class Notices(ABC):
    """Batches what one turn of the event loop publishes. Subclasses carry the packets."""

    def __init__(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> None:
        self.server_id = secrets.token_hex(4)
        self._deliver = deliver
        self._reconnected = reconnected
        self._outbox: list[str] = []

    @abstractmethod
    async def start(self) -> None: ...

    @abstractmethod
    async def stop(self) -> None: ...

    @abstractmethod
    def _send(self, packet: str) -> None: ...

    @property
    def alone(self) -> bool:
        """Whether it is known that no other server is listening."""
        return False

    def publish(self, *notice: object) -> None:
        if self.alone:
            return
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outbox.append(json.dumps(notice, separators=(",", ":")))

    def _flush(self) -> None:
        lines, self._outbox = self._outbox, []
        packet = self.server_id
        for line in lines:
            if len(packet) + len(line) > PACKET_BYTES:
                self._send(packet)
                packet = self.server_id
            packet += "\n" + line
        self._send(packet)

    def _received(self, packet: str) -> None:
        sender, *lines = packet.split("\n")
        if sender != self.server_id:
            for line in lines:
                self._deliver(sender, json.loads(line))
