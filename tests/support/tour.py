"""Every page and phase of the site, for the accessibility test and the screenshots."""

from tests.support.coaching import simulated, worked_out
from tests.support.groups import NAMES, Group, play_out
from tests.support.people import accept, call, challenge, friends, key_of, signed_in
from tests.support.players import CAPTURE, LAYOUT, Seated, ok, pair, play_round
from tests.support.tablets import Tablet

BLOCKED = ("BPOKS/YSRPW/OKBGO/PWTSK/RBOYP", ["e4", "c1", "e5", "b1", "e3", "a1", "e2", "d1", "d2", "e1", "d3"])
CLOCK = {"seconds": 600, "increment": 5}


def tour(person, client):
    """Take the person through it all, and yield the name of each stop when it is on the screen."""
    yield from _before_playing(person)
    yield from _inviting(person, client)
    token = yield from _playing(person, client)
    last = yield from _other_opponents(person, client, token)
    yield from _coached(person, client)
    yield from _coming_back(person, client)
    yield from _in_a_group(person, client)
    person.sit(last)
    yield from _afterwards(person)


def _stop(person, name, path):
    person.open(path)
    yield name


def _click(person, selector, then):
    person.page.locator(selector).first.click()
    person.page.locator(then).first.wait_for()


def _before_playing(person):
    yield from _stop(person, "home", "/")
    _click(person, ".options summary", "[name=clock]")
    person.page.select_option("[name=clock]", "custom")
    yield "home-options"
    _click(person, "#site-menu summary", "#site-menu[open]")
    yield "menu"
    for name, path in {
        "one-device": "/one-device",
        "rules": "/rules",
        "teachers-guide": "/teach",
        "paper-kit": "/paper",
        "paper-board": "/paper/board",
        "score-sheet": "/paper/scores",
        "worksheet": "/paper/worksheet",
        "lesson": "/learn/4",
        "lesson-done": "/learn/1?square=d2",
        "lesson-scoring": "/learn/8",
        "lesson-end": "/learn/8?points=16",
        "history-empty": "/matches",
        "statistics-empty": "/statistics",
        "not-found": "/m/nothing",
        "private-link": "/link",
        "analysis": f"/analysis?layout={LAYOUT}&moves=c3",
        "analysis-edit": "/analysis?edit=1",
        "puzzle": "/puzzles",
    }.items():
        yield from _stop(person, name, path)


def _inviting(person, client):
    host = Seated.create(client, name="Ana")
    yield from _stop(person, "invitation", f"/m/{host.id}")
    play_round(host, host.invite(), CAPTURE[:3])
    yield from _stop(person, "watching", f"/m/{host.id}")
    _click(person, "[name=seat]", ".prose")
    yield "lost-seat"
    waiting = Seated.create(client, name="Ana")
    person.sit(waiting)
    yield "invite"
    waiting.lay()
    person.sit(waiting)
    yield "invite-laid"
    waiting.act("cancel")
    person.sit(waiting)
    yield "cancelled"


def _playing(person, client):
    ana, ben = pair(client, rounds=3, clock=CLOCK, beginner_help=True)
    person.sit(ben)
    yield "waiting-for-tiles"
    person.sit(ana)
    yield "laying"
    play_round(ana, ben, CAPTURE[:1])
    person.sit(ana)
    yield "placing"
    play_round(ana, ben, CAPTURE[1:5])
    person.sit(ana)
    _click(person, '[data-square="e5"]', "#note p")
    yield "moving"
    for menu in ("react", "resign", "more"):
        person.sit(ana)
        _click(person, f"#{menu} summary", f"#{menu}[open]")
        yield f"menu-{menu}"
    ben.act("offer_takeback")
    person.sit(ana)
    client.post(f"{ben.path}/reactions", json={"reaction": "oops"}, headers=ben.headers)
    person.page.locator(".says").wait_for()
    yield "offer"
    ana.play(CAPTURE[5])
    person.sit(ana)
    yield "round-capture"
    ben.lay(BLOCKED[0])
    play_round(ana, ben, BLOCKED[1])
    person.sit(ana)
    yield "round-blocked"
    _click(person, "#more summary", "#more[open]")
    _click(person, "#more [formaction$=seat-link]", "#link")
    yield "seat-link"
    person.open(person.page.input_value("#link"))
    person.page.locator("[name=confirmed]").wait_for()
    yield "link-confirm"
    person.sit(ben)
    yield "seat-link-made"
    play_round(ana, ben, ["a1", "b3", "b1"])
    person.sit(ana)
    yield "match-over"
    ben.act("offer_rematch")
    person.page.locator("#decline-rematch").wait_for()
    yield "rematch-offer"
    yield from _stop(person, "review", f"/m/{ana.id}/replay/2/6")
    return ana.token


def _other_opponents(person, client, token):
    computer = Seated.create(client, token, opponent="computer", level=3, setup="random")
    computer.act("hint")
    person.sit(computer)
    yield "computer-hint"
    local = Seated.create(client, token, opponent="local", opponent_name="Leo", rounds=2)
    play_round(local, local, CAPTURE[:4])
    person.sit(local)
    yield "one-device-match"
    _click(person, "#resign summary", "#resign[open]")
    yield "one-device-resign"
    play_round(local, local, CAPTURE[4:])
    _click(person, "#go-on", "#reopen")
    _click(person, "#reopen summary", "#reopen[open]")
    yield "reopen"
    local.act("resign_match")
    person.sit(local)
    yield "resigned-between-rounds"
    record = f"Orange: Ana\nPink: Ben\nLayout: {LAYOUT}\nMoves: a1 c3 a2"
    imported = ok(client.post("/api/v1/records", content=record, headers=local.headers), 201)
    yield from _stop(person, "imported", f"/m/{imported['match']['id']}")
    return local


def _coached(person, client):
    ana, ben = simulated(client, 4, rounds=8)
    ana, _ = simulated(client, 6, 4, ana.token, ben.token, seed=3)
    worked_out(ana)
    person.sit(ana)
    for name, path in {
        "home-on-the-path": "/",
        "path": "/path",
        "practice": "/train",
        "sight": "/statistics",
        "rival": "/path/fox?ready=1",
        "moment": f"/m/{ana.id}/replay",
        "best-swap": f"/m/{ana.id}/replay/2/0?line=swap",
        "better-move": f"/m/{ana.id}/mistakes/pink/1",
        "exercise": "/train/second",
        "exercise-wrong": "/path/trap/2?played=e1",
        "exercise-swap": "/path/swap/1",
        "run-ready": "/run",
    }.items():
        yield from _stop(person, name, path)
    _click(person, "#start-run", "#score")
    yield "run"
    person.open("/path/gap/1")
    _click(person, '[data-square="b3"]', "#next-exercise")
    yield "exercise-solved"
    person.open(f"/m/{ana.id}/replay")
    _click(person, "#answer", "#line-better")
    yield "moment-answered"
    _click(person, "#line-better", ".line")
    yield "better-line"
    person.sit(Seated.create(client, ana.token, opponent="computer", rival="hedgehog", starter="opponent"))
    _click(person, "#hint", ".notice")
    yield "laying-hint"


def _coming_back(person, client):
    ana, ben = friends(client, days_per_move=3)
    robo = Seated.create(client, ana.token).invite(name="Robo")
    ok(call(robo, "PATCH", "/me", bot=True))
    asked, _ = challenge(ben, ana)
    slow, guest = challenge(ana, ben, days_per_move=3, rounds=2)
    person.sit(slow)
    yield "challenge-sent"
    play_round(slow, accept(guest), CAPTURE[:2])
    ok(call(guest, "POST", f"/matches/{slow.id}/reactions", reaction="good_luck"), 204)
    yield from _stop(person, "inbox", "/")
    yield from _stop(person, "over-days", f"/m/{slow.id}")
    yield from _stop(person, "challenge", f"/m/{asked.id}")
    yield from _stop(person, "own-link", f"/p/{ok(call(ben, 'PUT', '/me/link'))['code']}")
    ok(call(ana, "PUT", "/me/link"))
    for name in ("people", "sign-out", "install", "key"):
        yield from _stop(person, name, f"/{name}")
    _click(person, "main .primary", ".key-card")
    yield "key-made"
    person.page.once("dialog", lambda leaving: leaving.accept())
    signed_in(ana, person.page.inner_text("[data-key-words]"))
    yield from _stop(person, "devices", "/devices")
    yield from _stop(person, "sign-in", "/sign-in")
    person.sit(Seated.create(client, name="Kim")).open("/sign-in").page.fill("[name=key]", key_of(robo))
    _click(person, "main .primary", "[name=answer]")
    yield "merge"


def _as(person, player, path):
    person.context.clear_cookies()
    person.context.add_cookies([{"name": "watch_player", "value": player.token, "url": person.url}])
    return person.open(path)


def _in_a_group(person, client):
    group = Group(client, [*NAMES[:6], "María Fernanda de los Ángeles"])
    ok(group.lead("PATCH", approval=True))
    pupils, home = list(group.pupils.values()), f"/g/{group.id}"
    cup = group.tournament(stages=2)
    ok(group.lead("POST", "/homework", theme="trap", lesson=True), 201)
    _as(person, group.join("Kim"), home)
    yield "group-waiting"
    for pupil in pupils[:4]:
        _as(person, pupil, home)
    yield "lobby"
    key_of(group.leader)
    ok(group.lead("DELETE", f"/members/{group.add(['Zara'])[0]}"), 204)
    group.pupils.popitem()
    _as(person, group.leader, "/groups")
    yield "groups"
    yield from _stop(person, "join", "/join")
    for page in (
        "",
        "/projector",
        "/settings",
        "/close",
        "/leave",
        "/move",
        "/removed",
        "/next-year",
        "/reports",
        "/lessons/1",
        "/diplomas",
        f"/members/{group.ids[0]}",
        "/tournaments",
        "/homework",
        "/add",
    ):
        yield from _stop(person, "group" + "-".join(page.split("/")[:2]), home + page)
    person.page.fill("textarea", "Ana;Marta\nAna;Luis\nZoe;Rosa")
    _click(person, "main .primary", "[name=column], [name=names]")
    yield "group-columns"
    _click(person, "[name=column][value=A]", "[name=names]")
    yield "group-names"
    _click(person, "main .primary", ".cards")
    yield "group-cards"
    yield from _stop(person, "tournament-waiting", f"/t/{cup.id}")
    yield from _stop(person, "tournament-settings", f"/t/{cup.id}/settings")
    cup.play_stage()
    first, *others = cup.start()["pairings"]
    play_out(cup.seat(first, "orange"), cup.seat(first, "pink"), rounds=1)
    for page in ("", "/players", "/stages/2/2", "/end"):
        yield from _stop(person, "tournament" + "-".join(page.split("/")[:2]), f"/t/{cup.id}{page}")
    yield from _stop(person, "group-matches", f"{home}/matches")
    yield from _stop(person, "projector-boards", f"{home}/projector")
    _as(person, cup.seat(first, "pink"), f"/m/{first['match']}/together")
    yield "together"
    for pairing in (first, *others):
        cup.finish(pairing)
    yield from _stop(person, "tournament-podium", f"/t/{cup.id}")
    _as(person, group.leader, f"{home}/projector")
    yield "projector-podium"
    yield from _stop(person, "tournament-results", f"/t/{cup.id}/results")
    yield from _teaching(person, group)
    yield from _at_a_class_tablet(person, group)
    person.context.clear_cookies()


def _teaching(person, group):
    home, (orange, pink, *_) = f"/g/{group.id}", group.ids
    yield from _stop(person, "remote-matches", f"{home}/remote/matches?player={orange}")
    person.open(f"{home}/remote")
    _click(person, "[name=what][value=computer]", "#stepper")
    yield "remote"
    yield from _stop(person, "projector-slide", f"{home}/projector")
    yield from _stop(person, "vote", f"{home}/vote")
    group.lead("POST", "/end-lesson")
    yield from _stop(person, "wood-players", f"{home}/wood")
    yield from _stop(person, "wood-tiles", f"{home}/wood?orange={orange}&pink={pink}&taps=BPOKSYG")
    cup = group.tournament(players=group.ids[:7], boards="wooden")
    cup.start()
    yield from _stop(person, "wood-points", f"/t/{cup.id}/points/1")
    cup.lead("POST", "/end")


def _at_a_class_tablet(person, group):
    tablet, home = Tablet(group), f"/g/{group.id}"
    key_of(group.leader)
    yield from _stop(person, "secret-pictures", f"{home}/pictures")
    yield from _stop(person, "class-tablets", f"{home}/tablets")
    _as(person, group.pupils[group.ids[0]], f"{home}/my-card")
    yield "my-card"
    person.context.clear_cookies()
    yield from _stop(person, "card-code", "/card")
    yield from _stop(person, "tablet-asking", "/tablet")
    person.context.add_cookies([{"name": "watch_tablet", "value": tablet.token, "url": person.url}])
    yield from _stop(person, "tablet-names", "/tablet")
    yield from _stop(person, "tablet-pictures", f"/tablet/pupils/{group.ids[0]}")
    yield from _stop(person, "tablet-give-back", "/tablet/give-back")
    group.tournament(players=group.ids[:7], boards="tables").start()
    yield from _stop(person, "tablet-call", "/tablet")
    person.open("about:blank")  # or the page would go on following the tablet


def _afterwards(person):
    person.open("/puzzles")
    _click(person, ".legal", "#try-again")
    yield "puzzle-tried"
    person.open("/import")
    person.page.fill("textarea", f"Layout: {LAYOUT}\nMoves: a1 c3 e5")
    _click(person, "main .primary", "#note p")
    yield "import"
    person.open("/").page.locator("main details.options > summary").click()
    person.page.fill("[name=name]", "Carmen")
    _click(person, "[value=friend]", "[name=who]")
    yield "whose-name"
    person.open("/matches")
    _click(person, "[name=hidden]", ".undo")
    yield "hidden"
    for name, path in {
        "home-returning": "/",
        "one-device-returning": "/one-device",
        "history": "/matches",
        "statistics": "/statistics",
        "settings": "/settings",
        "privacy": "/privacy",
        "manual": "/manual/api",
        "return-link": "/m/aaaaaaaaaaaaaaaa/return",
        "switch": "/switch",
        "my-data": "/my-data",
        "key-check": "/key/check",
        "forget": "/forget",
    }.items():
        yield from _stop(person, name, path)
    _click(person, "main button.danger", ".centred")
    yield "forgotten"
