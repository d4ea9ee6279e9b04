"""The review, the analysis board and puzzles."""

import html
import re

from app.engine import Engine, parse_puzzle_id
from app.engine.solver import analyse
from app.rules import square_name
from tests.support.pages import text_of
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.site import site


def test_the_review_names_the_mistake_and_shows_a_better_move(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben, ["c3", "a1", "c2", "a2", "b2", "b2"])
    answer = browser().get(f"/m/{ana.id}/replay/1/5")
    page = answer.text
    assert "b2 let Ana catch the pawn." in text_of(answer)
    assert "This move decided the round." in page
    assert re.search(r'aria-label="\w\d, \w+, best move"', page)
    assert (page.count('class="graph"'), len(re.findall(r"<td>\d+%</td>", page))) == (1, 2)


def test_trying_again_plays_on_from_before_the_mistake(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben, ["c3", "a1", "c2", "a2", "b2", "b2"])
    me = browser(ben)
    form = dict(re.findall(r'name="(layout|moves)" value="([^"]*)"', me.get(f"/m/{ana.id}/replay/1/5").text))
    state = Seated(client, ben.token, me.post("/practise", data=form).url.path[3:]).state()
    assert (state["rounds"][0]["moves"], state["to_act"]) == (["c3", "a1", "c2", "a2"], "orange")
    assert (state["settings"]["level"], state["origin"]) == (5, "practice")


def test_no_help_with_a_board_that_two_people_have_yet_to_finish(client, browser):
    ana, ben = pair(client, setup="mirror", rounds=4)
    layout, me = ana.state()["rounds"][0]["layout"], browser(ana)

    def offered():
        pages = me.get(f"/m/{ana.id}").text + me.get(f"/m/{ana.id}/replay/1/0").text
        return ["/analysis?layout" in pages, 'class="graph"' in pages, me.get(f"/analysis?layout={layout}").is_success]

    assert offered() == [False] * 3
    ben.act("resign_round")
    assert offered() == [False] * 3
    assert me.post("/practise", data={"layout": layout}).status_code == 409
    ben.act("resign_round")
    assert offered() == [True] * 3


def test_hints_are_marked_in_the_review(client, browser):
    me = Seated.create(client, opponent="computer", setup="random")
    square = me.act("hint")["hint"]
    assert f"Hint: try {square}" in text_of(browser(me).get(f"/m/{me.id}"))
    me.play(square)
    assert "Played after a hint." in browser().get(f"/m/{me.id}/replay/1/1").text


def test_the_replay_does_not_wait_for_the_solver(sqlite_url):
    with site(sqlite_url, Engine()) as client:
        ana, ben = pair(client)
        play_round(ana, ben)
        page = text_of(client.get(f"/m/{ana.id}/replay/1/3"))
    assert "Ben moved to a2, white." in page
    assert "will be here in a moment" in page


def test_the_analysis_board_keeps_its_position_in_the_url(browser):
    me, start = browser(), f"/analysis?layout={LAYOUT}&moves={','.join(CAPTURE[:5])}"
    assert 'aria-label="b2, red, Orange\'s pawn, wins 21, best move"' in me.get(start).text
    assert str(me.get(f"{start}&at=2&square=a2").url).endswith(f"{start}&at=3")
    assert str(me.get(f"{start}&at=2&square=b1").url).endswith("moves=a1,c3,b1")
    assert "up, down, left or right" in me.get(f"{start}&square=e5").text
    assert me.get(f"/analysis?layout={LAYOUT}&edit=1&picked=a5&square=b5").url.params["layout"] == "PO" + LAYOUT[2:]
    wrong = me.get("/analysis?layout=OOOOO/OOOOO")
    assert (wrong.status_code, 'value="OOOOO/OOOOO"' in wrong.text, "this has 10" in wrong.text) == (422, True, True)


def puzzle_on(page):
    path = re.search(r'hx-post="(/puzzles/[^"]+)', page.text)[1]
    values = analyse(parse_puzzle_id(path.split("/")[2])).squares
    return path, square_name(max(values, key=values.get)), square_name(min(values, key=values.get))


def streak(page):
    return int(re.search(r'id="streak">(\d+)', page.text)[1])


def test_puzzles_keep_a_streak_of_first_tries(browser):
    me = browser()
    daily, right, _ = puzzle_on(me.get("/puzzles"))
    assert puzzle_on(browser().get("/puzzles"))[0] == daily
    assert [streak(me.post(daily, data={"square": right})) for _ in range(2)] == [1, 1]
    path, right, wrong = puzzle_on(me.get("/puzzles/next?grade=hard"))
    assert streak(me.get(path, params={"tried": wrong})) == 1
    refuted = me.post(path, data={"square": wrong})
    assert (streak(refuted), "Pink answers" in refuted.text) == (0, True)
    assert "Pink scores" in html.unescape(me.get(path, params={"tried": wrong, "step": 99}).text)
    assert streak(me.post(path, data={"square": right})) == 0


def test_neither_hiding_nor_importing_a_live_match_opens_its_review(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben, CAPTURE[:3])
    me = browser(ana)
    me.post(f"/m/{ana.id}/hide", data={"hidden": "yes"})
    assert me.get(f"/analysis?layout={LAYOUT}").status_code == 409
    replay = me.post("/import", data={"text": client.get(f"{ana.path}/record").text})
    assert ('class="graph"' in replay.text, "The review opens once" in replay.text) == (False, True)


def test_trying_again_keeps_the_computers_level(client, browser):
    me = Seated.create(client, opponent="computer", level=1, setup="random")
    me.act("resign_round")
    form = dict(
        re.findall(r'name="(layout|moves|level)" value="([^"]*)"', browser(me).get(f"/m/{me.id}/replay/1/0").text)
    )
    state = Seated(client, me.token, browser(me).post("/practise", data=form).url.path[3:]).state()
    assert (state["settings"]["level"], state["beginner_help"]) == (1, True)
