"""The configuration in docs/hosting.md, in a real nginx, with HTTPS and a sub-path."""

import re
import shutil
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.players import LAYOUT, Seated, pair, play_round, refused
from tests.support.programs import free_port, missing
from tests.support.server import Server, until
from tests.support.streams import events, page_socket, panel_at

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"


def configuration(folder, port, inner_port):
    site = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000;": f"127.0.0.1:{inner_port};",
        "/etc/letsencrypt/live/example.org": str(folder),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own_files = "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors; events {{}}"
    return f"{main}\nhttp {{\naccess_log off;\n{own_files}{site}}}\n"


class Proxied:
    def __init__(self, folder):
        self.port = free_port()
        self.origin = f"https://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/watch"
        self.server = Server(f"sqlite:///{folder}/watch.db", folder, public_url=self.url, metrics="on")
        subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "privkey.pem"]
        openssl = [shutil.which("openssl") or missing("OpenSSL"), "req", "-x509", "-out", "fullchain.pem"]
        subprocess.run([*openssl, *subject, *key], cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def client(self):
        return httpx.Client(base_url=self.url, verify=self.tls, trust_env=False, timeout=20)

    def answers(self):
        try:
            with self.client() as client:
                return client.get("/healthz").is_success
        except httpx.TransportError:
            return False


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or missing("nginx")
    folder = tmp_path_factory.mktemp("nginx")
    proxied = Proxied(folder)
    (folder / "nginx.conf").write_text(configuration(folder, proxied.port, proxied.server.port))
    with proxied.server, subprocess.Popen([nginx, "-p", folder, "-c", folder / "nginx.conf"]) as process:
        try:
            until(proxied.answers)
            yield proxied
        finally:
            process.kill()


@pytest.fixture
def client(site):
    with site.client() as client:
        yield client


def test_a_match_is_played_live_through_the_proxy(site, client):
    made = client.post("/", data={"name": "Ana"}, headers={"origin": site.origin})
    match_id = made.headers["location"].removeprefix("/watch/m/")
    ana = Seated(client, client.cookies["watch_player"], match_id)
    with site.client() as other:
        ben = ana.invite(other)
        with page_socket(site.url, ben, ssl=site.tls, origin=site.origin) as page, events(ben) as stream:
            laid = client.post(f"/m/{match_id}/act", data={"version": 1, "type": "layout", "layout": LAYOUT})
            assert laid.headers["location"] == f"/watch/m/{match_id}"
            assert f'hx-post="/watch/m/{match_id}/act"' in panel_at(page, 2)
            assert stream.reaches(2)["url"] == f"{site.url}/m/{match_id}"


def test_every_link_stays_under_the_sub_path_and_none_has_the_inner_port(site, client):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben)
    waiting = Seated.create(client, ana.token)
    client.cookies["watch_player"] = ana.token
    queue = ["/watch/", f"/watch/m/{ana.id}", f"/watch/m/{waiting.id}", "/watch/manifest.webmanifest"]
    kinds = set()
    for path in queue:
        kind = path.partition("?")[0]
        if kind in kinds or kind.startswith(("/watch/puzzles", "/watch/analysis")):  # these wait for the solver
            continue
        kinds.add(kind)
        answer = client.get(site.origin + path)
        assert answer.status_code in (200, 303), path
        assert f":{site.server.port}" not in answer.text + str(answer.headers), path
        links = re.findall(r'(?:href|src|action|hx-get|hx-post|hx-ws:connect)="(/[^"]*)"', answer.text)
        assert [link for link in links if not link.startswith("/watch/")] == [], path
        queue += [link.replace("&amp;", "&") for link in re.findall(r'(?:href|src)="(/[^"#]*)', answer.text)]
        assert len(kinds) < 300
    assert len(kinds) > 10
    assert f"{site.url}/m/{waiting.id}" in client.get(f"/m/{waiting.id}").text


def test_the_api_document_leads_to_the_sub_path(client):
    assert client.get("/openapi.json").json()["servers"] == [{"url": "/watch"}]


def test_the_address_without_its_last_slash_works(site, client):
    assert client.get(site.url, follow_redirects=True).status_code == 200


def test_cookies_are_secure_and_kept_to_the_sub_path(client):
    cookie = client.post("/", data={"name": "Ana"}).headers["set-cookie"].lower().split("; ")
    assert {"secure", "httponly", "samesite=lax", "path=/watch"} <= set(cookie)


def test_another_sites_socket_is_refused(site, client):
    with pytest.raises(InvalidStatus, match="403"):
        page_socket(site.url, Seated.create(client), ssl=site.tls, origin="https://elsewhere.example").close()


def test_a_long_body_gets_the_sites_own_refusal(client):
    assert refused(client.post("/api/v1/records", content=b"x" * 5_000_000), 413) == "too_large"


def test_a_visitor_cannot_choose_their_own_address(site, client):
    client.get("/privacy", headers={"x-forwarded-for": "203.0.113.9"})
    assert until(lambda: re.search(r"(\S+) GET /watch/privacy", site.server.log.read_text()))[1] == "127.0.0.1"


def test_metrics_are_kept_from_the_public(site, client):
    assert client.get("/metrics").status_code == 404
    assert "watch_requests" not in client.get("/watch/metrics").text
    with site.server.client() as inside:
        assert "watch_requests_total" in inside.get("/metrics").text
