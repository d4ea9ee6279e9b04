"""`serve --share`, with a stand-in for cloudflared."""

import re
import signal
from contextlib import contextmanager
from http.cookiejar import CookieJar

import httpx
import psutil
import pytest

from app.cli.hosting.tunnel import address_in
from tests.support.cloudflared import REAL_ADDRESS, StandIn
from tests.support.players import Seated, ok, pair, refused
from tests.support.server import Server, until

FORGED = {
    "X-Forwarded-For": "127.0.0.1",
    "X-Forwarded-Host": "localhost",
    "X-Forwarded-Proto": "http",
    "Cf-Connecting-Ip": "127.0.0.1",
    "Forwarded": "for=127.0.0.1;host=localhost",
    "X-Real-Ip": "::1",
}


class Shared(Server):
    def __init__(self, folder, *arguments, **settings):
        super().__init__(f"sqlite:///{folder}/watch.db", folder, "--share", *arguments, **settings)
        self.tunnel = StandIn(folder)
        self.tunnel.put_before(self)

    def said(self, words):
        return self.log.read_text().count(words)

    def new_address(self, old=None):
        return until(lambda: self.tunnel.runs and self.said(url := self.tunnel.url) and url != old and url)

    def from_afar(self, address="203.0.113.7"):
        """It connects to the stand-in, and keeps cookies as a browser at the tunnel's address would."""
        run = self.tunnel.runs[-1]
        headers = {"Host": run["host"], REAL_ADDRESS: address}
        url = f"https://127.0.0.1:{run['port']}"
        return httpx.Client(base_url=url, headers=headers, cookies=CookieJar(), verify=False, trust_env=False)

    def move_house(self):
        old = self.new_address()
        self.tunnel.die()
        return self.new_address(old)


def ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Shared(tmp_path_factory.mktemp("shared"), "--workers", "2", metrics="on", rate_limits="off") as server:
        server.new_address()
        yield server


@contextmanager
def browser_of(client, seated):
    client.cookies.set("watch_player", seated.token)
    with client:
        yield client


def fresh_link(client, seated):
    with browser_of(client, seated):
        page = client.post(f"/m/{seated.id}/fresh-link", follow_redirects=True)
    return re.search(r'id="link"[^>]* value="([^"]+)"', page.text)[1]


def come_back(client, link):
    path = httpx.URL(link).path
    client.get(path)
    return client.post(path, data={"link": link})


def player_at(client):
    answer = client.get("/api/v1/me")
    return answer.json()["id"] if answer.is_success else None


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("INF |  https://a-b-3.trycloudflare.com   |", "https://a-b-3.trycloudflare.com"),
        ("INF |  https://api-of-tiles.trycloudflare.com|", "https://api-of-tiles.trycloudflare.com"),
        ('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"', None),
        ("INF Requesting new quick Tunnel on trycloudflare.com...", None),
        ("https://a.trycloudflare.com.example.org", None),
    ],
)
def test_the_address_is_read_from_the_log(line, address):
    assert address_in(line) == address


def test_the_host_needs_nothing_and_links_carry_the_tunnels_address(shared):
    assert shared.client().get("/").status_code == 200
    ana = Seated.create(shared.client())
    assert {Seated(shared.client(), ana.token, ana.id).state()["url"] for _ in range(6)} == {
        f"{shared.tunnel.url}/m/{ana.id}"
    }
    assert ana.invite(shared.from_afar()).get("/me")["name"] == "Ben"
    assert (shared.said("Cloudflare carries"), shared.said("█") > 0) == (1, True)
    assert "--no-autoupdate" in shared.tunnel.runs[-1]["arguments"]


@pytest.mark.parametrize("headers", [{}, FORGED])
def test_a_stranger_gets_nowhere(shared, headers):
    ana, _ = pair(shared.client())
    stranger = shared.from_afar()
    stranger.headers.update(headers)
    for path in ("/", f"/m/{ana.id}", "/manual/api"):
        assert stranger.get(path).headers["location"].startswith("/enter")
    assert "passphrase" not in stranger.get("/enter").text
    stranger.post("/enter", data={"key": ""})
    for path, body in (("matches", {}), ("enter", {"passphrase": ""}), (f"matches/{ana.id}/join", {})):
        assert refused(stranger.post(f"/api/v1/{path}", json=body), 403) == "private_site"
    assert (stranger.get("/metrics").status_code, shared.client().get("/metrics").status_code) == (404, 200)


def test_nothing_on_the_tunnels_port_is_local_even_with_no_header_to_tell(shared):
    origin = shared.tunnel.runs[-1]["arguments"][-1]
    assert refused(httpx.post(f"{origin}/api/v1/matches", json={}, trust_env=False), 403) == "private_site"


@pytest.mark.parametrize("headers", [{"Host": "example.org"}, {"X-Forwarded-For": "127.0.0.1"}, {"Cf-Ray": "1"}])
def test_another_name_or_proxy_for_this_machine_is_not_the_host(shared, headers):
    assert refused(shared.client().post("/api/v1/matches", json={}, headers=headers), 403) == "private_site"


def test_visitors_are_told_apart_by_their_real_addresses(shared):
    shared.from_afar("198.51.100.23").get("/rules", headers=FORGED)
    until(lambda: shared.said("198.51.100.23"))


def test_a_fresh_link_is_for_the_same_player_only_if_the_host_gains_nothing_by_it(shared):
    host = shared.client()
    matches = {kind: pair(host, shared.from_afar()) for kind in ("guest", "key", "group", "match", "later", "back")}
    friends = {kind: Seated(host, ben.token, ben.id) for kind, (_, ben) in matches.items()}
    ids = {kind: ben.get("/me")["id"] for kind, ben in friends.items()}
    assert host.post("/api/v1/me/key", json={}, headers=friends["key"].headers).is_success
    group = ok(host.post("/api/v1/groups", json={"name": "Club"}, headers=friends["key"].headers), 201)
    ok(host.post("/api/v1/groups/join", json={"code": group["group"]["code"]}, headers=friends["group"].headers))
    Seated.create(host, friends["match"].token)
    address = shared.move_house()

    for kind in ("key", "group", "match"):
        link = fresh_link(shared.client(), matches[kind][0])
        assert link.startswith(f"{address}/link#")
        disguised = shared.from_afar()
        come_back(disguised, link.replace("/link#", f"/m/{friends[kind].id}/return#"))
        assert player_at(disguised) is None
    assert "/link#" in fresh_link(shared.from_afar(), matches["back"][1]), "only the host's machine makes one"

    link, too_late = fresh_link(shared.client(), matches["later"][0]), shared.from_afar()
    Seated.create(host, friends["later"].token)
    come_back(too_late, link)
    assert player_at(too_late) is None

    ana, ben = matches["guest"]
    link, friend, second = fresh_link(shared.client(), ana), shared.from_afar(), shared.from_afar()
    assert link.startswith(f"{address}/m/{ana.id}/return#")
    with browser_of(shared.client(), ana) as own:
        come_back(own, link)
        assert player_at(own) == ana.get("/me")["id"]
    friend.get(f"/m/{ana.id}/return")
    before = httpx.Cookies(friend.cookies)
    for _ in range(2):  # a double tap, whose first answer is lost
        friend.cookies = httpx.Cookies(before)
        assert come_back(friend, link).headers["location"] == f"/m/{ana.id}"
        assert "watch_player" in friend.cookies
    assert player_at(friend) == ids["guest"]
    come_back(second, link)
    assert player_at(second) is None
    until(lambda: host.get("/api/v1/me", headers=ben.headers).status_code == 401)
    until(lambda: "/link#" in fresh_link(shared.client(), ana))  # he is here now


def test_a_tunnel_that_refuses_is_slow_or_is_dropped_is_tried_again_and_dies_with_the_server(tmp_path):
    server = Shared(tmp_path)
    server.tunnel.behave("refusing")
    with server:
        assert server.said("The tunnel did not open") == server.said("connection refused") == 1
        server.tunnel.behave("slowly")
        ana = Seated.create(server.client())
        with browser_of(server.client(), ana) as host:
            page = host.get(f"/m/{ana.id}").text
        assert ("The link is not ready yet" in page, 'id="link"' in page) == (True, False)
        server.tunnel.behave("well")
        first, pid = server.new_address(), server.tunnel.runs[-1]["pid"]
        server.tunnel.be_dropped()
        second = server.new_address(first)
        assert (ana.state()["url"], ended(pid)) == (f"{second}/m/{ana.id}", True)
        server.process.send_signal(signal.SIGKILL)
        until(lambda: ended(server.tunnel.runs[-1]["pid"]))


def test_the_tunnel_stops_with_the_server(shared):
    shared.stop()
    assert (shared.process.returncode, ended(shared.tunnel.runs[-1]["pid"])) == (0, True)
