"""What every database offers, whichever kind it is."""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection, Engine

from app.storage.notices import Notice, Notices
from app.storage.readers import THREADS

READERS = sum(THREADS.values())
LOCK_WAIT_SECONDS = 2
PLAY_WAIT_SECONDS = 4
"""How long a server waits for what a move or a clock needs, its place in the queue included."""
LONGEST_WAIT_SECONDS = 30
"""The same for anything else."""


class Database(ABC):
    reader: Engine
    """Each transaction sees one snapshot."""
    writer: Engine
    """Use it only inside `write_lock()`."""
    name: str
    """Where it is, fit for a message: it holds no password."""
    home: Path
    """The folder for Watch's own files about it, and for its backups unless another is set."""

    @property
    def stem(self) -> str:
        """What the names of its copies begin with."""
        return re.sub(r"[^\w.-]", "_", Path(self.name).name)

    @property
    def fingerprint(self) -> str:
        """Tells apart the files of two sites that share a folder."""
        return hashlib.sha256(self.name.encode(errors="replace")).hexdigest()[:8]

    def make_private(self) -> None:
        """Close its files to all but their owner, if they are Watch's to look after."""
        return

    def scrub(self, *, at_rest: bool = False) -> None:
        """Get what was deleted out of its files, if they are Watch's. `at_rest`, it may take as long as it needs."""
        return

    def looking(self) -> AbstractContextManager[Connection]:
        """A connection that changes nothing, not even in a damaged file."""
        return self.reader.begin()

    def begin_serving(self) -> None:
        """From now on keep to a server's limits on waiting. An operator's command may take longer."""
        return

    def unblock(self, error: Exception) -> bool:
        """If a write failed on a frozen server's locks, take them from it. True if it is worth trying again."""
        return False

    @abstractmethod
    def write_lock(self, wait_seconds: float = LOCK_WAIT_SECONDS + 1) -> AbstractContextManager[object]:
        """Held around every write transaction. Its holder may itself be waiting for another program."""

    @abstractmethod
    def revision(self) -> str | None:
        """`schema.revision_of` this database, found without changing or creating anything."""

    @abstractmethod
    def changing_schema(self) -> AbstractContextManager[Connection]:
        """A transaction that other servers' migrations wait for, however long it takes."""

    @abstractmethod
    def notices(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> Notices:
        """The line to the other servers on this database."""

    @abstractmethod
    def in_use(self) -> bool:
        """Whether any server is running on it."""

    @abstractmethod
    def save_to(self, file: Path) -> None:
        """Write one snapshot of everything to a new SQLite file. Servers carry on meanwhile."""

    @abstractmethod
    def replace_with(self, file: Path, overwrite: bool, backup_folder: Path | None) -> Path | None:
        """Become what that SQLite file holds, wholly or not at all. Returns where the old contents are kept."""

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()
