"""A form acts on the player that it was drawn for. A seat has one owner, who alone gets its name and result."""

import re

import pytest

from tests.support.pages import Page, match_id_of, press, text_of
from tests.support.players import CAPTURE, LAYOUT, Seated, names_in, ok, pair, play_round, refused
from tests.support.site import on_sqlite  # noqa: F401


def as_player(client, browser, match_id=""):
    return Seated(client, browser.cookies["watch_player"], match_id)


def become_new(tablet, name):
    return press(tablet, press(tablet, tablet.get("/switch"), "Someone new"), "Play a friend", name=name)


def let_in(browser, maker, ana):
    link = re.search(r'/link#(\w+)"', press(maker, maker.get(f"/m/{ana.id}"), "Help").text)[1]
    other = browser()
    press(other, press(other, other.get("/link"), "Continue", link=link), "Yes, that is me")
    return other


def test_every_form_that_acts_on_a_player_names_them(client, browser):
    ana, ben = pair(client, rounds=2)
    play_round(ana, ben)
    me, invite = browser(ana), Seated.create(client)
    paths = ["/", "/one-device", "/settings", "/forget", "/matches", "/import", "/puzzles", "/analysis", "/link"]
    paths += ["/learn/8?points=16", f"/m/{ana.id}", f"/m/{ana.id}/replay/1/2", f"/m/{invite.id}"]
    forms = [form for path in paths for form in Page(me.get(path)).forms if form.get("method") == "post"]
    assert {form["action"] for form in forms if "for" not in form["fields"]} == {"/preferences"}
    assert len({form["fields"].get("for") for form in forms}) == 2


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/", "Play a friend"),
        ("/devices", "Add another device"),
        ("/matches", "Hide"),
        ("/m/{id}", "Give up the whole"),
    ],
)
def test_no_form_acts_for_whoever_came_after(client, browser, path, button):
    kim = Seated.create(client, name="Kim")
    lee, tablet = kim.invite(name="Lee"), browser(kim)
    page = tablet.get(path.format(id=kim.id))
    tablet.cookies.set("watch_player", lee.token, domain="testserver.local")
    answer = press(tablet, page, button)
    assert (answer.status_code, "That page was for another player" in answer.text) == (409, True)
    assert [each["status"] for each in lee.get("/matches")["matches"]] == ["playing"]


def test_a_form_drawn_for_a_newcomer_is_not_for_a_player_who_was_switched_to(client, browser):
    tablet, kim = browser(), Seated.create(client, name="Kim")
    page = tablet.get("/")
    tablet.cookies.set("watch_player", kim.token, domain="testserver.local")
    assert press(tablet, page, "Play a friend").status_code == 409


def test_forget_me_names_the_player(client, browser):
    assert "Forget Kim?" in text_of(browser(Seated.create(client, name="Kim")).get("/forget"))


@pytest.mark.parametrize("joining", [False, True])
@pytest.mark.parametrize(
    ("answer", "matches", "name"), [("Carmen is someone new", 1, "Lucía"), ("Lucía is now", 2, "Carmen")]
)
def test_a_new_name_is_asked_about(client, browser, joining, answer, matches, name):
    lucia = Seated.create(client, name="Lucía")
    tablet, (path, button) = (
        browser(lucia),
        (f"/m/{Seated.create(client).id}", "Join") if joining else ("/", "Play a friend"),
    )
    asked = press(tablet, tablet.get(path), button, name="Carmen")
    assert len(lucia.get("/matches")["matches"]) == 1
    match_id = match_id_of(press(tablet, asked, answer))
    assert as_player(client, tablet, match_id).state()["players"]["pink" if joining else "orange"]["name"] == "Carmen"
    assert (len(lucia.get("/matches")["matches"]), lucia.state()["players"]["orange"]["name"]) == (matches, name)


def test_a_name_that_the_device_knows_offers_that_player(client, browser):
    carmen = Seated.create(client, name="Carmen")
    tablet = browser(carmen)
    become_new(tablet, "Lucía")
    assert "/m/" in str(press(tablet, tablet.get("/"), "Play a friend", name=" LUCÍA\u200b").url)
    press(tablet, press(tablet, tablet.get("/"), "Play a friend", name="carmen"), "I am Carmen")
    assert tablet.cookies["watch_player"] == carmen.token


def test_someone_let_into_a_seat_gets_neither_its_name_nor_its_result(client, browser):
    ana, ben = pair(client, rounds=1)
    cheat = as_player(client, let_in(browser, browser(ana), ana), ana.id)
    client.patch("/api/v1/me", json={"name": "Loser"}, headers=cheat.headers)
    ana.act("resign_match")
    assert ana.state()["players"]["pink"]["name"] == "Ben"
    assert [each.get("/me/statistics")["matches"]["won"] for each in (ben, cheat)] == [1, 0]
    assert cheat.get("/matches", result="won")["matches"] == []


def test_the_owner_can_revoke_a_seat_link_used_or_not(client, browser):
    ana, ben = pair(client)
    maker, owner = browser(ana), browser(ben)
    cheat = as_player(client, let_in(browser, maker, ana), ana.id)
    assert refused(cheat.send("revoke_seat_link"), 403) == "not_your_seat"
    second = re.search(r'/link#(\w+)"', press(maker, maker.get(f"/m/{ana.id}"), "Help").text)[1]
    assert "It has not been used, but an earlier one was." in text_of(owner.get(f"/m/{ana.id}"))
    press(owner, owner.get(f"/m/{ana.id}"), "Keep my seat to myself")
    assert refused(cheat.send("resign_match"), 403) == "not_a_player"
    assert "has been used or has expired" in browser().post("/link", data={"link": second}).text
    assert (ana.state()["seat_links"], ana.state()["seats_shared"]) == ([], [])


@pytest.mark.parametrize("ending", ["resigned", "forgotten"])
def test_seat_links_are_only_for_a_match_under_way(client, browser, ending):
    ana, ben = pair(client)
    maker = browser(ana)
    page = maker.get(f"/m/{ana.id}")
    link = re.search(r'/link#(\w+)"', press(maker, page, "Help").text)[1]
    ben.act("resign_match") if ending == "resigned" else client.delete("/api/v1/me", headers=ben.headers)
    assert [
        label
        for each in (maker, browser())
        for label in Page(each.get(f"/m/{ana.id}")).labels
        if "Help" in label or "I am" in label
    ] == []
    for answer in (press(maker, page, "Help"), browser().post("/link", data={"link": link, "confirmed": "yes"})):
        assert (answer.status_code, "only while two friends are playing" in answer.text) == (409, True)


def test_a_reaction_leaves_a_request_for_a_seat_and_the_other_reaction(client, browser):
    ana, ben = pair(client)
    visitor = browser()
    press(visitor, visitor.get(f"/m/{ana.id}"), "I am Ben")
    for player, reaction in ((ana, "hello"), (ben, "oops")):
        client.post(f"{ana.path}/reactions", json={"reaction": reaction}, headers=player.headers)
    page = browser(ana).get(f"/m/{ana.id}")
    assert ("says that they are Ben" in text_of(page), page.text.count("data-remark=")) == (True, 2)


def play_on_one_device(client, tablet, **sides):
    both = as_player(
        client, tablet, match_id_of(press(tablet, tablet.get("/one-device"), "Start", kind="full", rounds=1, **sides))
    )
    assert play_round(both, both)["winner"] == "pink"
    return both


def test_two_guests_count_for_nobody_and_can_play_again(client, browser):
    tablet = browser(Seated.create(client, name="Lucía"))
    both = play_on_one_device(client, tablet, orange="guest", name="Kim", opponent_name="Lee")
    client.patch("/api/v1/me", json={"name": "Luz"}, headers=both.headers)
    figures = both.get("/me/statistics")["matches"]
    assert (figures["won"], figures["lost"]) == (0, 0)
    again = Seated(client, both.token, both.act("offer_rematch")["rematch"])
    assert names_in(again.lay()) == names_in(both.state()) == ["Kim", "Lee"]


def test_each_player_of_a_device_owns_the_side_that_they_took(client, browser):
    kim = Seated.create(client, name="Kim")
    tablet = browser(kim)
    become_new(tablet, "Lucía")
    [kims_id] = [each["value"] for tag, each in Page(tablet.get("/one-device")).tags if each.get("class") == "known"][
        :1
    ]
    both = play_on_one_device(client, tablet, orange=kims_id, pink="me")
    client.patch("/api/v1/me", json={"name": "Luz"}, headers=both.headers)
    assert names_in(both.state()) == ["Kim", "Luz"]
    assert (both.get("/me/statistics")["matches"]["won"], kim.get("/me/statistics")["matches"]["lost"]) == (1, 1)
    client.delete("/api/v1/me", headers=both.headers)
    assert names_in(both.state()) == ["Kim", "Pink"]


def test_one_player_cannot_take_both_sides(browser):
    tablet = browser()
    assert "cannot sit on both sides" in press(tablet, tablet.get("/one-device"), "Start", pink="me").text


@pytest.mark.parametrize(
    ("language", "orange", "pink", "sentence"),
    [
        ("en", "Ana", "Ana", "Ana (orange) captured Ana (pink)’s pawn."),
        ("en", "Ana", "ANA\u2060", "Ana (orange) captured ANA\u2060 (pink)’s pawn."),
        ("es", "Rosa", "Rosa", "Rosa (naranja) capturó la ficha de Rosa (rosa)."),
    ],
)
def test_two_players_of_one_name_are_told_apart(client, browser, language, orange, pink, sentence):
    ana = Seated.create(client, name=orange)
    play_round(ana, ana.invite(name=pink))
    assert sentence in text_of(browser().get(f"/m/{ana.id}", headers={"Accept-Language": language}))


def test_namesakes_in_a_list_are_numbered(client, browser):
    tablet = browser(Seated.create(client, name="Ana"))
    asked = become_new(tablet, "Ana")
    assert "I am Ana, and have played here before" in Page(asked).labels
    press(tablet, asked, "Ana is someone new")
    assert sorted(Page(tablet.get("/switch")).labels)[:2] == ["Ana (1)", "Ana (2)"]


def test_a_cookie_of_another_installation_is_left_alone(client, browser):
    me = browser()
    for name in ("watch_player", "watch_others"):
        me.cookies.set(name, "theirs", domain="testserver.local")
    press(me, me.get("/"), "Play a friend", name="Ana")
    become_new(me, "Ben")
    assert "Playing as Ana" in text_of(press(me, me.get("/switch"), "Ana"))
    assert (me.cookies["watch_player"], me.cookies["watch_others"]) == ("theirs", "theirs")


def test_a_name_is_never_markup_in_an_attribute_or_a_title(client, browser):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben)
    imported = ok(client.post("/api/v1/records", content=f"Layout: {LAYOUT}\nMoves: {' '.join(CAPTURE)}"), 201)
    paths = [f"/m/{Seated.create(client, name='Eva').id}", f"/m/{ana.id}", f"/m/{ana.id}/replay/1/5", "/forget"]
    for path in (*paths, f"/m/{imported['match']['id']}/replay/1/6", "/puzzles", "/analysis?moves=c3"):
        page = browser(ana).get(path)
        assert [value for _, each in Page(page).tags for value in each.values() if "bdi" in (value or "")] == []
        assert "bdi" not in re.search("<title>(.*)</title>", page.text)[1]


@pytest.mark.parametrize(
    ("opponent", "button"), [("friend", "I am Kim"), ("friend", "Carry on"), ("computer", "Carry on")]
)
def test_a_child_gets_back_into_their_own_match_on_a_shared_tablet(client, browser, opponent, button):
    kim = Seated.create(client, name="Kim", opponent=opponent)
    if opponent == "friend":
        kim.invite()
    tablet = browser(kim)
    become_new(tablet, "Lee")
    assert 'id="resign"' in press(tablet, tablet.get(f"/m/{kim.id}"), button).text
    assert tablet.cookies["watch_player"] == kim.token


def test_text_typed_for_one_player_is_kept_for_them_and_hidden_from_the_next(client, browser):
    kim = Seated.create(client, name="Kim")
    tablet = browser(kim)
    form = tablet.get("/import")
    become_new(tablet, "Lee")
    refusal = press(tablet, form, "Import", text="Kim’s notes")
    assert ("That page was for another player" in refusal.text, "Kim’s notes" in refusal.text) == (True, False)
    press(tablet, tablet.get("/switch"), "Kim")
    assert "Kim’s notes" in tablet.get(refusal.url).text


@pytest.mark.parametrize(("typed", "answer"), [("Carmen", "Lucía is now"), ("lucía", None)])
def test_a_new_name_at_home_reaches_matches_on_one_device(client, browser, typed, answer):
    tablet = browser(Seated.create(client, name="Lucía"))
    both = play_on_one_device(client, tablet)
    page = press(tablet, tablet.get("/"), "Play a friend", name=typed)
    if answer:
        press(tablet, page, answer)
    assert both.state()["players"]["orange"]["name"] == typed


def test_someone_new_whose_answer_was_lost_keeps_the_seat(client, browser):
    kim, invite = Seated.create(client, name="Kim"), Seated.create(client)
    asked = press(tablet := browser(kim), tablet.get(f"/m/{invite.id}"), "Join", name="Lee")
    press(browser(kim), asked, "Lee is someone new")
    assert 'id="resign"' in press(tablet, asked, "Lee is someone new").text


def test_switching_to_a_player_who_has_gone_changes_nothing(client, browser):
    kim = Seated.create(client)
    tablet = browser(kim)
    assert "no longer on this device" in tablet.post("/switch", data={"player": "gone"}).text
    assert tablet.cookies["watch_player"] == kim.token
