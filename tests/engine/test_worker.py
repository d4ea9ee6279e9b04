import asyncio
import threading
from contextvars import copy_context

import pytest

from app.core.accounting import REQUESTER, SLIGHT, Account, Requester
from app.engine import Engine, Grade
from app.engine.worker import Busy, Fairness, Lane, Worker


def test_the_solver_takes_the_lightest_first_and_refuses_only_the_flood(ready_engine):
    school, home, order, done = Account(), Account(), [], threading.Event()
    askers = {
        "Ana": Requester(school, Account()),
        "Ben": Requester(school, Account()),
        "Cy": Requester(home, Account()),
    }
    askers["Ana"].charge(5)
    worker = Worker(dict.fromkeys(Lane, 2), Fairness(REQUESTER.get, SLIGHT))

    def submit(name, job=None, **options):
        context = copy_context()
        context.run(REQUESTER.set, askers[name])
        context.run(worker.submit, Lane.ORDINARY, job or (lambda: order.append(name)), **options)

    submit("Ana")
    submit("Ana", done.set)
    with pytest.raises(Busy):
        submit("Ana")
    submit("Ana", lambda: order.append("Ana's board"), for_play=True)
    submit("Ben")
    submit("Cy")
    worker.start()
    assert done.wait(60)
    worker.stop()
    assert order == ["Cy", "Ben", "Ana's board", "Ana"]
    assert askers["Ben"].player.use > 0


def test_a_job_is_charged_to_whoever_asked_even_after_a_restart(ready_engine):
    engine, ana = Engine(), Requester(Account(), Account())
    engine.share(Fairness(lambda: ana))
    engine.stop()
    engine.start()
    asyncio.run(engine.new_puzzle(Grade.HARD))
    engine.stop()
    assert ana.player.use > 0
    assert ana.address.use > 0
