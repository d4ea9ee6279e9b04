"""Running `watch-game` in a process of its own, without the seconds that its imports take."""

import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from app.cli import main
from tests.support import templates
from tests.support.constants import set_constant

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__, "tests.support.preloaded"])


def _run(arguments, environment, log, compiled_templates, constants):
    os.setsid()
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    os.environ.clear()
    os.environ.update(environment)
    templates.share_compiled_templates(compiled_templates)
    for name, value in constants.items():
        set_constant(pytest.MonkeyPatch(), name, value)
    sys.argv = ["watch-game", *arguments]
    main()


class Fork:
    """It has the methods of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, environment, log, constants):
        log.touch()
        given = (arguments, environment, log, templates.folder(), constants)
        self._process = _PROCESSES.Process(target=_run, args=given, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("watch-game", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()
