"""A stage's boards are opened several to a commit."""

import asyncio

import pytest

from app.matches.writer import MatchWriter
from app.tournaments import director
from app.tournaments.director import Director
from tests.support.commands import sql
from tests.support.groups import NAMES, Group
from tests.support.people import inbox_of


@pytest.fixture
def cup(client, monkeypatch):
    monkeypatch.setattr(director, "BOARDS_AT_ONCE", 3)
    return Group(client, NAMES).tournament(stages=1)


def before_each_commit(monkeypatch, act):
    commit_many = MatchWriter.commit_many

    async def commit(writer, changes):
        await act(changes)
        return await commit_many(writer, changes)

    monkeypatch.setattr(MatchWriter, "commit_many", commit)


def test_each_board_of_a_commit_gets_its_own_players_and_tells_them(cup, monkeypatch):
    sizes = []

    async def count(changes):
        sizes.append(len(changes))

    before_each_commit(monkeypatch, count)
    pairings, names = cup.start()["pairings"], dict(zip(cup.group.ids, NAMES, strict=True))
    assert sizes == [3, 1]
    for pairing, side in ((each, side) for each in pairings for side in ("orange", "pink")):
        seat = cup.seat(pairing, side)
        assert seat.state()["players"][side]["name"] == names[pairing[side]]
        assert ("pairing", pairing["match"]) in inbox_of(seat)


def test_a_board_that_was_opened_elsewhere_is_not_opened_twice(client, cup, monkeypatch):
    site, overtaken = client.app.site, []
    snapshots, open_boards = [], Director._open_boards

    async def noting(self, snapshot):
        snapshots.append(snapshot)
        return await open_boards(self, snapshot)

    async def open_the_second_board(_):
        if not overtaken:
            overtaken.append(True)
            await site.services[Director]._open_together(snapshots[-1], snapshots[-1].open[1:2])

    monkeypatch.setattr(Director, "_open_boards", noting)
    before_each_commit(monkeypatch, open_the_second_board)
    opened = {each["match"] for each in cup.start()["pairings"]}
    assert len(opened) == 4
    stored = sql(site.settings.database_url, f"""SELECT id FROM "match" WHERE group_id = '{cup.group.id}'""")
    assert {each for (each,) in stored} == opened


def test_a_player_who_is_erased_meanwhile_keeps_nobody_else_from_their_board(client, cup, monkeypatch):
    gone = cup.group.ids[1]

    async def erase(_):
        url = client.app.site.settings.database_url
        await asyncio.to_thread(sql, url, f"UPDATE player SET gone = true WHERE id = '{gone}'")

    before_each_commit(monkeypatch, erase)
    without = [each for each in cup.start()["pairings"] if each["match"] is None]
    assert [gone in (each["orange"], each["pink"]) for each in without] == [True]
