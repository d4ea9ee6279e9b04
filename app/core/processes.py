"""Long stretches of Python, run in a process of their own. On a thread, they would hold the lock that moves need.

A child runs this module. It takes pickled calls on its input, and ends when that is closed, which happens however the
server ends. `ProcessPoolExecutor`'s children outlive a killed server, and when one crashes, all its calls fail.
"""

import asyncio
import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from app.core.accounting import REQUESTER, Account, Requester
from app.rules.phrases import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Text = TypeVar("Text", bound=str | bytes)

SHORT_TEXT = 2048
_MOST_CHILDREN = 2
_LONGEST_SECONDS = 120
_COMMAND = (sys.executable, "-P", "-m", "app.core.processes")

_callers = ThreadPoolExecutor(_MOST_CHILDREN, thread_name_prefix="watch-child")
_idle: list["subprocess.Popen[bytes]"] = []
_turns: WeakValueDictionary[Account, asyncio.Lock] = WeakValueDictionary()


async def in_a_process(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The function, its arguments and its result are pickled. The requester is charged for its time.

    An address has one call under way at a time, so that it cannot keep every child to itself.
    """
    requester, call = REQUESTER.get(), partial(function, *args, **kwargs)
    async with _turns.setdefault(requester.address, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_callers, _ask_a_child, call, requester)


async def parse(read: Callable[[Text], T], text: Text) -> T:
    """A short text, such as one class's names, is read sooner than a child starts."""
    return await (asyncio.to_thread(read, text) if len(text) <= SHORT_TEXT else in_a_process(read, text))


def _ask_a_child(call: Callable[[], T], requester: Requester) -> T:
    question, child = pickle.dumps(call), _idle_or_new_child()
    assert child.stdin and child.stdout
    result: T
    try:
        child.stdin.write(question)
        child.stdin.flush()
        result, error, seconds = pickle.load(child.stdout)
    except Exception as cause:
        _end(child)
        raise RuntimeError("A child process gave no answer.") from cause
    _idle.append(child)
    requester.charge(seconds)
    if error:
        raise error
    return result


def _idle_or_new_child() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        while (child := _idle.pop()).poll() is not None:
            _end(child)
        return child
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        _COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows has no `nice`
    )


def _end(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), child:  # which closes its pipes, and waits for it
        child.kill()


@atexit.register
def _end_the_idle() -> None:
    while _idle:
        _end(_idle.pop())


def _answer(call: Callable[[], Any]) -> bytes:
    began, result, error = _used_seconds(), None, None
    faulthandler.dump_traceback_later(_LONGEST_SECONDS, exit=True)
    try:
        result = call()
    except Exception as raised:
        error = raised
        if not isinstance(raised, Refusal):
            traceback.print_tb(raised.__traceback__)  # pickling loses it. The message may quote a name.
    faulthandler.cancel_dump_traceback_later()
    return pickle.dumps((result, error, _used_seconds() - began))


def _used_seconds() -> float:
    """With the time of any process that a call has run, as for a workbook."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(10)
    answers, sys.stdout = sys.stdout.fileno(), sys.stderr
    with suppress(EOFError, BrokenPipeError), open(answers, "wb", closefd=False) as pipe:
        while True:
            pipe.write(_answer(pickle.load(sys.stdin.buffer)))
            pipe.flush()


if __name__ == "__main__":
    _serve()
