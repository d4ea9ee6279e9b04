"""Files that appear whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from app.storage.private_files import FILE_MODE, restrict

SCRATCH_PREFIX = ".watch-scratch-"
TIME_FORMAT = "%Y%m%dT%H%M%SZ"


@contextmanager
def scratch_beside(file: Path) -> Iterator[Path]:
    """A place to write on the same disk, in a private folder that goes afterwards."""
    try:
        folder = TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=file.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file.parent)) from None
    with folder:
        yield Path(folder.name) / "scratch"


def publish(scratch: Path, file: Path, overwrite: bool) -> None:
    """Give a scratch file its name, durably and privately. Raises `FileExistsError` unless it may overwrite."""
    restrict(scratch)
    with scratch.open("r+b") as written:
        os.fsync(written.fileno())
    if overwrite:
        scratch.replace(file)
    else:
        try:
            file.hardlink_to(scratch)  # unlike a rename, this fails if the name has just been taken
        except OSError:  # or else the disk has no hard links
            file.touch(FILE_MODE, exist_ok=False)
            scratch.replace(file)
    if sys.platform != "win32":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def timestamped(file: Path) -> Path:
    """That name with the time after it, which no file has yet."""
    name = f"{file.name}-{datetime.now(UTC):{TIME_FORMAT}}"
    names = (file.with_name(f"{name}-{tries}" if tries else name) for tries in count())
    return next(each for each in names if not each.exists())
