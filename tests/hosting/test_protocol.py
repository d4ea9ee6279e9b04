"""HTTP as odd, slow and greedy clients speak it, to a real server."""

import http.client
import json
import re
import socket
import struct
from contextlib import closing, suppress

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from app.web.limits import HEAD_BYTES
from tests.support.players import ok, pair
from tests.support.server import Server, until
from tests.support.streams import page_socket, panel_at

PROXY, VISITOR = "127.0.0.9", "127.0.0.2"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("protocol")
    server = Server(f"sqlite:///{folder}/watch.db", folder, trusted_proxies=PROXY)
    with server:
        yield server
    assert "Traceback" not in server.log.read_text()


def dial(server, source=VISITOR):
    return socket.create_connection(("127.0.0.1", server.port), 30, (source, 0))


def answer_on(connection):
    with closing(http.client.HTTPResponse(connection)) as answer:
        answer.begin()
        return answer.status, answer.read()


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("together", [False, True])
def test_a_request_that_offers_http2_keeps_its_body(server, chunked, together):
    body = b'{"opponent": "computer"}'
    framing = b"Transfer-Encoding: chunked" if chunked else b"Content-Length: %d" % len(body)
    head = b"POST /api/v1/matches HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n%b%b\r\n\r\n" % (
        H2C,
        framing,
    )
    body = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body) if chunked else body
    with dial(server) as connection:
        for _ in range(2):
            connection.sendall(head + body if together else head)
            if not together:
                assert server.healthy()
                connection.sendall(body)
            status, made = answer_on(connection)
            assert (status, json.loads(made)["match"]["settings"]["opponent"]) == (201, "computer")


@pytest.mark.parametrize(
    ("sent", "status"),
    [(HEALTH[:-2] + b"X: %b\r\n\r\n" % (b"x" * (HEAD_BYTES - 100)), 200), (b"nonsense\r\n\r\n", 400)],
    ids=["long", "nonsense"],
)
def test_an_odd_head_is_answered(server, sent, status):
    with dial(server) as connection:
        connection.sendall(sent)
        assert answer_on(connection)[0] == status


@pytest.mark.parametrize(
    ("start", "piece"),
    [(b"GET /?", b"x"), (HEALTH[:-2] + b"X: ", b"x"), (HEALTH[:-2], b"X: y\r\n")],
    ids=["address", "one header", "many headers"],
)
def test_a_head_without_end_is_cut_off(server, start, piece):
    with dial(server) as connection, connection.makefile("rb") as answer:
        with suppress(ConnectionError):
            connection.sendall(start + piece * 2 * HEAD_BYTES)
        assert answer.readline().startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("piece_size", [1, 7, 10_000])
def test_pipelined_requests_are_answered_in_order_however_they_are_cut(server, piece_size):
    start, body = b"POST /api/v1/matches HTTP/1.1\r\nHost: a\r\n", b'{"rounds":\r\n\r\n%d}'
    sized = start + b"Content-Length: 16\r\n\r\n" + body % 1
    chunked = start + b"Transfer-Encoding: chunked\r\n\r\n10\r\n" + body % 2 + b"\r\n0\r\n\r\n"
    sent = sized + chunked + b"\r\n" + sized + HEALTH[:-2] + b"Connection: close\r\n\r\n"
    with dial(server) as connection, connection.makefile("rb") as answers:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for at in range(0, len(sent), piece_size):
            connection.sendall(sent[at : at + piece_size])
        answered = answers.read()
    assert re.findall(rb"HTTP/1.1 (\d+)", answered) == [b"201", b"201", b"201", b"200"]
    assert re.findall(rb'"rounds":(\d)', answered) == [b"1", b"2", b"1"]


def test_trailers_without_end_are_cut_off(server):
    head = b"POST /api/v1/matches HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n"
    with dial(server) as connection, pytest.raises(ConnectionError):
        connection.sendall(head)
        for _ in range(1000):
            connection.sendall(b"X: y\r\n" * HEAD_BYTES)


def test_a_page_is_sent_compressed_pushes_and_no_compressor_is_kept_for_it(server):
    with server.client() as client, page_socket(server.url, pair(client)[0]) as page:
        assert panel_at(page, 1)
        agreed = page.response.headers["sec-websocket-extensions"]
    assert {"permessage-deflate", "server_no_context_takeover", "client_no_context_takeover"} <= {*agreed.split("; ")}


def test_a_client_that_pipelines_and_never_reads_leaves_no_traceback(server):
    def answered():
        return server.log.read_text().count("GET other 200")

    def stalled():
        before = answered()
        return all(server.healthy() for _ in range(5)) and 0 < before == answered()

    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # which keeps the server's buffer small too
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: a\r\n\r\n" * 32)
        until(stalled)
        assert answered() < 32
    assert server.healthy()
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    ("path", "allowed"),
    [("/api/v1/matches", "GET, HEAD, POST"), ("/m/a/go-on", "POST"), ("/api/v1/matches/a/events", "GET")],
)
def test_a_wrong_method_is_told_all_the_right_ones(server, path, allowed):
    with server.client() as client:
        answer = client.put(path)
    assert (answer.status_code, answer.headers["allow"]) == (405, allowed)


def test_only_a_trusted_proxy_may_name_the_host(server):
    forwarded = {"X-Forwarded-Host": "watch.example, inner.example", "X-Forwarded-Proto": "https"}
    options = {"headers": forwarded, "origin": "https://watch.example"}
    with server.client() as direct, httpx.Client(transport=httpx.HTTPTransport(local_address=PROXY)) as proxy:
        ana, _ = pair(direct)
        assert ok(proxy.get(server.url + ana.path, headers=forwarded))["url"] == f"https://watch.example/m/{ana.id}"
        assert ok(direct.get(ana.path, headers=forwarded))["url"] == f"{server.url}/m/{ana.id}"
        with page_socket(server.url, ana, sock=dial(server, PROXY), **options) as page:
            assert panel_at(page, 1)
        with pytest.raises(InvalidStatus, match="403"), page_socket(server.url, ana, **options):
            pass
