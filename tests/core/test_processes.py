"""The child processes that take long stretches of Python."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys

import psutil
import pytest

from app.core.accounting import REQUESTER, Account, Requester
from app.core.processes import SHORT_TEXT, in_a_process, parse
from app.core.refusals import Unidentified
from app.records import read_record
from app.rules import Malformed
from app.web.limits import TooMany
from tests.support.server import until


def run(function, *args):
    return asyncio.run(in_a_process(function, *args))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE and psutil.Process(pid).num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def test_one_child_of_low_priority_serves_call_after_call():
    child = run(os.getpid)
    assert run(print, "This is no part of the answer.") is None
    assert run(os.getpid) == child != os.getpid()
    assert psutil.Process(child).nice() == min(19, psutil.Process().nice() + 10)


def test_a_long_text_is_refused_as_a_short_one_is():
    refusals = []
    for padding in (0, SHORT_TEXT):
        with pytest.raises(Malformed) as raised:
            asyncio.run(parse(read_record, "Layout: OPK\nMoves: a1" + " " * padding))
        refusals.append((raised.value.code, raised.value.reason))
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize("refusal", [Unidentified(), TooMany("rate_limited", 3)], ids=lambda each: each.code)
def test_a_refusal_with_a_constructor_of_its_own_is_pickled_whole(refusal):
    copy = pickle.loads(pickle.dumps(refusal))
    assert (type(copy), copy.args, vars(copy)) == (type(refusal), refusal.args, vars(refusal))


def test_a_crash_fails_only_its_own_call():
    with pytest.raises(RuntimeError, match="no answer"):
        run(os._exit, 1)
    os.kill(idle := run(os.getpid), signal.SIGKILL)
    until(lambda: has_ended(idle))
    assert run(abs, -1) == 1


def test_the_requester_is_charged_for_the_childs_time():
    async def work():
        REQUESTER.set(requester)
        await in_a_process(sum, range(1000))

    requester = Requester(Account(), Account())
    asyncio.run(work())
    assert requester.player.use > 0 < requester.address.use


def test_one_address_cannot_keep_every_child(tmp_path):
    async def calls():
        stuck = [asyncio.create_task(in_a_process(pipe.read_bytes)) for _ in range(2)]
        REQUESTER.set(Requester(Account(), Account()))
        await asyncio.sleep(0)
        try:
            return await asyncio.wait_for(in_a_process(abs, -1), 30)
        finally:
            for each in stuck:
                await asyncio.to_thread(pipe.write_bytes, b"")
                await each

    os.mkfifo(pipe := tmp_path / "pipe")
    assert asyncio.run(calls()) == 1


def test_a_child_ends_with_a_killed_server():
    program = """
import asyncio, os, signal
from app.core.processes import in_a_process
print(asyncio.run(in_a_process(os.getpid)), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    until(lambda: has_ended(int(done.stdout)))
    assert done.stderr == b""
