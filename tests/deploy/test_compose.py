"""The files in deploy/, read by the real Compose and served by the real Caddy, on loopback."""

import json
import os
import shutil
import ssl
import subprocess
from ipaddress import ip_address, ip_network
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.players import pair, play_round, states
from tests.support.programs import free_port
from tests.support.server import Server, until

DEPLOY = Path(__file__).parents[2] / "deploy"
REQUIRED = {"DOMAIN": "example.org", "POSTGRES_PASSWORD": "p@ss/word"}


def compose(file, **variables):
    command = ["docker-compose", "--env-file", os.devnull, "--file", DEPLOY / file, "config", "--format", "json"]
    return subprocess.run(command, env={"PATH": os.environ["PATH"], **variables}, capture_output=True, text=True)


def configured(file, **variables):
    result = compose(file, **variables)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("file", ["compose.yaml", "compose.https.yaml"])
def test_settings_pass_through_and_the_data_is_on_a_volume(file):
    settings = {f"WATCH_{name}": name for name in ("BACKUP_HOURS", "BACKUP_KEEP", "PASSPHRASE", "CONTACT")}
    watch = configured(file, **REQUIRED, **settings)["services"]["watch"]
    assert settings.items() <= watch["environment"].items()
    assert [(each["type"], each["target"]) for each in watch["volumes"]] == [("volume", "/data")]
    assert Path(watch["build"]["context"], watch["build"]["dockerfile"]).is_file()


@pytest.mark.parametrize("file", ["compose.yaml", "compose.https.yaml"])
def test_every_log_is_rotated(file):
    for service in configured(file, **REQUIRED)["services"].values():
        assert service["logging"]["options"] == {"max-size": "10m", "max-file": "3"}


@pytest.mark.parametrize("file", ["compose.yaml", "compose.https.yaml"])
def test_a_misspelt_setting_reaches_the_server_which_refuses_it(file, tmp_path):
    (tmp_path / ".env").write_text("WATCH_PASS_PHRASE=purple tiles\n")
    watch = configured(shutil.copy(DEPLOY / file, tmp_path), **REQUIRED)["services"]["watch"]
    assert watch["environment"]["WATCH_PASS_PHRASE"] == "purple tiles"


def test_plain_http_stays_on_this_machine_and_believes_no_proxy():
    watch = configured("compose.yaml")["services"]["watch"]
    assert [port["host_ip"] for port in watch["ports"]] == ["127.0.0.1"]
    assert watch["environment"]["WATCH_TRUSTED_PROXIES"] == "none"


@pytest.mark.parametrize("name", REQUIRED)
def test_there_is_no_default_for(name):
    result = compose("compose.https.yaml", **(REQUIRED | {name: ""}))
    assert result.returncode != 0
    assert name in result.stderr


def test_only_caddy_is_public_and_only_caddy_is_believed():
    whole = configured("compose.https.yaml", **REQUIRED)
    services, (addresses,) = whole["services"], whole["networks"]["front"]["ipam"]["config"]
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    proxy = services["watch"]["environment"]["WATCH_TRUSTED_PROXIES"]
    assert proxy == services["caddy"]["networks"]["front"]["ipv4_address"]
    assert ip_address(proxy) in ip_network(addresses["subnet"])
    assert ip_address(proxy) not in ip_network(addresses["ip_range"])
    assert list(services["postgres"]["networks"]) == ["back"]


@pytest.fixture
def behind_caddy(postgres, tmp_path):
    """The Caddyfile as it stands, but on loopback, on free ports, and with a certificate that Caddy signs itself."""
    port = free_port()
    url = f"https://localhost:{port}"
    with Server(postgres.new_database(), tmp_path, public_url=url, metrics="on", trusted_proxies="127.0.0.1") as server:
        local = f"{{\nlocal_certs\ndefault_bind 127.0.0.1\nhttp_port {free_port()}\nhttps_port {port}\n"
        text = (DEPLOY / "Caddyfile").read_text().replace("{\n", local, 1)
        (tmp_path / "Caddyfile").write_text(text.replace("watch:8000", f"127.0.0.1:{server.port}"))
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DOMAIN": "localhost"}
        with (
            (tmp_path / "caddy.log").open("wb") as log,
            subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=environment, stderr=log) as caddy,
        ):
            try:
                until(lambda: list(tmp_path.rglob("localhost.json")))
                trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
                visitor = httpx.HTTPTransport(verify=trust, local_address="127.0.0.9")
                with httpx.Client(base_url=url, transport=visitor, trust_env=False, timeout=20) as client:
                    until(lambda: answers(client))
                    yield server, client, trust
            finally:
                caddy.kill()


def answers(client):
    try:
        return client.get("/healthz").is_success
    except httpx.TransportError:
        return False


def test_a_match_through_caddy_on_postgresql(behind_caddy, tmp_path):
    server, client, trust = behind_caddy
    ana, ben = pair(client, rounds=1)
    with client.stream("GET", f"{ana.path}/events") as stream:
        events = states(stream)
        assert next(events)["phase"] == "layout"
        assert play_round(ana, ben)["winner"] == "orange"
        assert any(state["winner"] == "orange" for state in events)
    address = client.base_url.copy_with(scheme="wss", path=f"/m/{ana.id}/live")
    with connect(str(address), ssl=trust, origin=f"https://localhost:{address.port}", proxy=None) as socket:
        assert socket.recv(20)

    with server.client() as inside:
        assert "watch_requests_total" in inside.get("/metrics").text
    for path in ("/metrics", "/metrics?a=1", "/metrics/", "/%6detrics"):
        assert client.get(path, follow_redirects=True).status_code == 404

    client.get("/rules", headers={"X-Forwarded-For": "127.0.0.77"})
    until(lambda: "GET /rules" in server.log.read_text())
    assert "127.0.0.9 GET /rules" in server.log.read_text()

    server.kill()
    assert client.get(f"/m/{ana.id}").status_code == 502
    until(lambda: '"status":502' in (tmp_path / "caddy.log").read_text())
    assert ana.id not in (tmp_path / "caddy.log").read_text()
