"""From 1.0.0 by the guide's steps: a real server upgrades the database, and browsers play on with their old cookies."""

import json
import shutil
from pathlib import Path

from tests.support.commands import succeeds
from tests.support.pages import press, text_of
from tests.support.players import Seated
from tests.support.server import Server, until
from tests.support.streams import page_socket, panel_at

RELEASE = Path(__file__).parents[1] / "core" / "releases" / "1.0.0.sqlite3"
ANA, BEN = "the-token-of-ana", "the-token-of-ben"


def with_cookies(server, **cookies):
    browser = server.client()
    browser.follow_redirects = True
    for name, value in cookies.items():
        browser.cookies.set(f"watch_{name}", value, domain="127.0.0.1")
    return browser


def test_matches_under_way_go_on(database_url, tmp_path):
    if database_url.startswith("sqlite"):
        shutil.copyfile(RELEASE, database_url.removeprefix("sqlite:///"))
    else:
        succeeds(database_url, "restore", RELEASE)
    states = json.loads(RELEASE.with_suffix(".json").read_text(encoding="utf-8"))["states"]
    laying, timed, _, against_the_computer = (each for each in states if each["status"] == "playing")

    with (
        Server(database_url, tmp_path, backup_folder=tmp_path / "backups") as server,
        with_cookies(server, player=ANA, others=BEN, theme="dark", zone="Europe/Madrid") as ana,
        with_cookies(server, player=BEN, language="es") as ben,
    ):
        assert "The database has been upgraded" in server.log.read_text()
        assert "Playing as Ana" in text_of(ana.get("/"))
        assert "Benjamín" in text_of(ana.get("/switch"))
        assert 'lang="es"' in ben.get("/").text

        match = Seated(ana, ANA, timed["id"])
        state = match.state()
        assert timed["clocks"]["pink_ms"] - 120_000 < state["clocks"]["pink_ms"] < timed["clocks"]["pink_ms"] + 2000
        with page_socket(server.url, match) as live:
            while state["phase"] == "move":
                browser, version = ana if state["to_act"] == "orange" else ben, state["version"]
                press(browser, browser.get(f"/m/{match.id}"), state["legal"][0])
                assert panel_at(live, version + 1)
                state = match.state()
        assert state["rounds"][1]["moves"][:3] == timed["rounds"][1]["moves"]
        assert state["rounds"][1]["winner"]

        press(ben, ben.get(f"/m/{laying['id']}"), "Confirmar tablero")
        assert Seated(ben, BEN, laying["id"]).state()["phase"] == "place"

        match = Seated(ana, ANA, against_the_computer["id"])
        press(ana, ana.get(f"/m/{match.id}"), against_the_computer["legal"][0])
        until(lambda: match.state()["version"] == against_the_computer["version"] + 2, 60)

    assert "Traceback" not in server.log.read_text()
    assert "Faults found: 0" in succeeds(database_url, "check")
    [backup] = (tmp_path / "backups").glob("*.before-*")
    assert "Faults found: 0" in succeeds(database_url, "check", backup)
    assert "restored" in succeeds(f"sqlite:///{tmp_path}/back.db", "restore", backup)
