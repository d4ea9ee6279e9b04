"""The threads that read. Each lane has its own, so a queue in one holds up no other."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class ReadLane(Enum):
    CLOCKS = auto()
    """What the server reads unasked to keep time. No request can add to it."""
    MOVES = auto()
    """One match, in order to change it or to announce its change."""
    LOOKUPS = auto()
    """A row by its key, which a move may need first: a token, say."""
    ASKED = auto()
    """All that a visitor merely asks for."""


THREADS = {ReadLane.CLOCKS: 1, ReadLane.MOVES: 2, ReadLane.LOOKUPS: 1, ReadLane.ASKED: 4}


class Readers:
    """Unlike an executor's, these threads do not keep the process from ending while one is stuck."""

    def __init__(self, lane: ReadLane) -> None:
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], object]] | None] = SimpleQueue()
        self._threads = [
            threading.Thread(target=self._serve, name=f"watch-reader-{lane.name.lower()}", daemon=True)
            for _ in range(THREADS[lane])
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)

    def submit(self, read: Callable[[], T]) -> asyncio.Future[T]:
        """It does not run if the future is done, or cancelled, before its turn."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((future, read))
        return future

    def _serve(self) -> None:
        while job := self._jobs.get():
            _run(*job)
            del job  # or an idle thread would keep its last result alive


def _run(future: asyncio.Future[T], read: Callable[[], T]) -> None:
    if future.done():
        return
    result, error = None, None
    try:
        result = read()
    except Exception as raised:
        error = raised
    with suppress(RuntimeError):  # the loop is closed
        future.get_loop().call_soon_threadsafe(settle, future, result, error)


def settle(future: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if future.done():
        return
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)
