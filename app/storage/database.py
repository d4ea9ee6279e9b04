"""What every database offers, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager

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
    def lock_schema(self, connection: Connection) -> None:
        """Make other servers' migrations wait for the end of this transaction."""

    @abstractmethod
    def notices(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> Notices:
        """The line to the other servers on this database."""

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()
