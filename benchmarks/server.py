"""Every server benchmark in turn, printing the tables of docs/performance.md.

Run `python -m benchmarks.server`. It fails if a target is missed.
"""

from benchmarks import (
    big_stage,
    busy_solver,
    bystander,
    classes,
    classroom,
    idle_pages,
    latency,
    long_history,
    memory_growth,
    move_cost,
    new_reviews,
    old_group,
    postgres,
    slow_pushes,
    stored_matches,
    throughput,
)
from benchmarks.load import report
from benchmarks.load.report import Figure

_WITH_TARGETS = (
    throughput,
    move_cost,
    latency,
    busy_solver,
    new_reviews,
    idle_pages,
    memory_growth,
    stored_matches,
    slow_pushes,
    long_history,
)


async def on_sqlite(quick: bool) -> list[Figure]:
    return [figure for benchmark in _WITH_TARGETS for figure in await benchmark.measure(quick)]


async def in_groups(quick: bool) -> list[Figure]:
    return [
        figure for benchmark in (classroom, classes, big_stage, old_group) for figure in await benchmark.measure(quick)
    ]


if __name__ == "__main__":
    report.main(__doc__, on_sqlite, in_groups, bystander.measure, postgres.measure)
