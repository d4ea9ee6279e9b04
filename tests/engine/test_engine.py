import asyncio
import threading
from datetime import date
from random import Random
from statistics import fmean

import pytest

from app.engine import LEVELS, Busy, Engine, Grade, boards, loading, puzzles, review_round, solver
from app.engine.engine import BALANCED_STOCK
from app.rules import Illegal, Layout, Position

BOARDS = [Position(Layout.shuffled(Random(seed))) for seed in range(8)]
START = BOARDS[0]


@pytest.fixture
def engine():
    """Not yet started, so that jobs stay in the queue until a test lets them run."""
    engine = Engine(queue_size=3, urgent_size=4, cache_size=2, chance=Random(0))
    yield engine
    engine.stop()


@pytest.fixture
def solved(monkeypatch):
    """Each position that the solver is given, with the name of the thread that gives it."""
    calls, analyse = [], solver.analyse

    def recording(position):
        calls.append((position, threading.current_thread().name))
        return analyse(position)

    monkeypatch.setattr(solver, "analyse", recording)
    return calls


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, 120))


async def queue(*calls):
    tasks = [asyncio.create_task(call) for call in calls]
    await asyncio.sleep(0)
    return tasks


def test_answers_match_the_plain_functions(engine):
    engine.start()
    end = START.after(run(engine.line(START)))
    assert engine.ready
    assert end.moves == solver.line(START)
    assert run(engine.analyse(START)) == solver.analyse(START)
    assert run(engine.review(end)) == review_round(end)
    assert run(engine.daily_puzzle(date(2026, 1, 1))) == puzzles.daily(date(2026, 1, 1))
    puzzle = run(engine.new_puzzle(Grade.HARD))
    assert run(engine.puzzle(puzzle.position)) == puzzle
    assert run(engine.puzzle(START)) is None
    with pytest.raises(Illegal, match="already over"):
        run(engine.choose(end, 1))


def test_the_solver_runs_only_on_its_own_thread(engine, solved):
    engine.start()
    for level in LEVELS:
        position = Position(run(engine.lay(level)))
        assert run(engine.choose(position, level)) in position.legal
    for call in (engine.line(START), engine.review(START), engine.new_puzzle(Grade.EASY), engine.balanced_layout()):
        run(call)
    assert {thread for _, thread in solved} == {"solver"}


@pytest.mark.parametrize("level", [1, 2])
def test_the_low_levels_play_before_the_solver_loads(engine, level):
    position = Position(run(engine.lay(level)))
    while not position.ending:
        position = position.play(run(engine.choose(position, level)))
    assert not engine.ready


def test_a_full_queue_refuses_at_once_and_urgent_jobs_go_first(engine, solved):
    async def scenario():
        waiting = await queue(*map(engine.analyse, BOARDS[:3]))
        for call in (
            engine.analyse(BOARDS[3]),
            engine.line(START),
            engine.review(START),
            engine.puzzle(START),
            engine.new_puzzle(Grade.EASY),
            engine.daily_puzzle(date(2026, 1, 1)),
        ):
            with pytest.raises(Busy) as refusal:
                await call
            assert refusal.value.code == "solver_busy"
        waiting += await queue(engine.choose(BOARDS[4], 5), engine.analyse(BOARDS[5], urgent=True))
        assert engine.queued == 5
        engine.start()
        await asyncio.gather(*waiting)

    run(scenario())
    assert [BOARDS.index(position) for position, _ in solved] == [4, 5, 0, 1, 2]
    assert engine.queued == 0


def test_urgent_jobs_have_a_bound_too(engine):
    async def scenario():
        waiting = await queue(*(engine.choose(START, 5) for _ in range(4)))
        with pytest.raises(Busy):
            await engine.lay(5)
        assert engine.queued == len(waiting)

    run(scenario())


def test_the_cache_keeps_what_was_used_last(engine, solved):
    engine.start()
    for index in (0, 1, 0, 2, 0, 1):
        run(engine.analyse(BOARDS[index]))
    assert [BOARDS.index(position) for position, _ in solved] == [0, 1, 2, 1]


def test_a_cached_answer_does_not_queue(engine):
    engine.start()
    answer = run(engine.analyse(START))
    engine.stop()
    assert run(engine.analyse(START)) is answer


def test_a_cancelled_call_gives_up_its_place(engine, solved):
    async def scenario():
        first, *others = await queue(*map(engine.analyse, BOARDS[:3]))
        first.cancel()
        await asyncio.wait([first])
        assert engine.queued == 2
        others += await queue(engine.analyse(BOARDS[3]))
        engine.start()
        await asyncio.gather(*others)

    run(scenario())
    assert [position for position, _ in solved] == BOARDS[1:4]


def test_a_job_can_outlive_its_caller_and_its_event_loop(engine, monkeypatch, caplog):
    begun, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(solver, "line", lambda _: (begun.set(), finish.wait()))

    async def scenario():
        [task] = await queue(engine.line(START))
        await asyncio.to_thread(begun.wait, 120)
        task.cancel()

    engine.start()
    run(scenario())
    finish.set()
    assert run(engine.analyse(START)) == solver.analyse(START)
    assert not caplog.records


def test_a_failed_job_harms_no_other(engine, monkeypatch):
    monkeypatch.setattr(solver, "line", lambda _: 1 / 0)
    engine.start()
    with pytest.raises(ZeroDivisionError):
        run(engine.line(START))
    assert run(engine.analyse(START)) == solver.analyse(START)


def test_stopping_does_not_wait_for_the_compiler(engine, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(loading, "load", compiled.wait)

    async def scenario():
        engine.start()
        [task] = await queue(engine.analyse(START))
        engine.stop()
        for call in (task, engine.line(START)):
            with pytest.raises(Busy):
                await call

    run(scenario())
    assert not engine.ready
    compiled.set()
    engine.start()
    assert run(engine.analyse(START)) == solver.analyse(START)


def test_a_failed_load_is_logged_and_leaves_nobody_waiting(engine, monkeypatch, caplog):
    monkeypatch.setattr(loading, "load", lambda: 1 / 0)
    engine.start()
    assert run(engine.analyse(START)) == solver.analyse(START)
    assert "did not load" in caplog.text


def test_the_strongest_setter_gives_the_starter_less(engine):
    async def mean_value(level):
        return fmean([boards.starters_value(await engine.lay(level)) for _ in range(15)])

    engine.start()
    assert run(mean_value(5)) < run(mean_value(1)) - 4


def test_balanced_layouts_are_stocked_only_once_one_is_wanted(engine, solved):
    async def scenario():
        await engine.analyse(START)
        assert len(solved) == 1
        first = await engine.balanced_layout()
        for _ in range(10_000):
            if len(engine._balanced) == BALANCED_STOCK:
                break
            await asyncio.sleep(0.005)
        engine.stop()
        return {first, *[await engine.balanced_layout() for _ in range(BALANCED_STOCK)]}

    engine.start()
    layouts = run(scenario())
    assert len(layouts) == 1 + BALANCED_STOCK
    assert all(-4 <= boards.starters_value(layout) <= 4 for layout in layouts)
