"""History, statistics, opening a match and start-up, with 100,000 matches stored, beside 10,000.

Run `python -m benchmarks.stored_matches`. It needs about 1 GB of disk.
"""

import time
from collections import defaultdict
from contextlib import closing
from random import Random
from statistics import median

from benchmarks.load import report
from benchmarks.load.archive import REGULAR, Archive, archives
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import as_browser
from benchmarks.load.wire import Failed, Http

_chance = Random(5)


async def visit(archive: Archive, times: int) -> dict[str, float]:
    """Start a server, and give the median milliseconds of each kind of request. No match is opened twice."""
    seconds = defaultdict[str, list[float]](list)
    async with watch(archive.path) as server:
        seconds["Start-up"].append(server.start_seconds)
        with closing(Http(server.port)) as http:
            if b'"matches":[]' in await http.get("/api/v1/matches", {"Authorization": f"Bearer {REGULAR}"}):
                raise Failed("The player who is measured has no history.")
            for match in _chance.sample(archive.matches, times):
                for what, path, token in (
                    ("The history page", "/matches", REGULAR),
                    ("The statistics page", "/statistics", REGULAR),
                    ("Opening a match", f"/m/{match.id}", match.tokens[0]),
                ):
                    began = time.perf_counter()
                    await http.get(path, as_browser(token))
                    seconds[what].append(time.perf_counter() - began)
    return {what: median(each) * 1000 for what, each in seconds.items()}


async def measure(quick: bool) -> list[Figure]:
    few, many = (1000, 10_000) if quick else (10_000, 100_000)
    with scratch() as folder:
        small, large = await archives(folder, few, many)
        runs = [(await visit(small, 20), await visit(large, 20)) for _ in range(1 if quick else 5)]
    return [
        Figure(
            f"{what}, {many:,} matches stored",
            median(with_many[what] for _, with_many in runs),
            median(with_few[what] for with_few, _ in runs),
            f"{few:,} stored",
            "ms",
            at_most=1.5,
        )
        for what in runs[0][0]
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
