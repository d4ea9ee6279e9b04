"""What every database offers, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection, Engine

from app.storage.notices import Notice, Notices

READERS = 4
LOCK_WAIT_SECONDS = 2


class Database(ABC):
    reader: Engine
    """Each transaction sees one snapshot."""
    writer: Engine
    """Use it only inside `write_lock()`."""
    name: str
    """Where it is, fit for a message: it holds no password."""

    @abstractmethod
    def write_lock(self) -> AbstractContextManager[object]:
        """Held around every write transaction."""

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
    def replace_with(self, file: Path, overwrite: bool) -> Path | None:
        """Become what that SQLite file holds, wholly or not at all. Returns where the old contents are kept."""

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()
