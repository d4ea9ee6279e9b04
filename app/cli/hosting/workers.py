"""Several server processes on one socket.

Each has a pipe to the supervisor, down which it says that it is alive. It stops when the pipe closes, so it cannot
outlive a killed supervisor and keep the port from the next server.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from typing import TypeAlias

import uvicorn
from prometheus_client.multiprocess import mark_process_dead

from app.web.monitoring import SHARED_METRICS

log = logging.getLogger("watch")

Serve: TypeAlias = Callable[[Callable[[uvicorn.Server], None]], None]
"""Runs a server, which it first shows to its argument. It must be picklable."""

_PULSE_SECONDS = 0.25
_HUNG_SECONDS = 30
_BLOCKING_SECONDS = 2.5
"""How long one may be silent while nobody can write."""
_STOP_SECONDS = 5
_FAILED_TO_START = 3


class _Worker:
    def __init__(self, serve: Serve) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(serve, theirs))
        self.process.start()
        theirs.close()
        self.started = False
        self._heard = time.monotonic()

    def silence(self) -> float:
        with suppress(EOFError, OSError):
            while self.pipe.poll():
                self.started, self._heard = self.pipe.recv(), time.monotonic()
        return time.monotonic() - self._heard

    def hung(self, writes_are_blocked: Callable[[], bool]) -> bool:
        if self.silence() > _BLOCKING_SECONDS and self.started and writes_are_blocked():
            return self.silence() > _BLOCKING_SECONDS
        return self.silence() > (_HUNG_SECONDS if self.started else 4 * _HUNG_SECONDS)

    def end(self, within: float = 0) -> None:
        self.pipe.close()
        self.process.join(max(0, within))
        self.process.kill()
        self.process.join()
        if SHARED_METRICS in os.environ:
            mark_process_dead(self.process.pid)  # type: ignore[no-untyped-call]


def supervise(serve: Serve, count: int, metrics: bool, writes_are_blocked: Callable[[], bool]) -> None:
    """Run the workers, and replace any that dies or hangs, until told to stop."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    with ExitStack() as stack:
        if metrics:
            os.environ[SHARED_METRICS] = stack.enter_context(TemporaryDirectory(prefix="watch-metrics-"))
        workers: list[_Worker] = []
        stack.callback(_stop, workers)
        while not signals:
            workers.extend(_Worker(serve) for _ in range(count - len(workers)))
            time.sleep(_PULSE_SECONDS)
            for worker in list(workers):
                status = worker.process.exitcode
                if signals or (status is None and not worker.hung(writes_are_blocked)):
                    continue
                worker.silence()
                if status is not None and status > 0 and not worker.started:  # and so would the next
                    log.error("A worker could not start.")
                    sys.exit(_FAILED_TO_START)
                log.warning(
                    "Replacing worker %s, which has %s.", worker.process.pid, "hung" if status is None else "ended"
                )
                worker.end()
                workers.remove(worker)


def _stop(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.pipe.close()
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in workers:
        worker.end(deadline - time.monotonic())


def _work(serve: Serve, pipe: Connection) -> None:
    def pulse(server: uvicorn.Server) -> None:
        with suppress(OSError):
            while not pipe.poll(_PULSE_SECONDS):
                pipe.send(server.started)
        signal.raise_signal(signal.SIGTERM)

    serve(lambda server: threading.Thread(target=pulse, args=[server], name="watch-pulse", daemon=True).start())
