"""Connections that send nothing are closed, and keep nobody else out."""

import socket
from contextlib import ExitStack, suppress

from tests.support.players import pair, play_round
from tests.support.server import Server
from tests.support.streams import events

_LIMITS = "app.cli.hosting.connections."


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), 20)


def is_closed(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_a_silent_or_slow_connection_is_closed_and_a_stream_is_not(sqlite_url, tmp_path):
    constants = {_LIMITS + "FIRST_REQUEST_SECONDS": 0.5, _LIMITS + "BODY_SECONDS": 1}
    with Server(sqlite_url, tmp_path, constants=constants) as server, server.client() as client:
        ana, _ = pair(client)
        with events(ana), connect(server) as silent, connect(server) as head, connect(server) as body:
            head.sendall(b"GET / HTTP/1.1\r\nHost: te")
            body.sendall(b"POST /api/v1/matches HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n{")
            assert [is_closed(each) for each in (silent, head, body)] == [True] * 3
            assert client.get(f"{ana.path}/presence").json()["orange"]


def test_the_oldest_silent_connections_make_room(sqlite_url, tmp_path):
    constants = {_LIMITS + "FIRST_REQUEST_SECONDS": 600, _LIMITS + "MOST_WAITING": 20}
    with Server(sqlite_url, tmp_path, constants=constants) as server, server.client() as client, ExitStack() as stack:
        ana, ben = pair(client)
        flood = [stack.enter_context(connect(server)) for _ in range(60)]
        assert all(map(is_closed, flood[:40]))
        assert play_round(ana, ben)["rounds"][0]["winner"]


def test_a_flood_from_one_address_closes_no_connection_of_another(sqlite_url, tmp_path):
    constants = {_LIMITS + "FIRST_REQUEST_SECONDS": 600, _LIMITS + "MOST_WAITING": 20}
    with Server(sqlite_url, tmp_path, constants=constants) as server, connect(server) as mine, ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        flood = [stack.enter_context(socket.create_connection(address, 20, ("127.0.0.2", 0))) for _ in range(60)]
        assert all(map(is_closed, flood[:40]))
        mine.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert mine.recv(12) == b"HTTP/1.1 200"
