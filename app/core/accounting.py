"""Whose work a task is doing, and what that has cost in processor time, on whichever thread."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

MEMORY_SECONDS = 10
LIGHT = 0.1
"""The use under which nobody is taken for a flood: one second of work in about ten."""
SLIGHT = LIGHT / 2
"""The use under which an address waits neither for the share nor for the solver's rest."""


class Account:
    """Threads charge it without a lock. A charge that is lost in a race is too small to matter."""

    __slots__ = "_latest"

    def __init__(self) -> None:
        self._latest = (0.0, time.monotonic())

    @property
    def use(self) -> float:
        """The part of one core that it has taken lately."""
        use, at = self._latest
        return use * math.exp((at - time.monotonic()) / MEMORY_SECONDS)

    def charge(self, seconds: float) -> None:
        self._latest = (self.use + seconds / MEMORY_SECONDS, time.monotonic())


class Requester:
    """A player at an address. A task that a request starts has the request's requester."""

    __slots__ = ("address", "player")

    def __init__(self, address: Account, player: Account) -> None:
        self.address, self.player = address, player

    def charge(self, seconds: float) -> None:
        self.address.charge(seconds)
        self.player.charge(seconds)

    async def give_way(self) -> None:
        await asyncio.sleep(0)

    async def before_a_step(self) -> None:
        """`Metered` waits for this whenever its coroutine is ready to go on."""


_THE_SERVER = Requester(Account(), Account())
REQUESTER: ContextVar[Requester] = ContextVar("requester", default=_THE_SERVER)


async def give_way() -> None:
    """Long work calls this between its parts, holding no lock."""
    await REQUESTER.get().give_way()


def metered(work: Callable[P, T]) -> Callable[P, T]:
    """The same work, charged to the present requester on whichever thread it runs."""
    requester = REQUESTER.get()

    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        began = time.thread_time()
        try:
            return work(*args, **kwargs)
        finally:
            requester.charge(time.thread_time() - began)

    return run


class MeteredThreads(ThreadPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(metered(fn), *args, **kwargs)


class Metered(Generic[T]):
    """Awaits a coroutine, and charges each of its steps on the event loop to the present requester, who paces them."""

    def __init__(self, coroutine: Coroutine[Any, Any, T]) -> None:
        self._requester = REQUESTER.get()
        self._send, self._throw = metered(coroutine.send), metered(coroutine.throw)

    def __await__(self) -> Generator[Any, None, T]:
        try:
            awaited = self._send(None)
            while True:
                try:
                    yield awaited
                    yield from self._requester.before_a_step().__await__()
                except BaseException as thrown:
                    awaited = self._throw(thrown)
                else:
                    awaited = self._send(None)
        except StopIteration as end:
            result: T = end.value
            return result
