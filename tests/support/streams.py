"""Open event streams and page sockets, as a test waits on them."""

import json
import time
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE_SECONDS = 30


def _first(messages, wanted):
    deadline, latest = time.monotonic() + PATIENCE_SECONDS, None
    for message in messages:  # heartbeats come as `None`, so the deadline is looked at
        if message is not None and wanted(latest := message):
            return message
        assert time.monotonic() < deadline, f"the latest was {latest}"
    raise AssertionError(f"the stream ended after {latest}")


class Events:
    def __init__(self, response):
        lines = response.iter_lines()
        self.messages = (json.loads(line[6:]) if line.startswith("data: ") else None for line in lines)

    def until(self, wanted):
        return _first(self.messages, wanted)

    def reaches(self, version):
        return self.until(lambda state: state["version"] >= version)


@contextmanager
def events(player, client=None):
    """The player's event stream, with presence, once its first state has come."""
    path = f"{player.path}/events?presence=true"
    with (client or player.client).stream("GET", path, headers=player.headers) as response:
        assert response.status_code == 200
        stream = Events(response)
        stream.first = stream.reaches(0)
        yield stream


def page_socket(base_url, player, **options):
    url = f"{base_url.replace('http', 'ws', 1)}/m/{player.id}/live"
    headers = {"Cookie": f"watch_player={player.token}"} | options.pop("headers", {})
    return connect(url, additional_headers=headers, proxy=None, close_timeout=1, **options)


def panel_at(socket, version):
    """The markup that the socket pushes for that version."""
    pushed = iter(lambda: socket.recv(PATIENCE_SECONDS), None)
    return _first(pushed, lambda markup: f'data-version="{version}"' in markup)
