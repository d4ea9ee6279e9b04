"""The guards of a real server with its default settings, limits on."""

import http.client
import itertools
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.records import MAX_RECORD_BYTES
from app.web import limits
from app.web.guards import LINGER_BYTES
from tests.records.samples import CLEAN
from tests.support.players import LAYOUT, Seated, ok, pair, play_round, refused
from tests.support.server import Server, until
from tests.support.site import site
from tests.support.streams import events, page_socket, panel_at

_ADDRESSES = (f"203.0.113.{last}" for last in itertools.count(1))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's loopback range or TCP options")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    with Server(f"sqlite:///{folder}/watch.db", folder) as server:
        yield server


@pytest.fixture
def client(server):
    """Each test is a visitor of its own, as a trusted proxy would name them."""
    with server.client() as client:
        client.headers["x-forwarded-for"] = next(_ADDRESSES)
        yield client


def raw(server, head, receive_buffer=None):
    connection = socket.socket()
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(20)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall("".join(f"{line}\r\n" for line in (*head, "Host: test", "")).encode())
    return connection


def status_on(connection):
    with closing(http.client.HTTPResponse(connection)) as response:
        response.begin()
        return response.status


@pytest.fixture(scope="module", autouse=True)
def never_reading(server):
    """An event stream and a page socket that read nothing. They begin first, and the last test sees them dropped."""
    upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    with server.client() as client, ExitStack() as stack:
        ana, ben = pair(client)
        heads = [
            [f"GET {ana.path}/events HTTP/1.1"],
            [f"GET /m/{ana.id}/live HTTP/1.1", *upgrade, f"Sec-WebSocket-Key: {'A' * 22}=="],
        ]
        ports = {stack.enter_context(raw(server, head, 1024)).getsockname()[1] for head in heads}
        until(lambda: ok(client.get(f"{ana.path}/presence"))["watching"] == 2)
        for _ in range(14):
            play_round(ana, ben, ["a1"])
            ben.act("offer_takeback")
            ana.act("accept_takeback")
        yield ana, ports


@pytest.mark.parametrize("path", ["/", "/rules", "/no-such-page", "/api/v1/matches", "/favicon.ico"])
def test_every_answer_has_a_strict_policy(client, path):
    headers = client.get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookie_flags(client, scheme):
    client.headers["x-forwarded-proto"] = scheme
    answers = [client.get("/"), client.post("/", data={}), client.post("/preferences", data={"theme": "dark"})]
    for answer in answers:
        assert answer.headers.get_list("set-cookie")
        for cookie in answer.headers.get_list("set-cookie"):
            flags = set(cookie.lower().split("; "))
            assert {"httponly", "samesite=lax"} <= flags
            assert ("secure" in flags) == (scheme == "https")


@on_linux
def test_forwarded_headers_from_an_untrusted_peer_are_ignored(server):
    claims = {"x-forwarded-proto": "https", "x-forwarded-for": "198.51.100.1", "x-forwarded-host": "elsewhere.example"}
    transport = httpx.HTTPTransport(local_address="127.0.0.2")
    with httpx.Client(base_url=server.url, transport=transport, headers=claims, trust_env=False) as stranger:
        assert "secure" not in stranger.get("/").headers["set-cookie"].lower()
        assert Seated.create(stranger).state()["url"].startswith(server.url)
    assert "127.0.0.2 POST /api/v1/matches 201" in server.log.read_text()
    assert "198.51.100.1" not in server.log.read_text()


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_sites_form_and_socket_are_refused(server, client, headers):
    ana, _ = pair(client)
    client.cookies["watch_player"] = ana.token
    resign = {"version": 1, "type": "resign_match"}
    assert client.post(f"/m/{ana.id}/act", data=resign, headers=headers).status_code == 403
    assert refused(client.post(f"{ana.path}/actions", json=resign, headers=headers), 403) == "cross_site"
    assert ana.state()["status"] == "playing"
    with pytest.raises(InvalidStatus, match="403"):
        page_socket(server.url, ana, headers=headers).close()


def test_the_sites_own_form_and_socket_are_let_in(server, client):
    assert client.post("/", data={}, headers={"origin": server.url}).status_code == 303
    with page_socket(server.url, Seated.create(client), origin=server.url) as page:
        assert panel_at(page, 0)


@pytest.mark.parametrize(
    ("path", "most", "words"),
    [
        ("/api/v1/matches", limits.BODY_BYTES, '"too_large"'),
        ("/api/v1/records", MAX_RECORD_BYTES, "the limit is 64 KB"),
        ("/api/v1/groups/a/members", limits.MAX_LIST_BYTES, "A list can have up to 1 MB"),
        ("/import", limits.IMPORT_FORM_BYTES, "a zip of records up to 2 MB"),
        ("/g/a/add", limits.IMPORT_FORM_BYTES, "A list can have up to 1 MB"),
        ("/", limits.BODY_BYTES, "<p>That is too long: the limit is 16 KB"),
        ("/no-such-page", limits.BODY_BYTES, "<p>That is too long"),
    ],
)
def test_a_long_body_is_refused_before_it_is_sent(server, path, most, words):
    head = [f"POST {path} HTTP/1.1", f"Content-Length: {most + 1}"]
    with raw(server, head) as connection, closing(http.client.HTTPResponse(connection)) as answer:
        answer.begin()
        assert (answer.status, words in answer.read().decode()) == (413, True)


def test_a_long_body_stops_even_a_route_that_reads_none(client):
    ana = Seated.create(client)
    answer = client.request("DELETE", "/api/v1/me", content=b"x" * (limits.BODY_BYTES + 1), headers=ana.headers)
    assert refused(answer, 413) == "too_large"
    ok(client.get("/api/v1/me", headers=ana.headers))


def test_a_stream_has_no_head(client):
    ana = Seated.create(client)
    assert [client.head(path).status_code for path in (ana.path, f"{ana.path}/events")] == [200, 405]


@pytest.mark.parametrize(
    ("start", "chunked", "status"),
    [
        ("POST /api/v1/matches", False, 413),
        ("POST /api/v1/matches", True, 413),
        ("POST /api/v1/records", True, 413),
        ("POST /import", True, 413),
        ("POST /forget", True, 413),
        ("POST /no-such-page", True, 404),
        ("GET /healthz", False, 413),
        ("GET /healthz", True, 200),
    ],
)
def test_a_long_body_is_not_read_to_its_end(server, start, chunked, status):
    piece, size, sent = b"x" * 65536, 16 * LINGER_BYTES, 0
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {size}"
    with raw(server, [f"{start} HTTP/1.1", framing, "Content-Type: application/x-www-form-urlencoded"]) as connection:
        with suppress(ConnectionError):
            while sent < size:
                connection.sendall(b"10000\r\n" + piece + b"\r\n" if chunked else piece)
                sent += len(piece)
        assert sent < size
        assert status_on(connection) == status


def test_a_client_that_sends_all_before_it_reads_gets_the_refusal(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("POST", "/api/v1/records", b"x" * (LINGER_BYTES // 2))
        assert b"too_large" in connection.getresponse().read()


def test_a_short_chunked_body_is_read(client):
    answer = client.post("/api/v1/matches", content=iter([b'{"name":', b' "Ana"}']))
    assert ok(answer, 201)["match"]["players"]["orange"]["name"] == "Ana"
    assert "connection" not in answer.headers


@pytest.mark.parametrize(
    ("rate", "send"),
    [
        (limits.NEW_MATCHES, lambda client: client.post("/api/v1/matches")),
        (limits.IMPORTS, lambda client: client.post("/api/v1/records", content="nonsense")),
    ],
    ids=["matches", "imports"],
)
def test_past_a_rate_the_refusal_is_clear_and_moves_go_on(server, client, rate, send):
    ana, ben = pair(client)
    answers = (send(client) for _ in range(3 * rate.per_player))
    allowed, answer = next(each for each in enumerate(answers) if each[1].status_code == 429)
    assert allowed >= rate.per_player - 1
    assert refused(answer, 429) == "rate_limited"
    assert 1 <= int(answer.headers["retry-after"]) <= 60
    assert play_round(ana, ben)["rounds"][0]["winner"]
    client.headers["x-forwarded-for"] = next(_ADDRESSES)
    assert send(client).status_code != 429


def test_analysis_is_limited_unless_limits_are_off(sqlite_url, ready_engine, monkeypatch):
    """With a lower limit: a busy machine may not get through the real one in a minute."""
    monkeypatch.setattr(limits.ANALYSIS, "per_player", 2)
    for enabled, third in ((True, 429), (False, 200)):
        with site(sqlite_url, ready_engine, rate_limits=enabled) as client:
            answers = [client.get("/api/v1/analysis", params={"layout": LAYOUT, "moves": "a1,c3"}) for _ in range(3)]
        assert [answer.status_code for answer in answers] == [200, 200, third]


def test_open_streams_are_limited_and_given_back(server, client):
    ana, address = Seated.create(client), client.headers["x-forwarded-for"]
    head = [f"GET {ana.path}/events HTTP/1.1", f"X-Forwarded-For: {address}"]
    with ExitStack() as stack:
        for _ in range(limits.STREAMS_PER_ADDRESS):
            assert status_on(stack.enter_context(raw(server, head))) == 200
        assert refused(client.get(f"{ana.path}/events"), 429) == "too_many_streams"
        page = stack.enter_context(page_socket(server.url, ana, headers={"x-forwarded-for": address}))
        with pytest.raises(ConnectionClosed, match="1013"):
            page.recv(20)
    until(lambda: ok(client.get(f"{ana.path}/presence"))["watching"] == 0)
    with events(ana) as stream:
        assert stream.first["id"] == ana.id


def test_a_class_of_thirty_behind_one_address_meets_no_limit(server):
    address = {"x-forwarded-for": next(_ADDRESSES)}

    def pupil(number):
        with server.client() as client, ExitStack() as stack:
            client.headers.update(address)
            for _ in range(2):
                host, guest = pair(client, rounds=1)
                stack.enter_context(page_socket(server.url, host, headers=address, max_queue=None))
                stack.enter_context(events(guest))
                finished = play_round(host, guest)
            ok(client.post("/api/v1/records", content=CLEAN), 201)
            for moves in ("a1,c3", f"{'abcde'[number % 5]}{number // 5 % 5 + 1}", "a1,c3,a2"):
                ok(client.get("/api/v1/analysis", params={"layout": LAYOUT, "moves": moves}, timeout=120))
            return finished["status"]

    with ThreadPoolExecutor(30) as threads:
        assert list(threads.map(pupil, range(30))) == ["finished"] * 30


def test_the_log_has_one_line_a_request_and_no_secret(server, client):
    ana, _ = pair(client)
    client.cookies["watch_player"] = ana.token
    secret = re.search(r"/link#([\w-]+)", client.post("/link/device", follow_redirects=True).text)[1]
    client.post("/link", data={"link": secret})
    client.get(f"/m/{ana.id}", params={"token": ana.token})
    client.post(f"{ana.path}/actions", content="{", headers=ana.headers)
    client.get("/two%0Alines")
    log = until(lambda: "GET other 303" in (text := server.log.read_text()) and text)
    assert log.count(f" {client.headers['x-forwarded-for']} ") == 8
    assert "GET /m/{match_id} 200" in log
    assert ana.id not in log
    assert ana.token not in log
    assert secret not in log


def test_metrics_are_off(client):
    assert client.get("/metrics").status_code == 404


@on_linux
def test_a_client_that_never_reads_is_dropped(server, never_reading):
    ana, ports = never_reading
    process = psutil.Process(server.process.pid)
    until(lambda: not ports & {each.raddr.port for each in process.net_connections("tcp") if each.raddr}, 60)
    until(lambda: ok(ana.client.get(f"{ana.path}/presence"))["watching"] == 0)
    assert not re.search("ERROR|Traceback", server.log.read_text())
