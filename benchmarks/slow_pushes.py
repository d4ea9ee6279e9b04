"""A move's latency when every move owes a push to a service that takes ten seconds, beside no subscriptions.

Run `python -m benchmarks.slow_pushes`.
"""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from statistics import median

from app.inbox.push.encryption import new_server_key
from benchmarks.load import report
from benchmarks.load.driver import Run, interleaved, paced
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import AbsentSeat, Pair, at_watch
from benchmarks.load.wire import JSON, Failed, Http

_ANSWER_SECONDS = 10


@asynccontextmanager
async def slow_service(received: list[bytes]) -> AsyncIterator[str]:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A run ends with answers still owed, and Python 3.11 logs each handler that ends cancelled.
        with closing(writer), suppress(asyncio.CancelledError):
            received.append(await reader.read(65_536))
            await asyncio.sleep(_ANSWER_SECONDS)
            writer.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")

    with closing(await asyncio.start_server(answer, "127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def run(folder: Path, moves: int, subscribed: bool) -> Run:
    """On a new server, so that no run inherits another's outbox."""
    received: list[bytes] = []
    keys = {"p256dh": new_server_key()[1], "auth": secrets.token_urlsafe(16)}
    async with (
        slow_service(received) as origin,
        watch(folder / f"{secrets.token_hex(4)}.db", WATCH_PUSH_ORIGINS=origin) as server,
    ):

        async def open_pair() -> Pair:
            pair = await at_watch(AbsentSeat, server.port)()
            for seat in pair.seats if subscribed else ():
                assert isinstance(seat, AbsentSeat)
                content = json.dumps({"endpoint": f"{origin}/{secrets.token_hex(8)}", "keys": keys})
                with closing(Http(server.port)) as http:
                    await http.send("PUT", "/api/v1/me/push", {**JSON, **seat.as_program}, content)
                    await http.accepted()
            return pair

        timed = await paced(open_pair, moves)
    if bool(received) != subscribed:
        raise Failed(f"The push service got {len(received)} pushes.")
    return timed


async def measure(quick: bool) -> list[Figure]:
    with scratch() as folder:
        cases = {name: partial(run, folder, 4 if quick else 24, name == "slow") for name in ("none", "slow")}
        runs = await interleaved(cases, 1 if quick else 3)
    none, slow = (median(each.median_ms for each in runs[name]) for name in cases)
    return [
        Figure("A move with a push service that takes 10 s, median", slow, none, "no subscriptions", "ms", at_most=1.2)
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
