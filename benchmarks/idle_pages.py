"""The server's memory for each idle page, with 5,000 open, beside a bare WebSocket's.

Run `python -m benchmarks.idle_pages`.
"""

import asyncio
from collections.abc import Sequence

from app.web.streams import HEARTBEAT_SECONDS
from benchmarks.load import report
from benchmarks.load.archive import Stored, archives
from benchmarks.load.processes import Server, floor, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import PageSeat

_AT_ONCE = 50


async def kilobytes_each(server: Server, matches: Sequence[Stored], idle_seconds: float) -> float:
    """Open both seats of every match. The matches' own state and the caches that fill are charged to the pages."""

    async def open_page(page: PageSeat) -> None:
        await page.listen()
        while await page.next_version() is None:
            pass

    pages = [PageSeat(server.port, match.id, token) for match in matches for token in match.tokens]
    before = server.memory
    for start in range(0, len(pages), _AT_ONCE):
        await asyncio.gather(*map(open_page, pages[start : start + _AT_ONCE]))
    await asyncio.sleep(idle_seconds)
    grown = server.memory - before
    for page in pages:
        page.require_open()
    await asyncio.gather(*(page.close() for page in pages))
    return grown / len(pages) / 1000


async def measure(quick: bool) -> list[Figure]:
    pages = 1000 if quick else 5000
    with scratch() as folder:
        [archive] = await archives(folder, pages // 2)
        async with floor(folder / "floor.db") as server:
            bare = await kilobytes_each(server, archive.matches, 0)
        async with watch(archive.path) as server:
            ours = await kilobytes_each(server, archive.matches, 0 if quick else HEARTBEAT_SECONDS + 1)
    return [Figure(f"Memory for each of {pages:,} idle pages", ours, bare, "bare WebSocket", "KB", ceiling=50)]


if __name__ == "__main__":
    report.main(__doc__, measure)
