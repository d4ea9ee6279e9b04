"""Files and folders that only their owner can read, whatever the umask."""

import stat
from contextlib import suppress
from pathlib import Path

FILE_MODE = 0o600
_FOLDER_MODE = 0o700


def make_folder(folder: Path) -> None:
    """One that is already there is left as it is: it may be somebody's home."""
    folder.mkdir(_FOLDER_MODE, parents=True, exist_ok=True)


def make_file(file: Path) -> None:
    """One that is already there is not opened, since closing it would release SQLite's locks on it."""
    with suppress(FileExistsError):
        file.touch(FILE_MODE, exist_ok=False)


def restrict(*paths: Path) -> None:
    """Take away everyone else's rights. What is missing, is another user's, or is on a disk without modes is passed."""
    for path in paths:
        with suppress(OSError):
            mode = path.lstat().st_mode
            if mode & ~_FOLDER_MODE & 0o777 and not stat.S_ISLNK(mode):
                path.chmod(mode & _FOLDER_MODE)
