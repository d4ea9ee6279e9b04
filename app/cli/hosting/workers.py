"""Several server processes on one socket."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead
from uvicorn.config import STARTUP_FAILURE, Config
from uvicorn.supervisors import Multiprocess

from app.web.http.monitoring import SHARED_METRICS


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        before = {process.pid for process in self.processes}
        for process in self.processes:
            process.child_conn.close()  # while we hold its end, pinging a dying worker waits out the whole timeout
        super().keep_subprocess_alive()
        if SHARED_METRICS in os.environ:
            for pid in before - {process.pid for process in self.processes}:
                mark_process_dead(pid)  # type: ignore[no-untyped-call]


def supervise(config: Config, listener: socket.socket, metrics: bool) -> None:
    """Run the workers, and replace any that dies, until told to stop."""
    with ExitStack() as stack:
        if metrics:
            os.environ[SHARED_METRICS] = stack.enter_context(TemporaryDirectory(prefix="watch-metrics-"))
        supervisor = _Supervisor(config, sockets=[listener])
        supervisor.run()
    if any(process.exitcode == STARTUP_FAILURE for process in supervisor.processes):
        sys.exit(STARTUP_FAILURE)


def stop_with_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next server."""

    def follow(supervisor: multiprocessing.process.BaseProcess) -> None:
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)

    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=follow, args=[supervisor], name="watch-supervisor", daemon=True).start()
