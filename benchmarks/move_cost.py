"""The server's CPU time for a move, through the API and through the pages, beside the two floors'.

Run `python -m benchmarks.move_cost`.
"""

from functools import partial
from statistics import median

from benchmarks.load import report
from benchmarks.load.driver import flat_out, interleaved
from benchmarks.load.processes import floor, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, PageSeat, at_floor, at_watch


async def measure(quick: bool) -> list[Figure]:
    with scratch() as folder:
        async with (
            floor(folder / "floor.db") as bare,
            floor(folder / "grouped.db", grouped=True) as grouped,
            watch(folder / "watch.db") as ours,
        ):
            cases = {
                "floor": partial(flat_out, at_floor(bare.port), bare.process),
                "grouped": partial(flat_out, at_floor(grouped.port), grouped.process),
                "api": partial(flat_out, at_watch(ApiSeat, ours.port), ours.process),
                "pages": partial(flat_out, at_watch(PageSeat, ours.port), ours.process),
            }
            runs = await interleaved(cases, 1 if quick else 3)
    cpu = {name: median(run.cpu_ms() for run in each) for name, each in runs.items()}
    return [
        Figure("Server CPU for a move through the API", cpu["api"], cpu["floor"], "floor", "ms", at_most=2.3),
        Figure("Server CPU for a move through the pages", cpu["pages"], cpu["floor"], "floor", "ms", at_most=4.5),
        Figure("Server CPU for a move through the API", cpu["api"], cpu["grouped"], "grouped floor", "ms"),
        Figure("Server CPU for a move through the pages", cpu["pages"], cpu["grouped"], "grouped floor", "ms"),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
