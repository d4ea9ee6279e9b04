import pytest

from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round, refused
from tests.support.server import until


def moves(state):
    return state["rounds"][-1]["moves"]


def test_an_accepted_takeback_undoes_the_move_and_its_reply(client):
    ana, ben = pair(client)
    before = play_round(ana, ben, CAPTURE[:4])
    offered = ben.act("offer_takeback")
    assert (offered["offer"], offered["version"]) == ({"type": "takeback", "by": "pink"}, before["version"])
    assert refused(ben.send("accept_takeback"), 409) == "no_offer"
    assert refused(ana.send("offer_takeback"), 409) == "offer_pending"
    after = ana.act("accept_takeback")
    assert (moves(after), after["to_act"], after["offer"]) == (["a1", "c3"], "pink", None)
    assert after["version"] > before["version"]


@pytest.mark.sqlite_only
def test_with_no_reply_only_the_move_is_undone(client):
    ana, ben = pair(client)
    play_round(ana, ben, CAPTURE[:3])
    ben.act("offer_takeback")
    assert moves(ana.act("accept_takeback")) == ["a1", "c3"]


@pytest.mark.sqlite_only
def test_an_offer_makes_no_move_stale_and_then_lapses(client):
    ana, ben = pair(client)
    seen = play_round(ana, ben, CAPTURE[:3])["version"]
    ben.act("offer_takeback")
    assert ana.act("play", version=seen, square="c2")["offer"] is None
    assert refused(ana.send("accept_takeback"), 409) == "no_offer"


@pytest.mark.sqlite_only
def test_declining(client):
    ana, ben = pair(client)
    before = play_round(ana, ben, CAPTURE[:3])
    ben.act("offer_takeback")
    assert ana.act("decline_takeback") == before


@pytest.mark.sqlite_only
def test_friends_cannot_reopen_a_round(client):
    ana, ben = pair(client)
    assert refused(ben.send("offer_takeback"), 409) == "nothing_to_take_back"
    play_round(ana, ben)
    assert refused(ben.send("offer_takeback"), 409) == "nothing_to_take_back"


@pytest.mark.sqlite_only
def test_on_one_device_the_losing_move_can_be_undone_until_someone_acts(client):
    both = Seated.create(client, opponent="local", rounds=2)
    play_round(both, both)
    state = both.act("offer_takeback")
    assert (moves(state), state["to_act"], state["totals"]["pink"], len(state["rounds"])) == (
        list(CAPTURE[:4]),
        "orange",
        0,
        1,
    )
    play_round(both, both, CAPTURE[4:])
    both.lay()
    assert refused(both.send("offer_takeback"), 409) == "nothing_to_take_back"


def test_the_last_round_can_be_reopened_and_its_score_is_void(client):
    both = Seated.create(client, opponent="local", rounds=1)
    play_round(both, both)
    assert len(both.get("/me/statistics")["accuracy"]) == 1
    state = both.act("offer_takeback", seat="pink")
    assert (state["status"], state["winner"], moves(state)) == ("playing", None, list(CAPTURE[:5]))
    stats = both.get("/me/statistics")
    assert (stats["as_starter"]["lost"], stats["accuracy"]) == (0, [])
    assert both.play("b2")["totals"]["pink"] == 21


@pytest.mark.sqlite_only
def test_a_resignation_is_not_taken_back(client):
    both = Seated.create(client, opponent="local", rounds=2)
    play_round(both, both, CAPTURE[:4])
    both.act("resign_round")
    assert refused(both.send("offer_takeback"), 409) == "nothing_to_take_back"


@pytest.mark.sqlite_only
def test_against_the_computer_it_voids_what_the_computer_did_since(client):
    me = Seated.create(client, opponent="computer", level=5, rounds=2, starter="opponent")
    me.lay(LAYOUT)
    state = until(lambda: (now := me.state())["to_act"] == "orange" and now)
    values = me.get("/analysis", layout=LAYOUT, moves=moves(state)[0])["moves"]
    worst = min(values, key=values.get)
    assert values[worst] == -24
    me.play(worst)
    lost = until(lambda: (now := me.state())["totals"]["pink"] and now["phase"] == "place" and now)
    assert lost["rounds"][1]["layout"]  # the computer has laid the next board
    assert me.act("offer_takeback")["rounds"] == state["rounds"]
