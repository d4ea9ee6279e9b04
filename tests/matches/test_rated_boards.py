"""Nobody gets the solver's help with a board that is being played for a rating."""

from random import Random
from unittest.mock import patch

import pytest

from app.engine.puzzle_ids import puzzle_id
from app.engine.puzzles import Goal, exercise_id
from app.records import Record, write_record
from app.rules import Match, Position, Seat, square_name
from tests.support.boards import SYMMETRIES, as_query, long_round, recoloured, turned
from tests.support.groups import NAMES, Group
from tests.support.pages import text_of
from tests.support.players import Seated, ok, refused
from tests.support.server import until
from tests.support.site import site

PLAYED = long_round(Random(3), 6)
DISGUISED = recoloured(turned(PLAYED, SYMMETRIES[0]))


class Rated:
    """A tournament's match on `PLAYED`'s board, with its moves made."""

    def __init__(self, client):
        cup = Group(client, NAMES[:2]).tournament()
        with patch.object(Match, "shuffle", return_value=PLAYED.layout):
            pairing = cup.start()["pairings"][0]
        self.seats = {side: cup.seat(pairing, side) for side in ("orange", "pink")}
        for square in PLAYED.moves:
            self.to_act.play(square_name(square))

    @property
    def to_act(self):
        return self.seats[self.seats["pink"].state()["to_act"]]

    def end(self):
        self.seats["pink"].send("resign_match")


@pytest.fixture
def rated(client):
    match = Rated(client)
    yield match
    match.end()


@pytest.mark.sqlite_only
def test_the_api_refuses_every_form_to_a_stranger_until_the_match_ends(client, rated):
    forms = [recoloured(turned(PLAYED, each)) for each in SYMMETRIES]
    gone = Position(PLAYED.layout.swapped(*PLAYED.moves[:2]), PLAYED.moves)
    for position in (PLAYED, PLAYED.rewound(0), gone, *forms):
        for path in ("/api/v1/analysis", "/api/v1/laying"):
            assert refused(client.get(path, params=as_query(position)), 409) == "in_play"
    ok(client.get("/api/v1/analysis", params=as_query(long_round(Random(4)))))
    rated.end()
    ok(client.get("/api/v1/analysis", params=as_query(DISGUISED)))


@pytest.mark.sqlite_only
def test_no_page_solves_it(client, rated):
    pages = [client.get("/analysis", params=as_query(DISGUISED) | extra) for extra in ({}, {"ahead": 1})]
    pages += [client.get(f"/puzzles/{puzzle_id(DISGUISED)}"), client.post("/practise", data=as_query(DISGUISED))]
    pages += [client.get(f"/train/mistakes/{exercise_id(goal, DISGUISED)}") for goal in Goal]
    for page in pages:
        assert page.status_code == 409, page.url
        assert "being played in a group" in text_of(page)


@pytest.mark.sqlite_only
def test_an_imported_record_is_reviewed_only_afterwards(client, rated):
    match = Match.start(1).lay(DISGUISED.layout)
    for square in DISGUISED.moves:
        match = match.play(square)
    record = write_record(Record(match.resign(Seat.PINK), "Ana", "Ben", None))
    match_id = ok(client.post("/api/v1/records", content=record), 201)["match"]["id"]
    assert ok(client.get(f"/api/v1/matches/{match_id}/review")) == {"rounds": [None], "moments": []}
    assert "The review opens once" in text_of(client.get(f"/m/{match_id}/replay/1/3"))
    rated.end()
    assert ok(client.get(f"/api/v1/matches/{match_id}/review"))["rounds"][0]


@pytest.mark.sqlite_only
def test_the_first_round_is_not_reviewed_while_its_board_is_repeated(client, rated):
    rated.to_act.act("resign_round")
    assert rated.to_act.get(f"/matches/{rated.to_act.id}/review")["rounds"] == [None, None]
    assert refused(client.get("/api/v1/analysis", params=as_query(DISGUISED)), 409) == "in_play"


@pytest.mark.sqlite_only
def test_the_computer_neither_plays_it_nor_gives_hints_even_if_it_was_laid_first(client):
    early, late = (Seated.create(client, opponent="computer", level=5, starter="opponent") for _ in range(2))
    early.lay(str(DISGUISED.layout))
    rated = Rated(client)
    assert refused(late.send("layout", layout=str(DISGUISED.layout)), 409) == "in_play"
    legal = until(lambda: (state := early.state())["to_act"] == "orange" and state["legal"])
    assert refused(early.send("hint"), 409) == refused(early.send("play", square=legal[0]), 409) == "in_play"
    rated.end()
    early.act("hint")


def test_another_server_refuses_it_until_the_match_ends(client, rated, ready_engine):
    with site(client.app.site.settings.database_url, ready_engine) as other:
        assert refused(other.get("/api/v1/analysis", params=as_query(DISGUISED)), 409) == "in_play"
        rated.end()
        ok(other.get("/api/v1/analysis", params=as_query(DISGUISED)))
