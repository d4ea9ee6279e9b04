from datetime import UTC, datetime, timedelta

import pytest

from app.inbox.notifier import MOST_NEWS
from app.matches.remarks import Remarks
from app.matches.watching import Watching
from tests.support.people import accept, call, challenge, friends, inbox_of, pass_hours
from tests.support.players import CAPTURE, Seated, ok, pair, play_round, refused
from tests.support.server import until
from tests.support.site import another_browser


def browser_of(player):
    browser = another_browser(player.client)
    browser.cookies["watch_player"] = player.token
    return browser


@pytest.mark.sqlite_only
def test_the_inbox_follows_a_match(client):
    ana, ben = pair(client, rounds=1)

    def kinds():
        return [[kind for kind, _ in inbox_of(each)] for each in (ana, ben)]

    assert kinds() == [["turn"], []]
    play_round(ana, ben, CAPTURE[:3])
    ben.act("offer_takeback")
    assert kinds() == [["takeback", "turn"], []]
    ana.act("decline_takeback")
    ana.act("offer_takeback")
    assert kinds() == [["turn"], ["takeback"]]
    ana.play(CAPTURE[3])
    assert kinds() == [[], ["turn"]]
    play_round(ana, ben, CAPTURE[4:])
    assert kinds() == [[], ["finished"]]
    ana.act("offer_rematch")
    assert kinds() == [[], ["rematch", "finished"]]
    rematch = ben.act("accept_rematch")["rematch"]
    assert (inbox_of(ana), inbox_of(ben)) == ([], [("turn", rematch)])


def test_matches_that_nobody_waits_on_stay_out(client):
    for opponent in ("computer", "local"):
        alone = Seated.create(client, opponent=opponent, setup="random")
        assert inbox_of(alone) == []
        alone.act("resign_match")
        assert inbox_of(alone) == []


def test_an_ending_is_news_until_it_is_seen(client):
    ana, ben = pair(client)
    ana.act("resign_match")
    client.get(f"/m/{ana.id}")
    assert (inbox_of(ana), inbox_of(ben)) == ([], [("finished", ana.id)])
    browser_of(ben).get(f"/m/{ana.id}")
    assert inbox_of(ben) == []


@pytest.mark.parametrize("tab", ["shown", "hidden"])
def test_an_ending_is_news_only_to_a_hidden_tab(client, tab):
    ana, ben = pair(client)
    watching = client.app.site.services[Watching]
    with browser_of(ben).websocket_connect(f"/m/{ana.id}/live") as page:
        page.receive_text()
        page.send_text(tab)
        until(lambda: watching.looking_here(ana.id, "pink") == (tab == "shown"))
        ana.act("resign_match")
        assert inbox_of(ben) == ([] if tab == "shown" else [("finished", ana.id)])
        page.send_text("shown")
        until(lambda: inbox_of(ben) == [])


def test_news_that_is_never_read_is_bounded(client):
    ana, ben = friends(client)
    ended = []
    for _ in range(MOST_NEWS + 2):
        host, guest = challenge(ana, ben)
        accept(guest)
        ended.append(host.act("resign_match")["id"])
    assert inbox_of(ben) == [("finished", each) for each in ended[2:]]


def test_a_reaction_waits_for_an_absent_player(client, monkeypatch):
    ana, ben = pair(client)
    monkeypatch.setattr(client.app.site.services[Remarks], "_say", lambda *_, **__: None)  # it has faded
    ok(call(ana, "POST", f"/matches/{ana.id}/reactions", reaction="good_luck"), 204)
    monkeypatch.undo()
    browser = browser_of(ben)
    assert "says: Good luck!" in browser.get("/").text
    assert inbox_of(ben) == []
    assert 'class="says"' in browser.get(f"/m/{ana.id}").text
    assert "Good luck!" not in browser.get("/").text


def test_a_passed_deadline_reads_as_a_resignation(client):
    ana, ben = pair(client, days_per_move=2)
    state = ana.lay()
    assert (state["settings"]["days_per_move"], state["clocks"], state["forfeit"]) == (2, None, None)
    left = datetime.fromisoformat(state["deadline"]) - datetime.now(UTC)
    assert timedelta(hours=47) < left <= timedelta(days=2)
    pass_hours(client.app.site.settings.database_url, 48.1)
    state = until(lambda: (now := ana.state())["status"] == "finished" and now)
    assert [state[key] for key in ("resigned", "winner", "forfeit", "deadline")] == ["pink", "orange", "deadline", None]
    assert state["rounds"][-1]["ending"] == "resigned"
    assert inbox_of(ana) == inbox_of(ben) == [("finished", ana.id)]
    for path in ("/matches", f"/m/{ana.id}"):
        assert "You did not move before the deadline." in browser_of(ben).get(path).text
    assert "Resigned: pink" in client.get(f"{ana.path}/record").text


@pytest.mark.parametrize(
    "settings",
    [
        {"days_per_move": 1, "opponent": "computer"},
        {"days_per_move": 0},
        {"days_per_move": 15},
        {"days_per_move": 1, "clock": {"seconds": 60}},
    ],
)
def test_days_have_limits(client, settings):
    assert refused(client.post("/api/v1/matches", json=settings), 422) == "invalid_input"
