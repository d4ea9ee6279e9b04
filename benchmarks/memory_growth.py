"""The server's memory after 100,000 moves, beside that after 10,000, with its caches full.

Run `python -m benchmarks.memory_growth`.
"""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle
from random import Random

from app.matches.cache import CACHED_MATCHES
from app.players.tokens import CACHED_TOKENS
from app.rules import Layout
from benchmarks.load import report
from benchmarks.load.archive import Stored, archives
from benchmarks.load.driver import MATCHES, flat_out
from benchmarks.load.games import MOVES
from benchmarks.load.processes import Server, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, PageSeat, as_browser, at_watch
from benchmarks.load.wire import Http

_VISITORS = 8
_TO_FILL = max(CACHED_MATCHES, CACHED_TOKENS * 2 // 3)
"""Matches to visit. Each brings a new host, and usually a new guest."""
_chance = Random(6)


async def fill_caches(port: int, matches: Sequence[Stored]) -> None:
    """10,000 moves are too few matches to fill the caches of matches, tokens and analysis."""

    async def visit(share: Sequence[Stored]) -> None:
        with closing(Http(port)) as http:
            for match in share:
                await http.get(f"/api/v1/matches/{match.id}", as_browser(match.tokens[0]))
                await http.get(f"/api/v1/analysis?layout={Layout.shuffled(_chance)}", as_browser(match.tokens[1]))

    await asyncio.gather(*(visit(matches[start::_VISITORS]) for start in range(_VISITORS)))


async def play(server: Server, moves: int) -> None:
    """In new matches, a third of them through the pages."""
    kinds = cycle(at_watch(kind, server.port) for kind in (PageSeat, ApiSeat, ApiSeat))
    while moves > 0:
        run = await flat_out(next(kinds), moves=min(MOVES, moves // MATCHES))
        moves -= len(run.latencies)


async def measure(quick: bool) -> list[Figure]:
    few, many = (1000, 10_000) if quick else (10_000, 100_000)
    with scratch() as folder:
        [archive] = await archives(folder, 10_000)
        async with watch(archive.path) as server:
            await fill_caches(server.port, archive.matches[: 200 if quick else _TO_FILL])
            await play(server, few)
            early = server.memory
            await play(server, many - few)
            late = server.memory
    return [Figure(f"Memory after {many:,} moves", late / 1e6, early / 1e6, f"after {few:,}", "MB", at_most=1.2)]


if __name__ == "__main__":
    report.main(__doc__, measure)
