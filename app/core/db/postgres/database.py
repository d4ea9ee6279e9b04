"""PostgreSQL: any number of servers, which announce changes by LISTEN/NOTIFY."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Connection, MetaData, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.core.db import private_files, schema
from app.core.db.backup.snapshots import save
from app.core.db.backup.transfer import transfer
from app.core.db.backup.whole_files import timestamped
from app.core.db.database import (
    LOCK_WAIT_SECONDS,
    LONGEST_WAIT_SECONDS,
    PLAY_WAIT_SECONDS,
    READERS,
    Database,
    Notice,
    Notices,
)
from app.core.db.errors import DatabaseProblem, InUse, NotEmpty, explained
from app.core.db.postgres.connections import TimedConnection, connect
from app.core.db.postgres.notices import IN_USE_LOCK, ListenNotify
from app.core.db.sqlite import files
from app.core.settings import data_folder

_SCHEMA_LOCK = 0x5741544348  # "WATCH"
_NOTICE_A_DEAD_LINK = {
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
_LOCK_TIMED_OUT = "55P03"
_END_FROZEN_WRITERS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
    AND application_name = current_setting('application_name') AND backend_xid IS NOT NULL
    AND wait_event IN ('ClientRead', 'ClientWrite') AND state_change < clock_timestamp() - interval '1.5 seconds'
"""
"""PostgreSQL's own limit on an idle transaction misses one whose client stopped in the middle of a batch."""


class PostgreSQL(Database):
    def __init__(self, url: URL) -> None:
        self.name = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        self.home = data_folder()
        options = {**_NOTICE_A_DEAD_LINK, **url.query, "client_encoding": "utf8"}
        url = url.set(drivername="postgresql+psycopg", query=options)
        self.reader = create_engine(
            url,
            creator=lambda: self._connect(),
            isolation_level="REPEATABLE READ",
            pool_size=READERS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        self.writer = create_engine(url, creator=lambda: self._connect(writing=True), pool_size=1, hide_parameters=True)
        self._parameters = self.writer.dialect.create_connect_args(url)[1]
        self._serving = False
        for engine in (self.reader, self.writer):
            event.listen(engine, "begin", _begin)

    def _link(self, writing: bool = False) -> TimedConnection:
        limits = {"lock_timeout": LOCK_WAIT_SECONDS, "idle_in_transaction_session_timeout": LONGEST_WAIT_SECONDS}
        if not self._serving:
            return connect({"application_name": "watch-game command", **self._parameters}, limits, None)
        limits["statement_timeout"] = LONGEST_WAIT_SECONDS
        if writing:  # a server that freezes mid-transaction must not keep the others from its rows
            limits["idle_in_transaction_session_timeout"] = PLAY_WAIT_SECONDS
        return connect({"application_name": "watch-game", **self._parameters}, limits, LONGEST_WAIT_SECONDS + 1)

    def _connect(self, *, writing: bool = False) -> TimedConnection:
        link = self._link(writing)
        link.autocommit = False
        link.add_notify_handler(lambda _: None)  # a pooler may hand it the listener's, which it would keep for ever
        return link

    def begin_serving(self) -> None:
        self._serving = True
        self.close()

    def unblock(self, error: Exception) -> bool:
        if not isinstance(error, DBAPIError) or getattr(error.orig, "sqlstate", None) != _LOCK_TIMED_OUT:
            return False
        with self.writer.begin() as connection:
            return any(connection.exec_driver_sql(_END_FROZEN_WRITERS).scalars().all())

    def write_lock(self, wait_seconds: float = 0) -> AbstractContextManager[object]:
        return nullcontext()

    def revision(self) -> str | None:
        with self.changing_schema() as connection:  # so that another server's migration is not seen half done
            return schema.revision_of(connection, self.name)

    @contextmanager
    def changing_schema(self) -> Iterator[Connection]:
        with self.writer.begin() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding not in ("UTF8", "SQL_ASCII"):
                raise DatabaseProblem(f"{self.name} is encoded in {encoding}, and players' names need UTF8.")
            _take_any_time(connection)
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
            yield connection

    def notices(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> Notices:
        return ListenNotify(self._link, deliver, reconnected)

    def in_use(self) -> bool:
        with self.reader.begin() as connection:
            return not _keep_servers_out(connection)

    def save_to(self, file: Path) -> None:
        with self.reader.begin() as source, files.scratch(file) as target:
            _take_any_time(source)
            transfer(source, target, self.name)

    def replace_with(self, file: Path, overwrite: bool, backup_folder: Path | None) -> Path | None:
        kept = None
        with files.untouched(file) as source, self.changing_schema() as target:
            if not _keep_servers_out(target):
                raise InUse(self.name)
            if revision := schema.revision_of(target, self.name):
                if not overwrite:
                    raise NotEmpty(f"Watch's data in {self.name}")
                tables = MetaData()
                tables.reflect(target)
                if others := set(tables.tables) - schema.tables_at(revision):
                    raise DatabaseProblem(f"{self.name} also holds the table {min(others)}, which is not Watch's.")
                kept = self._keep_a_copy(backup_folder or self.home)
                tables.drop_all(target)
            transfer(source, target, str(file))
            target.exec_driver_sql("ANALYZE")
        return kept

    def _keep_a_copy(self, folder: Path) -> Path:
        file = timestamped(folder / f"{self.stem}.replaced")
        with explained(f"Nothing is replaced, because a copy of {self.name} cannot be kept in {folder}"):
            private_files.make_folder(folder)
            save(self, file, overwrite=False)
        return file


def _begin(connection: Connection) -> None:
    if limits := cast(TimedConnection, connection.connection.dbapi_connection).each_transaction:
        connection.exec_driver_sql(limits)


def _take_any_time(connection: Connection) -> None:
    for limit in ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"):
        connection.exec_driver_sql(f"SET LOCAL {limit} = 0")


def _keep_servers_out(connection: Connection) -> bool:
    """Until the end of the transaction. False if one is already in."""
    return bool(connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({IN_USE_LOCK})").scalar())
