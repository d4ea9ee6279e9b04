"""A player's copy of their data, and the page that says what is stored."""

import re

from sqlmodel import SQLModel

from app.admin import own_data
from app.admin.player_data import PLAYER_DATA
from app.core.db.tables import table_of
from tests.support.groups import Group
from tests.support.pages import text_of
from tests.support.people import call, challenge, friends, id_of, key_of
from tests.support.players import Seated, ok, pair, refused
from tests.support.site import site


def test_no_table_is_left_out():
    sections = [*own_data.SECTIONS.values(), *own_data.MATCH_SECTIONS.values()]
    about_nobody = [table_of(model) for feature in PLAYER_DATA for model in feature.impersonal]
    assert {table_of(each.model) for each in sections} | set(about_nobody) == set(SQLModel.metadata.tables.values())
    for column in (column for table in about_nobody for column in table.c):
        assert not re.search("player|orange|pink|token|match", f"{column.name} {column.foreign_keys}")
    for section in sections:
        assert {each.name for each in table_of(section.model).c if "hash" in each.name} <= set(section.withheld)


def test_the_download_is_whole_and_holds_no_secret(client, monkeypatch):
    ana, ben = friends(client)
    key, link, (received, _) = key_of(ana), ok(call(ana, "PUT", "/me/link"))["code"], challenge(ben, ana)
    group = Group(client, ["Cleo"])
    group.join("Ana", ana.token)
    paired = group.tournament().play_stage()["pairings"][0]["match"]
    local = Seated.create(client, ana.token, opponent="local", opponent_name="Gran")
    client.cookies["watch_player"] = ana.token
    client.post("/link/device")
    ana.get("/me/devices")
    monkeypatch.setattr("app.admin.own_data.ROWS_AT_ONCE", 1)
    monkeypatch.setattr("app.admin.own_data.MATCHES_AT_ONCE", 1)
    answer = client.get("/my-data.json")
    data = ok(answer)
    assert "attachment" in answer.headers["content-disposition"]
    assert list(data) == list(ana.get("/me/data")) == [*own_data.SECTIONS, "matches"]
    assert [each["id"] for each in data["matches"]] == [ana.id, paired, local.id]
    assert [each["data"] for each in data["matches"][0]["log"] if each["type"] == "play"][:2] == ["a1", "c3"]
    assert [each["id"] for each in data["player"] + data["challenges_received"]] == [id_of(ana), received.id]
    once = ("devices", "private_links", "groups", "memberships", "group_results", "tournaments", "entries", "pairings")
    assert ([len(data[each]) for each in once], len(data["people"])) == ([1] * len(once), 2)
    assert not re.search("|".join(["[0-9a-f]{64}", key, link, ana.token, group.code.replace("-", "")]), answer.text)
    client.cookies.clear()
    assert refused(client.get("/api/v1/me/data"), 401) == "no_token"


def test_the_download_does_not_show_the_board_that_an_opponent_is_laying(client):
    ana, ben = pair(client)
    client.cookies["watch_player"] = ana.token
    client.post(f"/m/{ana.id}/draft", data={"shuffle": "1"})
    logs = [[entry["type"] for entry in each.get("/me/data")["matches"][0]["log"]] for each in (ana, ben)]
    assert logs == [["join", "draft"], ["join"]]


def test_the_privacy_page_follows_the_settings(sqlite_url, ready_engine):
    with site(sqlite_url, ready_engine, backup_hours=0) as client:
        assert 'href="/privacy"' in client.get("/").text
        usual = text_of(client.get("/privacy"))
    days = {"keep_invites_days": 1, "keep_matches_days": 30, "keep_players_days": 365}
    with site(
        sqlite_url, ready_engine, **days, backup_hours=168, passphrase="purple tiles", contact="<b>Li</b>"
    ) as client:
        chosen, spanish = (text_of(client.get("/privacy", headers={"accept-language": each})) for each in ("en", "es"))
    for words in ("no time limit", "Anyone can visit", "only before an upgrade", "up to 30 days", "No contact"):
        assert (words in usual, words in chosen) == (True, False)
    for words in (
        "after 1 day.",
        "after 30 days",
        "365 days",
        "every 168 hours",
        "up to 50 days",
        "latest 7",
        "is private",
        "<b>Li</b>",
    ):
        assert (words in usual, words in chosen) == (False, True)
    assert ("no log of requests" in chosen, "al cabo de 30 días" in spanish, "purple" in chosen) == (True, True, False)
