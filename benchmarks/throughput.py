"""Moves a second through the API, beside boardgame.io's FlatFile and memory stores.

Run `python -m benchmarks.throughput`. It needs Node 20 and npm, and installs boardgame.io in a temporary folder.
"""

from functools import partial
from statistics import median

from benchmarks.load import peer, report
from benchmarks.load.driver import flat_out, interleaved
from benchmarks.load.games import MOVES
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, at_watch


async def measure(quick: bool) -> list[Figure]:
    run = partial(flat_out, moves=MOVES // 3 if quick else MOVES)
    with scratch() as folder:
        peer.install(folder)
        async with (
            watch(folder / "watch.db") as ours,
            peer.boardgame_io(folder, folder / "flat-file") as on_disk,
            peer.boardgame_io(folder, None) as in_memory,
        ):
            cases = {
                "ours": partial(run, at_watch(ApiSeat, ours.port)),
                "files": partial(run, peer.at_peer(on_disk.port)),
                "memory": partial(run, peer.at_peer(in_memory.port)),
            }
            runs = await interleaved(cases, 1 if quick else 3)
    rate = {name: median(run.rate for run in each) for name, each in runs.items()}
    busiest = max(run.client_share for each in runs.values() for run in each)
    return [
        Figure(
            "Moves a second through the API",
            rate["ours"],
            rate["files"],
            f"boardgame.io, FlatFile on {peer.STORE}",
            at_least=2.5,
        ),
        Figure("Moves a second through the API", rate["ours"], rate["memory"], "boardgame.io, memory", at_least=0.7),
        Figure("The client's CPU in its busiest run", busiest * 100, 100, "its core", "%"),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
