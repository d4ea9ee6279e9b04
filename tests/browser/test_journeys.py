"""The main things that people come to do, from start to finish."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.rules import square_name
from app.training.tutorial import TUTORIAL
from tests.support.browser import PHONE, PLAIN_HOST
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.server import Server

pytestmark = pytest.mark.still
AS_USUAL = {"reduced_motion": "no-preference", "service_workers": "allow"}


def last_swaps(setter):
    """Bring the draft to two swaps from `LAYOUT` behind the page's back, since every click takes a while."""
    address = setter.page.locator("[data-swaps]").get_attribute("action")
    swaps = list(setter.swaps_towards(LAYOUT))
    for one, other in swaps[:-2]:
        assert setter.page.request.post(address, form={"picked": one, "square": other}).ok
    return swaps[-2:]


def lay(setter, confirm="Confirm the board"):
    for one, other in last_swaps(setter):
        setter.hit(setter.square(one))
        setter.hit(setter.square(other))
    setter.press(confirm)


def take_turns(starter, setter, moves=CAPTURE):
    for ply, square in enumerate(moves):
        (starter, setter)[ply % 2].move(square)


def test_two_friends_play_a_match_and_replay_it_after_a_restart(person, sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server:
        ana, ben = person(server.url, **AS_USUAL).open("/"), person(server.url, **AS_USUAL, **PHONE)
        ana.give_name("Ana")
        ana.page.get_by_label("Full").check()
        ana.page.select_option("[name=rounds]", "2")
        ana.press("Play a friend")
        ben.open(ana.page.input_value("#link"))
        expect(ben.heading).to_have_text("Ana invites you to play")
        lay(ana)
        expect(ana.heading).to_have_text("Waiting for your friend")
        ben.page.get_by_label("Your name").fill("Ben")
        ben.press("Join")
        expect(ben.heading).to_have_text("Place your pawn")
        take_turns(ben, ana)
        ben.sees("Ana captured your pawn. Ana scores 21 points.")

        ben.press("Next round: your turn")
        lay(ben)
        expect(ben.heading).to_have_text("Waiting for Ana")
        ana.page.reload()
        expect(ana.heading).to_have_text("You win the round!")  # it stays until she goes on
        ana.press("Next round: your turn")
        take_turns(ana, ben, ["a1", "b3", "b1"])
        expect(ben.page.locator(".winning")).to_have_count(2)
        expect(ben.heading).to_have_text("Ana wins the match, 45–0")
        expect(ana.page.locator("#card-orange [data-total]")).to_have_text("45")

        server.stop()
        server.start()
        for player, opponent in ((ana, "Ben"), (ben, "Ana")):
            player.open("/matches").sees(opponent)
            player.press("Replay")
            player.page.wait_for_url("**/replay")
            player.open(f"{player.page.url}/1/0")  # it opened at this player's own big moment
            for _ in range(8):
                player.page.keyboard.press("ArrowRight")
            player.page.wait_for_url("**/replay/2/1")
            player.page.reload()
            player.sees_pawn("a1")


def test_each_player_has_their_own_language(person, api):
    seats = pair(api, rounds=1)
    ana, ben = person(locale="es-AR", **PHONE).sit(seats[0]), person().sit(seats[1])
    lay(ana, "Confirmar tablero")
    take_turns(ben, ana, CAPTURE[:3])
    expect(ana.heading).to_have_text("Te toca")
    expect(ben.heading).to_have_text("Waiting for Ana")
    expect(ana.square("a2")).to_have_accessible_name("a2, blanco, ficha de Ben")
    ana.hit(ana.square("e5"))
    expect(ana.note).to_contain_text("Una ficha solo se mueve")
    take_turns(ana, ben, CAPTURE[3:])
    expect(ana.heading).to_have_text("¡Ganas la partida, 21–0!")


def test_a_match_without_javascript(person):
    ana, ben = (person(java_script_enabled=False, reduced_motion="reduce") for _ in range(2))
    ana.open("/").give_name("Ana")
    ana.page.get_by_label("Full").check()
    ana.press("Play a friend")
    ben.open(ana.page.input_value("#link")).page.get_by_label("Your name").fill("Ben")
    ben.press("Join")
    ben.sees("Ana is laying the tiles.")
    ana.press("Reload to see the latest move")
    for one, other in last_swaps(ana):
        ana.square(one).click()
        expect(ana.page.locator(".picked")).to_have_count(1)
        ana.square(other).click()
        expect(ana.page.locator(".picked")).to_have_count(0)
    ana.press("Confirm the board")
    expect(ana.heading).to_have_text("Waiting for Ben")
    for ply, square in enumerate(CAPTURE):
        mover = (ben, ana)[ply % 2]
        mover.press("Reload to see the latest move")
        mover.move(square)
    ana.press("Next round", "Resign", "Give up the whole match")
    expect(ana.heading).to_have_text("Ben wins the match")


def test_the_tutorial_ends_in_a_match_against_level_one(person, api):
    child = person(**PHONE).open("/learn")
    for lesson in TUTORIAL:
        expect(child.heading).to_have_text(str(lesson.title))
        child.move(square_name(lesson.answers[0]))
        child.sees(str(lesson.done))
        child.press("Next")
    child.press("14")
    expect(child.note).to_contain_text("Count again")
    child.press("16", "Play your first match")
    child.move("c3")
    expect(child.page.locator("#pawn-pink")).to_be_attached()
    state = child.seated(api).state()
    assert (state["settings"]["level"], state["beginner_help"]) == (1, True)


def test_one_device_with_a_takeback(person):
    both = person(**PHONE).open("/")
    both.press("Two players, one device")
    both.page.get_by_label("Pink’s name").fill("Leo")
    both.page.get_by_label("Full").check()
    both.press("Start the match")
    expect(both.heading).to_have_text("Leo, lay the tiles")
    lay(both)
    take_turns(both, both, CAPTURE[:5])
    expect(both.page.locator("[data-js-resting]")).to_have_count(0)  # or the next tap would make a double tap
    both.move(CAPTURE[5])
    expect(both.heading).to_have_text("Leo wins the round")
    both.press("Take back")
    expect(both.heading).to_have_text("Leo, your move")
    expect(both.page.locator("#card-pink [data-total]")).to_have_text("0")


def test_takeback_reactions_presence_and_rematch(person, api):
    seats = pair(api, rounds=1)
    play_round(*seats, CAPTURE[:3])
    ana = person().sit(seats[0])
    expect(ana.page.locator(".presence")).to_have_text("away")
    expect(ana.page).to_have_title("● Your turn: Ana and Ben · Watch")
    assert "tab-turn" in ana.page.get_attribute("#favicon", "href")
    ben, _ = person(**PHONE).sit(seats[1]), person().open(f"/m/{seats[0].id}")
    expect(ana.page.locator(".presence")).to_have_text("here")
    ana.sees("1 watching")
    ben.press("React", "Oops!")
    expect(ana.page.locator(".says")).to_be_visible()
    ana.press("Sound and controls")
    ana.page.get_by_label("Show reactions").uncheck()
    ben.press("React", "Thanks!")
    expect(ana.page.locator(".says")).to_have_text("Thanks!")
    assert not ana.page.locator(".says").is_visible()
    ben.press("Take back")
    ana.press("Accept")
    expect(ana.page).to_have_title("Ana and Ben · Watch")
    take_turns(ben, ana, CAPTURE[2:])
    ana.press("Rematch")
    ben.press("Accept")
    expect(ben.heading).to_have_text("Lay the tiles")
    ana.sees("Matches won: Ana 1, Ben 0.")


def test_laying_by_drag_and_a_reload_keeps_the_draft(person, api):
    ana = person().sit(pair(api)[0])
    one, other = next(ana.swaps_towards(LAYOUT))
    before, moved = ana.layout(), ana.square(other).locator(".tile").get_attribute("class")
    ana.drag(one, other)
    expect(ana.square(one).locator(".tile")).to_have_class(moved)
    draft = ana.layout()
    ana.page.reload()
    assert before != draft == ana.layout()
    with ana.page.expect_response("**/draft"):
        ana.press("Shuffle")
    ana.page.reload()
    assert ana.layout() != draft


def test_dragging_a_pawn_and_confirming_a_move(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:2])
    me = person().sit(ben)
    me.drag("a1", "a2")
    me.sees_pawn("a2")
    ana.play("c2")
    me.press("Sound and controls")
    me.page.get_by_label("Confirm each move").check()
    me.page.locator('.legal[data-square="b2"]').click()
    expect(me.control("Confirm the move")).to_be_visible()
    assert len(ana.state()["rounds"][0]["moves"]) == 4
    me.press("Confirm the move")
    me.sees_pawn("b2")


def test_the_clock_counts_down_and_the_flag_falls(person, api):
    ana, ben = pair(api, clock={"seconds": 5})
    me = person().sit(ben)
    play_round(ana, ben, CAPTURE[:2])
    expect(me.page.locator(".clock.running")).to_contain_text("0:0")
    me.page.wait_for_function("() => /0:0[0-3]/.test(document.querySelector('.clock.running')?.textContent)")
    me.sees("You ran out of time. Ana scores 25 points.")


def test_copy_works_on_plain_http(person, server):
    host = person(f"http://{PLAIN_HOST}:{server.port}", **AS_USUAL).open("/")
    host.press("Play a friend", "Copy")
    expect(host.note).to_have_text("Link copied.")
    assert host.page.evaluate("isSecureContext") is False
    link = host.page.input_value("#link")
    host.open("/").press("More options")
    host.page.get_by_label("Your name").press("Control+v")
    expect(host.page.get_by_label("Your name")).to_have_value(link)


def test_a_private_link_adds_a_device_and_stays_out_of_logs_and_referrers(person, api, server):
    laptop, phone, seen = person().sit(pair(api)[0]).open("/settings"), person(**PHONE), []
    laptop.press("Use another device", "Add another device")
    link = laptop.page.input_value("#link")
    phone.page.on("request", lambda request: seen.append(request.url + str(request.headers)))
    phone.open(link).press("Yes, that is me")
    phone.sees("Playing as Ana.")
    assert link.partition("#")[2] not in "".join(seen) + server.log.read_text()


def test_a_position_is_saved_as_a_picture(person, api):
    both = Seated.create(api, opponent="local")
    play_round(both, both, CAPTURE[:4])
    me = person().sit(both)
    with me.page.expect_download() as download:
        me.press("More", "Save as a picture")
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.getpixel((110, 110))[:3]) == ("PNG", (0xEF, 0x8A, 0x24))  # a5 is orange


def test_the_analysis_board(person):
    me = person().open(f"/analysis?layout={LAYOUT}")
    me.move("a1")
    me.move("b3")
    expect(me.square("b1")).to_have_accessible_name("b1, purple, wins 24, best move")
    me.page.get_by_label("Previous move").click()
    me.page.wait_for_url("**moves=a1,b3&at=1")
    me.press("Edit the board")
    me.page.locator("[data-swaps]").wait_for()
    me.drag("a5", "b5")
    me.page.wait_for_url("**layout=POKSB/**")
    me.page.get_by_label("Moves").fill("c3 a1")
    me.page.locator(".primary").click()
    me.sees_pawn("a1")
    assert me.layout().startswith("POKSB")
