"""From sending a move to the opponent having it, at 200 moves a second, beside the floor's answer.

Run `python -m benchmarks.latency`.
"""

from functools import partial
from statistics import median

from benchmarks.load import report
from benchmarks.load.driver import interleaved, paced
from benchmarks.load.processes import floor, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, PageSeat, at_floor, at_watch


async def measure(quick: bool) -> list[Figure]:
    moves = 4 if quick else 8
    with scratch() as folder:
        async with floor(folder / "floor.db") as bare, watch(folder / "watch.db") as ours:
            cases = {
                "floor": partial(paced, at_floor(bare.port), moves),
                "api": partial(paced, at_watch(ApiSeat, ours.port), moves),
                "pages": partial(paced, at_watch(PageSeat, ours.port), moves),
            }
            runs = await interleaved(cases, 1 if quick else 3)
    middle = {name: median(run.median_ms for run in each) for name, each in runs.items()}
    p99 = {name: median(run.p99_ms for run in each) for name, each in runs.items()}
    return [
        Figure("To the opponent through the API, median", middle["api"], middle["floor"], "floor", "ms", at_most=3),
        Figure("To the opponent through the API, p99", p99["api"], p99["floor"], "floor", "ms"),
        Figure("To the opponent through the pages, median", middle["pages"], middle["floor"], "floor", "ms"),
        Figure("To the opponent through the pages, p99", p99["pages"], p99["floor"], "floor", "ms"),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
