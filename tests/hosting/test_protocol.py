"""HTTP as odd, slow and greedy clients speak it, to a real server with 4,096 files."""

import http.client
import inspect
import json
import re
import shutil
import socket
import struct
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidStatus

from app.cli.hosting.door import PER_ADDRESS
from app.cli.hosting.network import allow_many_connections
from app.cli.hosting.protocol import MOST_PIPELINED
from app.web.limits import HEAD_BYTES
from tests.support.players import ok, pair
from tests.support.programs import missing
from tests.support.server import Server, until
from tests.support.streams import events, page_socket, panel_at

PROXY, VISITOR = "127.0.0.9", "127.0.0.2"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("protocol")
    server = Server(f"sqlite:///{folder}/watch.db", folder, trusted_proxies=PROXY)
    server.command = [shutil.which("prlimit") or missing("prlimit"), "--nofile=4096", *server.command]
    with server:
        yield server
    assert "Traceback" not in server.log.read_text()


def dial(server, source=VISITOR):
    return socket.create_connection(("127.0.0.1", server.port), 30, (source, 0))


def answer_on(connection):
    with closing(http.client.HTTPResponse(connection)) as answer:
        answer.begin()
        return answer.status, answer.read()


def closed(connection):
    connection.setblocking(False)
    try:
        return not connection.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except ConnectionError:
        return True
    finally:
        connection.settimeout(30)


@pytest.fixture(scope="module")
def watchers(server):
    with server.client() as client:
        ana, ben = pair(client)
        with events(ben) as stream, page_socket(server.url, ben) as page:
            yield ana, stream, page


@pytest.fixture(scope="module")
def dawdlers(server, watchers):
    """Opened before the tests that need no crowd, so that their time runs out meanwhile."""
    beginnings = {
        "silent": b"",
        "head": b"GET / HTTP/1.1\r\nX-Slow: ",
        "body": b"POST /api/v1/matches HTTP/1.1\r\nContent-Length: 9000\r\n\r\n",
        "unwanted body": b"GET /static/none HTTP/1.1\r\nContent-Length: 9000\r\n\r\n",
    }
    with ExitStack() as stack:
        opened = {name: stack.enter_context(dial(server)) for name in (*beginnings, "kept alive")}
        opened["kept alive"].sendall(HEALTH)
        answer_on(opened["kept alive"])
        for name, beginning in beginnings.items():
            opened[name].sendall(beginning)
        answer_on(opened["unwanted body"])
        yield opened


@pytest.mark.usefixtures("dawdlers")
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
    [
        (b"GET /healthz HTTP/1.1\r\nX: %b\r\n\r\n" % (b"x" * (HEAD_BYTES - 100)), 200),
        (b"GET /healthz HTTP/1.1\r\nX: %b\r\n\r\n" % (b"x" * HEAD_BYTES), 431),
        (b"GET /healthz HTTP/1.1\r\n%b\r\n" % (b"X: %b\r\n" % (b"x" * 1000) * 120), 431),
        (b"GET /healthz?%b HTTP/1.1\r\n\r\n" % (b"x" * 120_000), 431),
        (b"CONNECT a:80 HTTP/1.1\r\n\r\n", 400),
        (b"nonsense\r\n\r\n", 400),
    ],
    ids=["within", "one header", "many headers", "address", "connect", "nonsense"],
)
def test_a_head_is_judged_even_when_it_comes_all_at_once(server, sent, status):
    with dial(server) as connection:
        connection.sendall(sent)
        assert answer_on(connection)[0] == status


def test_a_long_pipeline_is_answered_in_part_and_then_closed(server):
    with dial(server) as connection, connection.makefile("rb") as answers:
        connection.sendall(HEALTH * 200)
        assert answers.read().count(b"HTTP/1.1 200") == MOST_PIPELINED + 1


def test_a_client_that_pipelines_and_never_reads_leaves_no_traceback(server):
    def answered():
        return server.log.read_text().count("GET /openapi.json")

    def stalled():
        before = answered()
        return all(server.healthy() for _ in range(5)) and 0 < before == answered()

    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # which keeps the server's buffer small too
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(b"GET /openapi.json HTTP/1.1\r\n\r\n" * MOST_PIPELINED)
        until(stalled)
        assert answered() < MOST_PIPELINED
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


def test_clients_that_dawdle_are_closed_and_streams_are_not(dawdlers, watchers):
    slow = [connection for name, connection in dawdlers.items() if name != "kept alive"]

    def dribble():
        for connection in slow[1:]:
            with suppress(ConnectionError):
                connection.send(b" ")
        return all(map(closed, slow))

    ana, stream, page = watchers
    until(dribble, 30)
    assert stream.reaches(ana.lay()["version"])
    assert panel_at(page, 2)
    dawdlers["kept alive"].sendall(HEALTH)
    assert answer_on(dawdlers["kept alive"])[0] == 200


@pytest.mark.parametrize("sources", [["127.0.0.3"], [f"127.0.1.{n}" for n in range(1, 43)]], ids=["one", "many"])
def test_idle_connections_keep_nobody_out(server, sources):
    if allow_many_connections() < 8000:
        missing("A limit of 8,000 open files")
    with ExitStack() as stack, server.client() as client:
        ana, ben = pair(client)
        page = stack.enter_context(page_socket(server.url, ben))
        pupils = [stack.enter_context(dial(server)) for _ in range(30 * 6)]
        idle = []
        for number in range(4200):
            idle.append(stack.enter_context(dial(server, sources[number % len(sources)])))
            if not number % 1000:  # or the kernel's queue would overflow, and hold this test up
                assert server.healthy()
        for source in (VISITOR, sources[0], PROXY):
            with dial(server, source) as newcomer:
                newcomer.sendall(HEALTH)
                assert answer_on(newcomer)[0] == 200
        if len(sources) == 1:
            assert sum(not closed(each) for each in idle) <= PER_ADDRESS
            assert not any(map(closed, pupils))
        assert panel_at(page, ana.lay()["version"])


def test_a_trusted_proxy_may_have_more_than_an_address(server):
    allow_many_connections()
    with ExitStack() as stack:
        opened = [stack.enter_context(dial(server, PROXY)) for _ in range(PER_ADDRESS + 100)]
        for connection in (opened[-1], opened[0]):
            connection.sendall(HEALTH)
            assert answer_on(connection)[0] == 200


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (
            HttpToolsProtocol,
            "_should_upgrade _start_asgi_task _unset_keepalive_if_required handle_websocket_upgrade send_400_response"
            " on_response_complete client cycle headers parser pipeline transport url",
        ),
        (RequestResponseCycle, "disconnected keep_alive message_event more_body response_complete"),
        (WebSocketsSansIOProtocol, "conn handle_connect queue response send transport"),
    ],
)
def test_uvicorn_still_has_all_that_is_used_of_it(kind, names):
    source = inspect.getsource(kind)
    assert [name for name in names.split() if not re.search(rf"self\.{name}\b", source)] == []


def test_uvicorn_asks_no_more_of_a_sockets_queue_than_ours_has():
    asked = set(re.findall(r"self\.queue\.(\w+)", inspect.getsource(WebSocketsSansIOProtocol)))
    assert asked == {"empty", "get", "put_nowait"}
