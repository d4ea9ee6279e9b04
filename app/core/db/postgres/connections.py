"""Connections to PostgreSQL, direct or through a pooler, with limits at both ends."""

import time
from collections.abc import Mapping
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class TimedConnection(psycopg.Connection[Any]):
    patience: float | None = None
    """How many seconds an answer may take. A frozen PostgreSQL keeps none of its own limits, and its kernel lives."""
    each_transaction = ""
    """What every transaction must begin with."""

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        if timeout is not None or self.patience is None:
            return super().wait(gen, interval, timeout)
        began = time.monotonic()
        try:
            return super().wait(gen, interval, self.patience)
        except psycopg.OperationalError:
            if time.monotonic() - began < self.patience:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer in {self.patience:g} seconds") from None


def connect(parameters: Mapping[str, Any], limits: Mapping[str, float], patience: float | None) -> TimedConnection:
    """`limits` are PostgreSQL's own timeouts, in seconds. The connection is in autocommit."""
    link = TimedConnection.connect(**parameters, autocommit=True)
    link.patience = patience
    settings = [f"{name} = {round(seconds * 1000)}" for name, seconds in limits.items()]
    try:
        if _pooled(link):  # each transaction may get another session, so nothing can be left in one
            link.prepare_threshold = None
            link.each_transaction = "; ".join(f"SET LOCAL {each}" for each in settings)
        else:
            link.execute("; ".join(f"SET {each}" for each in settings))
    except psycopg.Error:
        link.close()
        raise
    return link


def _pooled(link: TimedConnection) -> bool:
    """A pooler greets its client with a process id of its own making."""
    return link.execute("SELECT pg_backend_pid()").fetchone() != (link.info.backend_pid,)
