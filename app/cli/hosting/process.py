"""Running uvicorn: one process, or several on one socket."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from logging.config import dictConfig
from types import FrameType
from typing import cast

import uvicorn

from app.cli.environment import read_settings
from app.cli.hosting.announcing import announcement
from app.cli.hosting.door import Door
from app.cli.hosting.logs import LOGGING
from app.cli.hosting.network import allow_many_connections, event_loop, lan_address, listen, url_of
from app.cli.hosting.protocol import KEEP_ALIVE_SECONDS, BoundedHttp, LeanWebSocket
from app.cli.hosting.proxies import Proxies
from app.cli.hosting.workers import supervise
from app.operating.backups import Backups
from app.settings import Settings
from app.storage.backup import copies
from app.storage.database import Database
from app.storage.errors import DatabaseProblem
from app.storage.migrate import migrate
from app.storage.opening import open_database
from app.storage.problems import explained
from app.web.application import Application

log = logging.getLogger("watch")


def run(host: str, port: int, workers: int, lan: bool) -> None:
    settings = read_settings()
    database = open_database(settings.database_url)
    listener = listen(host, port)
    with closing(database):
        _prepare(database, settings)
    host, port = listener.getsockname()[:2]
    if lan and not settings.public_url and not settings.lan_url:
        _offer_lan_address(host, port)
    print(*announcement(host, port, read_settings(), database), sep="\n", flush=True)
    dictConfig(LOGGING)
    _stop_cleanly_on_signals()
    if workers == 1:
        _serve(listener, workers, lambda _: None)
    else:
        with closing(open_database(settings.database_url)) as database:
            blocked = partial(_writes_are_blocked, database)
            supervise(partial(_serve, listener, workers), workers, settings.metrics, blocked)
    listener.close()
    _back_up_at_the_end(settings)


def _prepare(database: Database, settings: Settings) -> None:
    if kept := migrate(database, settings.backup_folder):
        print(f"The database has been upgraded. For {copies.KEPT_DAYS} days, a backup from before is in {kept}")
    with explained(f"Cannot open the database {database.name}"):
        copies.make_private(database, settings.backup_folder)
        database.scrub(at_rest=not database.in_use())


def _offer_lan_address(host: str, port: int) -> None:
    """Only when asked to: in a container, the address of its own adapter leads nowhere from outside."""
    if address := lan_address(host):
        os.environ["WATCH_LAN_URL"] = url_of(address, port)  # which is how the workers learn it
    else:
        print("This machine has no address on a local network.")


def _stop_cleanly_on_signals() -> None:
    """uvicorn raises its signal again once it has stopped, which must not end the process before the last backup.

    Closing the terminal counts as a stop, except under `nohup`.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _back_up_at_the_end(settings: Settings) -> None:
    with closing(open_database(settings.database_url)) as database:
        try:
            if file := Backups(database, settings).make_at_stop():
                log.info("The database is backed up in %s", file)
        except DatabaseProblem as problem:
            log.error("The backup at the stop failed. %s", problem)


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
        log_config=LOGGING,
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
