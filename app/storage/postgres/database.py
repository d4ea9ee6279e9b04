"""PostgreSQL: any number of servers, which announce changes by LISTEN/NOTIFY."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, MetaData, create_engine

from app.storage import schema
from app.storage.backup.transfer import transfer
from app.storage.database import LOCK_WAIT_SECONDS, READERS, Database
from app.storage.errors import DatabaseProblem, InUse, NotEmpty
from app.storage.notices import Notice, Notices
from app.storage.postgres.notices import IN_USE_LOCK, ListenNotify
from app.storage.sqlite import files as sqlite_files

_SCHEMA_LOCK = 0x5741544348  # "WATCH"
_NOTICE_A_DEAD_LINK = {
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


class PostgreSQL(Database):
    def __init__(self, url: URL) -> None:
        self.name = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        options = {"application_name": "watch-game", **_NOTICE_A_DEAD_LINK, **url.query, "client_encoding": "utf8"}
        url = url.set(drivername="postgresql+psycopg", query=options)
        self.reader = create_engine(
            url,
            creator=self._connect,
            isolation_level="REPEATABLE READ",
            pool_size=READERS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        self.writer = create_engine(url, creator=self._connect, pool_size=1, hide_parameters=True)
        self._parameters = self.writer.dialect.create_connect_args(url)[1]

    def _connect(self, autocommit: bool = False) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._parameters, autocommit=True)
        connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        # A server that freezes mid-transaction must not keep the others from its matches.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.autocommit = autocommit
        return connection

    def write_lock(self) -> AbstractContextManager[object]:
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
        return ListenNotify(lambda: self._connect(autocommit=True), deliver, reconnected)

    def in_use(self) -> bool:
        with self.reader.begin() as connection:
            return not _keep_servers_out(connection)

    def save_to(self, file: Path) -> None:
        with self.reader.begin() as source, sqlite_files.scratch(file) as target:
            _take_any_time(source)
            transfer(source, target, self.name)

    def replace_with(self, file: Path, overwrite: bool) -> None:
        with sqlite_files.untouched(file) as source, self.changing_schema() as target:
            if not _keep_servers_out(target):
                raise InUse(self.name)
            if revision := schema.revision_of(target, self.name):
                if not overwrite:
                    raise NotEmpty(f"Watch's data in {self.name}")
                tables = MetaData()
                tables.reflect(target)
                if others := set(tables.tables) - schema.tables_at(revision):
                    raise DatabaseProblem(f"{self.name} also holds the table {min(others)}, which is not Watch's.")
                tables.drop_all(target)
            transfer(source, target, str(file))
            target.exec_driver_sql("ANALYZE")


def _take_any_time(connection: Connection) -> None:
    for limit in ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"):
        connection.exec_driver_sql(f"SET LOCAL {limit} = 0")


def _keep_servers_out(connection: Connection) -> bool:
    """Until the end of the transaction. False if one is already in."""
    return bool(connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({IN_USE_LOCK})").scalar())
