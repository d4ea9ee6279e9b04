"""Running uvicorn: one process, or several on one socket."""

import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from tempfile import TemporaryDirectory

import uvicorn
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from app.admin.backups import Backups
from app.cli.environment import read_settings
from app.cli.hosting.announcing import announcement, open_browser, say
from app.cli.hosting.connections import KEEP_ALIVE_SECONDS, Connection
from app.cli.hosting.logs import LOGGING
from app.cli.hosting.network import event_loop, lan_address, listen, local_url, url_of
from app.cli.hosting.tunnel import Tunnel, find_cloudflared, tunnel_to
from app.cli.terminal import fail
from app.core.db.backup import copies
from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem, explained
from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from app.core.settings import Settings
from app.web.monitoring import SHARED_METRICS

log = logging.getLogger("watch")

_FROZEN_SECONDS = 10
"""A worker that is silent for this long is killed, which also frees SQLite's write lock."""


def run(host: str, port: int, workers: int, *, lan: bool, share: bool, browser: bool) -> None:
    settings = read_settings()
    if share and settings.public_url:
        fail("--share makes a public address of its own. Unset WATCH_PUBLIC_URL, or leave --share out.")
    cloudflared = find_cloudflared() if share else None
    database = open_database(settings.database_url)
    listeners = [listen(host, port)]
    with closing(database):
        _prepare(database, settings)
    host, port = listeners[0].getsockname()[:2]
    if lan and not settings.public_url and not settings.lan_url:
        _offer_lan_address(host, port)
    _stop_cleanly_on_signals()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        tunnel = stack.enter_context(_tunnel_with_own_port(cloudflared, listeners)) if cloudflared else None
        say(*announcement(host, port, read_settings(), database))
        if tunnel:
            tunnel.open()
        if browser:
            open_browser(settings.public_url or local_url(host, port))
        _serve(listeners, workers, settings.metrics)
    for listener in listeners:
        listener.close()
    _back_up_at_the_end(settings)


def _serve(listeners: list[socket.socket], workers: int, metrics: bool) -> None:
    """This is `uvicorn.run`, but on our own sockets, which have the option that drops a client that never reads."""
    if workers == 1:
        uvicorn.Server(_config(workers)).run(listeners)
    else:
        _run_workers(_config(workers), listeners, metrics)


@contextmanager
def _tunnel_with_own_port(cloudflared: str, listeners: list[socket.socket]) -> Iterator[Tunnel]:
    listeners.append(listen("127.0.0.1", 0))
    port = listeners[-1].getsockname()[1]
    with tunnel_to(cloudflared, port) as tunnel:
        os.environ.update(WATCH_TUNNEL_PORT=str(port), WATCH_TUNNEL_FILE=str(tunnel.address_file))  # for the workers
        yield tunnel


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


def _config(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "app.cli.hosting.worker:application",
        factory=True,
        workers=workers,
        timeout_worker_healthcheck=_FROZEN_SECONDS,
        loop=event_loop(),
        http=Connection,
        ws="websockets-sansio",
        ws_max_size=1024,  # a page sends a word at most
        lifespan="on",
        log_config=LOGGING,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # the application is already wrapped in them
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
    )


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Also logs each worker that is replaced, and takes its open streams out of the metrics."""
        before = {worker.pid for worker in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {worker.pid for worker in self.processes}:
            log.warning("Worker %s had ended or frozen, and has been replaced.", pid)
            if SHARED_METRICS in os.environ:
                mark_process_dead(pid)  # type: ignore[no-untyped-call]


def _run_workers(config: uvicorn.Config, listeners: list[socket.socket], metrics: bool) -> None:
    on_hangup = None if sys.platform == "win32" else signal.getsignal(signal.SIGHUP)
    supervisor = _Supervisor(config, listeners)
    if sys.platform != "win32":  # uvicorn would answer a closed terminal by restarting the workers
        signal.signal(signal.SIGHUP, on_hangup)
    with TemporaryDirectory(prefix="watch-metrics-") as folder:
        if metrics:
            os.environ[SHARED_METRICS] = folder
        supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        sys.exit(STARTUP_FAILURE)
