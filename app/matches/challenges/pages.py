"""People whom a player has played, challenging them, and a player's own link."""

from dataclasses import replace
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.matches.challenges.challenges import AlreadyWaiting
from app.matches.model.terms import Opponent
from app.matches.pages.options import NewMatchForm, form_page
from app.players.names import names_of_people
from app.players.pages.settings import ask_whose_name
from app.web import answers, limits
from app.web.addresses import link_to, own_path, qr_code
from app.web.board.showcase import showcase
from app.web.dependencies import Text
from app.web.routing import page_router
from app.web.visit import Visitor

router = page_router()


@router.get("/people")
async def list_people(visit: Visitor) -> Response:
    player = visit.player
    played = await visit.uses.people.played(player, blocked_too=True) if player else []
    blocked = await visit.uses.people.blocked(player) if player else []
    profile = await visit.profile() if player else None
    code = profile and profile.own_link
    link = link_to(visit, f"/p/{code}") if code else None
    return answers.page(
        visit,
        "matches/challenges/page.html",
        played=played,
        blocked={each.id for each in blocked},
        strangers=[each for each in blocked if each.id not in {known.id for known in played}],
        names=names_of_people([*played, *blocked], visit.renderer.say),
        may_have_link=profile and not profile.managed,
        link=link,
        qr=link and qr_code(link.url),
    )


@router.post("/people/challenge")
async def challenge(visit: Visitor, player: Text) -> Response:
    device = visit.known_device()
    visit.limit(limits.NEW_MATCHES)
    visit.limit_challenge(device)
    return answers.redirect(visit, f"/m/{await visit.uses.challenges.again(device, player, visit.today)}")


@router.post("/people/block")
async def block(visit: Visitor, block: Text = "", unblock: Text = "", then: Text = "/people") -> Response:
    visit.limit_player(limits.SMALL_ACTIONS)
    if block:
        await visit.uses.challenges.block(visit.known_player(), block)
    else:
        await visit.uses.challenges.unblock(visit.known_player(), unblock)
    return answers.redirect(visit, own_path(then))


@router.post("/people/link")
async def switch_link(visit: Visitor, on: Annotated[bool, Form()]) -> Response:
    visit.limit_player(limits.CHORES)
    profiles = visit.uses.profiles
    await (profiles.open_link if on else profiles.revoke_link)(visit.known_player())
    return answers.redirect(visit, "/people")


@router.get("/p/{code}")
async def open_link(visit: Visitor, code: str) -> Response:
    """Chat apps fetch links, so this does nothing."""
    owner = await visit.uses.profiles.behind_link(code)
    usual = await visit.uses.names.usual(visit.player)
    board = showcase(visit.renderer.say)
    return form_page(
        visit, "matches/challenges/link.html", {"name": usual or ""}, owner=owner, code=code, usual=usual, board=board
    )


@router.post("/p/{code}")
async def challenge_by_link(visit: Visitor, code: str, form: Annotated[NewMatchForm, Form()]) -> Response:
    visit.limit(limits.NEW_MATCHES)
    wishes, device = form.wishes(), await visit.uses.this_device.device_for_name(visit, form.name, form.who)
    if device is None:
        return await ask_whose_name(visit)
    visit.limit_challenge(device)
    wishes = replace(
        wishes, opponent=Opponent.FRIEND, name=await visit.uses.this_device.take_name(visit, device, form.name)
    )
    try:
        match_id = (await visit.uses.challenges.by_link(device, code, wishes, visit.today, most=1)).id
    except AlreadyWaiting as waiting:
        match_id = waiting.match_id
    await visit.uses.this_device.carry_on_as(visit, device)
    return answers.redirect(visit, f"/m/{match_id}")
