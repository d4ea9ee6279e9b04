"""Running uvicorn: one process, or several on one socket."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address
from logging.config import dictConfig
from types import FrameType
from typing import Any, cast

import uvicorn

from app.cli.environment import read_settings
from app.cli.hosting.door import Door
from app.cli.hosting.network import allow_many_connections, event_loop, lan_address, listen, local_url, url_of
from app.cli.hosting.protocol import KEEP_ALIVE_SECONDS, BoundedHttp, LeanWebSocket
from app.cli.hosting.proxies import Proxies
from app.cli.hosting.workers import supervise
from app.core.db.database import Database
from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from app.main import Application

_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"watch": {"level": "INFO"}},
}


def run(host: str, port: int, workers: int) -> None:
    settings = read_settings()
    database = open_database(settings.database_url)
    listener = listen(host, port)
    try:
        if kept := migrate(database, settings.backup_folder):
            print(f"The database has been upgraded. A backup from before is in {kept}")
    finally:
        database.close()
    _announce(listener, settings.public_url, database.name)
    if workers == 1:
        _serve(listener, workers, lambda _: None)
        return
    dictConfig(_LOGGING)
    with closing(open_database(settings.database_url)) as database:
        supervise(partial(_serve, listener, workers), workers, settings.metrics, partial(_writes_are_blocked, database))


def _writes_are_blocked(database: Database) -> bool:
    """On SQLite, only its death takes the write lock from a frozen worker."""
    try:
        with database.write_lock(1):
            return False
    except OSError as error:
        return isinstance(error, TimeoutError)


def _serve(listener: socket.socket, workers: int, show: Callable[[uvicorn.Server], None]) -> None:
    settings = read_settings()
    door = Door(allow_many_connections(), Proxies(settings.trusted_proxies), settings.rate_limits)
    config = uvicorn.Config(
        f"{__name__}:application",
        factory=True,
        workers=workers,
        loop=event_loop(),
        http=cast(type[BoundedHttp], partial(BoundedHttp, door)),
        ws=cast(type[LeanWebSocket], partial(LeanWebSocket, door)),
        lifespan="on",
        log_config=_LOGGING,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
        ws_per_message_deflate=False,  # `LeanWebSocket` offers its own, which keeps nothing between messages
        ws_max_size=1024,  # a page sends a word at most
    )
    show(server := uvicorn.Server(config))
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _announce(listener: socket.socket, public_url: str | None, database: str) -> None:
    host, port = listener.getsockname()[:2]
    everywhere, lan = ip_address(host).is_unspecified, lan_address(host)
    print(f"Watch is at {local_url(host, port)}")
    if public_url:
        print(f"Its public address is {public_url}")
    elif lan:
        os.environ.setdefault("WATCH_LAN_URL", url_of(lan, port))  # which is how the workers learn it
        print(f"On the local network it is at {os.environ['WATCH_LAN_URL']}")
    elif everywhere:
        print("This machine has no address on a local network.")
    else:
        print("Only this machine can reach it. For phones on the same network, add --lan (make run LAN=1).")
    print(f"Matches are kept in {database}")
    sys.stdout.flush()


def application() -> Application:
    """Called in each worker, after uvicorn has set its signal handlers."""
    app, loop = Application(read_settings()), asyncio.get_running_loop()

    def end_streams() -> None:
        if hasattr(app.site, "use_cases"):
            app.site.use_cases.vitals.end_streams()

    def chain(number: signal.Signals) -> None:
        stop_server = signal.getsignal(number)

        def handle(received: int, frame: FrameType | None) -> None:
            if callable(stop_server):
                stop_server(received, frame)
            loop.call_soon_threadsafe(end_streams)  # an open event stream would hold up the shutdown

        signal.signal(number, handle)

    chain(signal.SIGINT)
    chain(signal.SIGTERM)
    return app
