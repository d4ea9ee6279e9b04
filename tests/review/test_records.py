import io
import zipfile

import pytest

from app.records import MAX_RECORD_BYTES
from tests.support.players import CAPTURE, LAYOUT, Seated, names_in, ok, pair, play_round, refused

EXAMPLE = f"""Watch record 1
Orange: Ana
Pink: Ben
Date: 2026-12-25
Rounds: 2

Round 1
Layout: {LAYOUT}
Starter: orange
Moves: a1 c3 a2 c2 b2 b2
Result: pink wins 21 (capture)

Round 2
Layout: {LAYOUT}
Starter: pink
Moves: e5 a4
Result: orange wins 25 (resigned)
"""


def imported(client, text):
    body = ok(client.post("/api/v1/records", content=text), 201)
    return Seated(client, body["token"], body["match"]["id"])


def record(seated):
    return seated.client.get(f"{seated.path}/record").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.sqlite_only
def test_the_example_comes_back_as_it_went_in(client, encoding):
    match = imported(client, EXAMPLE.replace("\n", "\r\n").encode(encoding))
    state = match.state()
    assert (state["status"], state["origin"], state["winner"]) == ("finished", "imported", "orange")
    assert record(match) == EXAMPLE
    assert match.get("/me/statistics")["matches"]["won"] == 0


@pytest.mark.parametrize("moves", [0, 3, 6])
@pytest.mark.parametrize("last", [None, "resign_round", "resign_match"])
@pytest.mark.sqlite_only
def test_export_import_export(client, moves, last):
    ana, ben = pair(client, name='Pink: <b>Ñu</b> "🙂"', rounds=2)
    play_round(ana, ben, CAPTURE[:moves])
    played = ana.act(last) if last else ana.state()
    copy = imported(client, record(ana))
    assert record(copy) == record(ana)
    assert names_in(copy.state()) == names_in(played)
    assert [copy.state()[key] for key in ("rounds", "winner")] == [played[key] for key in ("rounds", "winner")]


@pytest.mark.sqlite_only
def test_a_match_given_up_between_rounds(client):
    match = imported(client, f"Rounds: 4\nResigned: pink\nLayout: {LAYOUT}\nMoves: {' '.join(CAPTURE)}")
    assert (match.state()["winner"], match.state()["totals"]) == ("orange", {"orange": 0, "pink": 21})
    assert record(imported(client, record(match))) == record(match)


@pytest.mark.sqlite_only
def test_an_unfinished_record_cannot_be_played_on(client):
    match = imported(client, f"Layout: {LAYOUT}\nMoves: a1 c3")
    assert [match.state()[key] for key in ("status", "phase", "to_act", "legal")] == ["unfinished", None, None, []]
    assert refused(match.send("play", square="a2"), 409) == "match_over"
    assert refused(match.send("offer_takeback"), 409) == "match_over"


def test_a_refused_record_stores_nothing(client):
    ana = Seated.create(client)
    response = client.post("/api/v1/records", content=EXAMPLE.replace("e5 a4", "e5 e4"), headers=ana.headers)
    assert "Line 16, round 2" in ok(response, 422)["message"]
    too_long = client.post("/api/v1/records", content=EXAMPLE + "\n" * MAX_RECORD_BYTES, headers=ana.headers)
    assert refused(too_long, 413) == "too_large"
    assert len(ana.get("/matches")["matches"]) == 1


def test_all_of_a_players_matches_as_a_zip(client):
    ana, ben = pair(client, name="../Ana")
    play_round(ana, ben)
    for _ in range(22):
        Seated.create(client, ana.token, opponent="local")
    Seated.create(client, ana.token)  # an invite is not a match yet
    archive = zipfile.ZipFile(io.BytesIO(client.get("/api/v1/records", headers=ana.headers).content))
    assert len(archive.namelist()) == 23
    assert archive.namelist()[-1].endswith(f"-{ana.id}.watch.txt")
    assert archive.read(archive.namelist()[-1]).decode() == record(ana)
