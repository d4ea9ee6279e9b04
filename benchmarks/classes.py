"""How many classes of 30 one core carries, with half of it left for everything else.

Each class plays fifteen matches through the pages, with a move every five seconds in each. Pupils who have a device
each play as friends do. Those who share class tablets play a tournament at tables, with a projector.

Run `python -m benchmarks.classes`.
"""

import asyncio
import time

from benchmarks.load import report
from benchmarks.load.driver import under_way
from benchmarks.load.processes import Server, cpu_seconds, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.school import School
from benchmarks.load.seats import PageSeat, at_watch
from benchmarks.load.tablets import TabletLesson

_PUPILS, _BOARDS = 30, 15
_THINK_SECONDS = 5
_ROOM = 0.5


async def with_a_device_each(server: Server, classes: int, moves: int) -> tuple[float, float]:
    """The part of the core that they take, and the p99 of a move's way to the opponent."""
    async with under_way(at_watch(PageSeat, server.port), classes * _BOARDS) as matches:
        await matches.play(3)
        run = await matches.play(moves, classes * _BOARDS / _THINK_SECONDS, [server.process])
    return run.used_seconds[0] / run.seconds, run.p99_ms


async def at_class_tablets(server: Server, classes: int, moves: int) -> float:
    lessons = [TabletLesson(await School.of(server.port, _PUPILS), _THINK_SECONDS) for _ in range(classes)]
    async with asyncio.TaskGroup() as group:
        running = [group.create_task(lesson.run(1)) for lesson in lessons]
        for lesson in lessons:
            await lesson.all_playing.wait()
        used, began = cpu_seconds(server.process), time.perf_counter()
        await asyncio.sleep(moves * _THINK_SECONDS)
        share = (cpu_seconds(server.process) - used) / (time.perf_counter() - began)
        for task in running:
            task.cancel()
    return share


async def measure(quick: bool) -> list[Figure]:
    apart, together, moves = (4, 1, 1) if quick else (60, 6, 5)
    with scratch() as folder:
        async with watch(folder / "apart.db") as server:
            own, p99_ms = await with_a_device_each(server, apart, moves)
        async with watch(folder / "together.db") as server:
            shared = await at_class_tablets(server, together, moves)

    def carried(how: str, classes: int, share: float) -> Figure:
        return Figure(f"Classes on half a core, {how}", classes * _ROOM / share, classes, f"which took {share:.0%}")

    return [
        carried(f"a device each (p99 {p99_ms:.0f} ms)", apart, own),
        carried("two pupils to a class tablet", together, shared),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
