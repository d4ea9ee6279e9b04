"""Notices through PostgreSQL's LISTEN/NOTIFY, on two connections and two threads of their own."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import psycopg

from app.core.db.database import Notice, Notices
from app.core.db.errors import cause_of

log = logging.getLogger("watch")

IN_USE_LOCK = 0x5741544349
"""Every listener holds this advisory lock shared, so whoever takes it alone knows that no server is running."""
_CHANNEL = "watch"
_RETRY_SECONDS = 0.5
_MOST_WAITING = 5000


class ListenNotify(Notices):
    def __init__(
        self,
        connect: Callable[[], psycopg.Connection[Any]],
        deliver: Callable[[str, Notice], None],
        reconnected: Callable[[], None],
    ) -> None:
        super().__init__(deliver, reconnected)
        self._connect = connect
        self._packets: SimpleQueue[str | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._listening = threading.Event()
        self._speaker = threading.Thread(target=self._speak, name="watch-notify", daemon=True)

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._speaker.start()
        threading.Thread(target=self._listen, name="watch-listen", daemon=True).start()
        await asyncio.to_thread(self._listening.wait, 3)

    async def stop(self) -> None:
        self._stopping.set()
        self._packets.put(None)
        await asyncio.to_thread(self._speaker.join, 0.3)

    def _send(self, packet: str) -> None:
        if self._packets.qsize() < _MOST_WAITING:
            self._packets.put(packet)

    def _speak(self) -> None:
        packet = self._packets.get()
        while packet is not None:
            connected = False
            try:
                with self._connect() as connection:
                    while packet is not None:
                        connection.execute("SELECT pg_notify(%s, %s)", (_CHANNEL, packet))
                        connected, packet = True, self._packets.get()
            except psycopg.Error:
                # A connection that died while idle is found out by a packet, which goes again at once.
                if not connected and self._stopping.wait(_RETRY_SECONDS):
                    return

    def _listen(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._connect() as connection:
                    connection.execute(f"SELECT pg_advisory_lock_shared({IN_USE_LOCK})")
                    connection.execute(f"LISTEN {_CHANNEL}")
                    self._listening.set()
                    self._on_loop(self._reconnected)  # PostgreSQL keeps nothing for a listener that was away
                    while not self._stopping.is_set():
                        for notification in connection.notifies(timeout=0.5):
                            self._on_loop(self._received, notification.payload)
            except psycopg.Error as error:
                if self._listening.is_set():
                    log.warning("Lost PostgreSQL's notifications, reconnecting: %s", cause_of(error))
                self._listening.clear()
                self._stopping.wait(_RETRY_SECONDS)

    def _on_loop(self, callback: Callable[..., None], *arguments: str) -> None:
        if not self._stopping.is_set():
            with suppress(RuntimeError):  # the loop closed in between
                self._loop.call_soon_threadsafe(callback, *arguments)
