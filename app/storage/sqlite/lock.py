"""The lock that lets one process at a time write to a SQLite file.

It keeps a write apart from another connection's checkpoint, which happens inside a commit. docs/hosting.md says why.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from app.storage import private_files

if sys.platform == "win32":
    import msvcrt

    def _lock(file: IO[bytes], on: bool) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if on else msvcrt.LK_UNLCK, 1)

    _TAKEN = PermissionError
else:
    import fcntl  # `filelock` reopens its file each time, which costs more than the commit

    def _lock(file: IO[bytes], on: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if on else fcntl.LOCK_UN)

    _TAKEN = BlockingIOError

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0002, 0.005


class WriteLock:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: IO[bytes] | None = None

    @property
    def used(self) -> bool:
        return self._file is not None

    @contextmanager
    def held(self, wait_seconds: float) -> Iterator[None]:
        """The wait has an end, so that one frozen process gives the others a refusal to send, and not a hang."""
        if self._file is None:
            private_files.make_folder(self.path.parent.parent)
            private_files.make_folder(self.path.parent)
            private_files.make_file(self.path)
            self._file = self.path.open("ab")
        file, began = self._file, time.monotonic()
        while True:
            try:
                _lock(file, True)
                break
            except _TAKEN:
                waited = time.monotonic() - began
                if waited > wait_seconds:
                    raise TimeoutError("another Watch process is holding the write lock") from None
                time.sleep(min(_SHORTEST_PAUSE + waited / 100, _LONGEST_PAUSE))
        try:
            yield
        finally:
            _lock(file, False)

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
