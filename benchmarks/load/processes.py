"""Starting servers, each pinned to a core, and reading what they have used."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil

from benchmarks.load.wire import HOST, Failed, Http

ROOT = Path(__file__).resolve().parents[2]
_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, CLIENT_CORE = _CORES[0], _CORES[-1]
DATABASE_CORE, SECOND_SERVER_CORE = _CORES[1:3] if len(_CORES) >= 4 else (CLIENT_CORE, SERVER_CORE)
_WATCH_GAME = (Path(sys.executable).with_name("watch-game"),)
_START_SECONDS = 60
_ANY_BOARD = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    port: int
    start_seconds: float
    """From launching it to its first answer."""

    @property
    def memory(self) -> int:
        """Resident bytes."""
        return self.process.memory_info().rss


def cpu_seconds(process: psutil.Process) -> float:
    """User and system time of all its threads and children, living or ended."""
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder under `TMPDIR`, which must be on a real disk for a commit to cost what it should."""
    with TemporaryDirectory(prefix="watch-benchmark-") as folder:
        yield Path(folder)


@asynccontextmanager
async def serving(
    command: Sequence[str | Path], health: str, settings: Mapping[str, str], core: int = SERVER_CORE
) -> AsyncIterator[Server]:
    """Run `command --port PORT` until the block ends. It imports `app` from this checkout."""
    port, began = free_port(), time.perf_counter()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("WATCH_")}
    with TemporaryFile() as log:
        environment = {**inherited, "PYTHONPATH": str(ROOT), **settings}
        process = psutil.Popen([*command, "--port", str(port)], env=environment, stdout=log, stderr=subprocess.STDOUT)
        try:
            process.cpu_affinity([core])
            while not await _answers(port, health):
                if process.poll() is not None or time.perf_counter() - began > _START_SECONDS:
                    log.seek(0)
                    raise Failed(f"{command[0]} did not start:\n{log.read().decode()}")
                await asyncio.sleep(0.005)
            yield Server(process, port, time.perf_counter() - began)
        finally:
            with suppress(psutil.NoSuchProcess):  # which would hide why it did not start
                process.terminate()
            if psutil.wait_procs([process], timeout=10)[1]:
                process.kill()


async def _answers(port: int, path: str) -> bool:
    with closing(Http(port)) as http, suppress(OSError, EOFError, TimeoutError):
        await asyncio.wait_for(http.get(path), _START_SECONDS)
        return True
    return False


@asynccontextmanager
async def watch(
    database: Path | str, core: int = SERVER_CORE, program: Sequence[str | Path] = _WATCH_GAME, **settings: str
) -> AsyncIterator[Server]:
    """`watch-game serve` on a SQLite file or a URL, with its solver loaded. Only the rate limits are changed."""
    url = f"sqlite:///{database}" if isinstance(database, Path) else database
    command = (*program, "serve")
    async with serving(
        command, "/healthz", {"WATCH_DATABASE_URL": url, "WATCH_RATE_LIMITS": "off", **settings}, core
    ) as server:
        with closing(Http(server.port)) as http:
            await http.get(f"/api/v1/analysis?layout={_ANY_BOARD}")
        yield server


@asynccontextmanager
async def floor(database: Path, grouped: bool = False) -> AsyncIterator[Server]:
    command = (sys.executable, "-m", "benchmarks.load.floor", str(database), *(["--grouped"] if grouped else []))
    async with serving(command, "/healthz", {}) as server:
        yield server
