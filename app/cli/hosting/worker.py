"""What each server process runs. uvicorn imports it by name, so that a new worker answers health checks at once."""

import asyncio
import multiprocessing
import signal
import threading
from types import FrameType

from app.cli.environment import read_settings
from app.cli.hosting.arrivals import ProxyHeaders, SharedArrivals
from app.cli.hosting.connections import NoteRequests
from app.cli.hosting.network import allow_many_connections
from app.core.live.hub import Hub
from app.main import Application
from app.web.site import Site


def application() -> NoteRequests:
    """Called after uvicorn has set its signal handlers."""
    settings = read_settings()
    app = Application(settings)
    allow_many_connections()
    for number in (signal.SIGINT, signal.SIGTERM):
        _end_streams_on(number, app.site)
    threading.Thread(target=_stop_with_the_supervisor, name="watch-supervisor", daemon=True).start()
    proxied = ProxyHeaders(app, settings.trusted_proxies)  # type: ignore[arg-type]
    return NoteRequests(SharedArrivals(app, proxied, settings) if settings.shared else proxied)


def _end_streams_on(number: signal.Signals, site: Site) -> None:
    """An open event stream would hold up the shutdown."""
    loop, stop_server = asyncio.get_running_loop(), signal.getsignal(number)

    def end_streams() -> None:
        if hasattr(site, "services"):
            site.services[Hub].close_watchers()

    def handle(received: int, frame: FrameType | None) -> None:
        if callable(stop_server):
            stop_server(received, frame)
        loop.call_soon_threadsafe(end_streams)

    signal.signal(number, handle)


def _stop_with_the_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next server."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
