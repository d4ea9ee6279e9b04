"""What each of the engine's jobs costs, and how late an event loop runs while jobs fill the queue.

Run `python -m benchmarks.solver_jobs`.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import repeat
from random import Random
from statistics import median, quantiles

from app.engine import LEVELS, Busy, Engine, Grade, boards, puzzles, review_round, solver
from app.rules import Layout, Position

SAMPLES = 200
TICK = 0.001
ASKERS = 40
chance = Random(1)

Ask = Callable[[Engine], Awaitable[object]]


def summary(seconds: list[float]) -> str:
    p99 = quantiles(seconds, n=100, method="inclusive")[98]
    return f"median {median(seconds) * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms"


def new_board() -> Position:
    return Position(Layout.shuffled(chance))


def finished_round() -> Position:
    position = new_board()
    while not position.ending:
        position = position.play(LEVELS[3].choose(position, chance))
    return position


def report_cost(name: str, job: Callable[[], object]) -> None:
    seconds = []
    for _ in range(SAMPLES):
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    print(f"{name}: {summary(seconds)}")


def report_laying() -> None:
    """Level 5 lays in several jobs, so its time includes the queue's. A balanced board is found with no stock."""
    engine = Engine(chance=chance)
    engine.start()
    with asyncio.Runner() as runner:
        runner.run(engine.lay(5))
        report_cost("level 5 lays", lambda: runner.run(engine.lay(5)))
    engine.stop()
    report_cost("balanced board", lambda: next(filter(None, map(boards.try_balanced, repeat(chance)))))


async def flood(engine: Engine, ask: Ask) -> None:
    while True:
        try:
            await ask(engine)
        except Busy:
            await asyncio.sleep(TICK * 10)


async def report_waits(name: str, ask: Ask | None = None) -> None:
    engine = Engine(cache_size=0)
    engine.start()
    positions = [new_board() for _ in range(SAMPLES)]
    tasks = [asyncio.create_task(flood(engine, ask)) for _ in range(ASKERS)] if ask else []
    ticks, moves = [], []
    for position in positions * 5:
        start = time.perf_counter()
        await asyncio.sleep(TICK)
        woken = time.perf_counter()
        await engine.choose(position, 5)
        ticks.append(woken - start)
        moves.append(time.perf_counter() - woken)
    for task in tasks:
        task.cancel()
    engine.stop()
    print(f"{name}: a 1 ms sleep takes {summary(ticks)}; level 5 places in {summary(moves)}")


def main() -> None:
    rounds = [finished_round() for _ in range(SAMPLES)]
    placed = [position.rewound(2) for position in rounds]
    report_cost("analyse, empty board", lambda: solver.analyse(new_board()))
    report_cost("analyse, pawns placed", lambda: solver.analyse(placed.pop()))
    report_cost("line, empty board", lambda: solver.line(new_board()))
    report_cost("review", lambda: review_round(chance.choice(rounds)))
    report_laying()
    for grade in Grade:
        report_cost(f"{grade} puzzle", partial(puzzles.generate, grade, chance))
    asyncio.run(report_waits("quiet"))
    asyncio.run(report_waits("full of analysis", lambda engine: engine.analyse(chance.choice(rounds).rewound(0))))
    asyncio.run(report_waits("full of reviews", lambda engine: engine.review(chance.choice(rounds))))
    asyncio.run(report_waits("full of puzzles", lambda engine: engine.new_puzzle(Grade.MEDIUM)))


if __name__ == "__main__":
    main()
