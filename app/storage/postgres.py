"""PostgreSQL: any number of servers, which announce changes by LISTEN/NOTIFY."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, create_engine

from app.storage.database import LOCK_WAIT_SECONDS, READERS, Database
from app.storage.notices import Notice, Notices
from app.storage.postgres_notices import ListenNotify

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
        url = url.set(drivername="postgresql+psycopg", query={**_NOTICE_A_DEAD_LINK, **url.query})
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
        connection = psycopg.connect(**self._parameters, client_encoding="utf8", autocommit=True)
        connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        # A server that freezes mid-transaction must not keep the others from its matches.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.autocommit = autocommit
        return connection

    def write_lock(self) -> AbstractContextManager[object]:
        return nullcontext()

    def lock_schema(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")

    def notices(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> Notices:
        return ListenNotify(lambda: self._connect(autocommit=True), deliver, reconnected)
