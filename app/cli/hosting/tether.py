"""Runs a command until it ends or this script's input is closed, which happens however the server ends.

A server that is killed cannot stop its children itself. This runs as a script, and imports nothing of Watch.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_GRACE_SECONDS = 1


def _stop_at_end_of_input(child: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)
    child.terminate()
    with suppress(subprocess.TimeoutExpired):
        child.wait(_GRACE_SECONDS)
    child.kill()


def main() -> None:
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"It cannot be run: {error.strerror}")
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: child.kill())
    threading.Thread(target=_stop_at_end_of_input, args=[child], daemon=True).start()
    child.wait()
    if sys.platform != "win32":  # the command may be a script that left the real program running
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
