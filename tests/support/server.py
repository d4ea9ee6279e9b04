"""`watch-game serve` as a real process on the loopback interface."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import httpx

from tests.support.forking import Fork
from tests.support.programs import free_port

COMMAND = [sys.executable, "-m", "app.cli"]


def environment(database_url, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("WATCH_")}
    chosen = {"database_url": database_url, "backup_hours": 0, **settings}
    return inherited | {f"WATCH_{name.upper()}": str(value) for name, value in chosen.items()}


def until(condition, seconds=20):
    """Wait for a true value, and return it."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause := min(pause * 1.5, 0.1))
    return value


class Server:
    """Settings are keyword arguments: `public_url=…` sets WATCH_PUBLIC_URL.

    A server with no workers, whose `command` is left alone, is forked from a process that has done the imports.
    Such a server can be given other `constants`, by their dotted names, so that a test need not wait out a real limit.
    """

    def __init__(self, database_url, folder, *arguments, constants=None, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = database_url
        self.log = folder / f"server-{self.port}.log"
        self._serve = ["serve", "--port", str(self.port), *arguments]
        self.command = [*COMMAND, *self._serve]
        self.constants = constants or {}
        self.environment = environment(database_url, **settings)
        self.process = None

    def launch(self):
        if self.command == [*COMMAND, *self._serve] and "--workers" not in self._serve:
            self.process = Fork(self._serve, self.environment, self.log, self.constants)
            return
        assert not self.constants
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )

    def healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with self.client() as client:
                return client.get("/healthz", timeout=5).is_success
        except httpx.TransportError:
            return False

    def start(self):
        self.launch()
        until(self.healthy, 60)
        return self

    def stop(self, seconds=10):
        """Raises `TimeoutExpired` if the server is still running after that long."""
        self.process.terminate()
        self.process.wait(seconds)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()  # a new fork may not lead its group yet
        self.process.wait()

    def client(self):
        """It speaks no TLS, so it need not load the certificates, which takes longer than many requests."""
        return httpx.Client(base_url=self.url, trust_env=False, timeout=20, verify=False)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
