"""People whom a player has played, challenging them, and a player's own link."""

from dataclasses import replace
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.matches.challenges.challenges import AlreadyWaiting, Challenges
from app.matches.challenges.people import People
from app.matches.model.terms import Opponent
from app.matches.newcomers import Newcomers
from app.matches.pages.options import NewMatchForm, form_page
from app.players.names import Names, names_of_people
from app.players.pages.settings import ask_whose_name
from app.players.player import Player
from app.players.profiles import Profiles
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentDevice, CurrentPlayer, CurrentVisitor
from app.web import answers, limits
from app.web.addresses import link_to, own_path, qr_code
from app.web.board.showcase import showcase
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.routing import page_router

router = page_router()


@router.get("/people")
async def list_people(visitor: CurrentVisitor, people: Use[People], profiles: Use[Profiles]) -> Response:
    player = visitor.player
    played = await people.played(player, blocked_too=True) if player else []
    blocked = await people.blocked(player) if player else []
    profile = await profiles.at(visitor.device) if visitor.device else None
    code = profile and profile.own_link
    link = link_to(visitor.client, f"/p/{code}") if code else None
    return answers.page(
        visitor.client,
        "matches/challenges/page.html",
        played=played,
        blocked={each.id for each in blocked},
        strangers=[each for each in blocked if each.id not in {known.id for known in played}],
        names=names_of_people([*played, *blocked], visitor.client.renderer.say),
        may_have_link=profile and not profile.managed,
        link=link,
        qr=link and qr_code(link.url),
    )


@router.post("/people/challenge", dependencies=[limit(limits.NEW_MATCHES), limit(limits.CHALLENGES)])
async def challenge(
    client: CurrentClient, device: CurrentDevice, challenges: Use[Challenges], player: Text
) -> Response:
    return answers.redirect(client, f"/m/{await challenges.again(device, player, client.today)}")


@router.post("/people/block", dependencies=[limit(limits.SMALL_ACTIONS)])
async def block(
    client: CurrentClient,
    player: CurrentPlayer,
    challenges: Use[Challenges],
    block: Text = "",
    unblock: Text = "",
    then: Text = "/people",
) -> Response:
    if block:
        await challenges.block(player, block)
    else:
        await challenges.unblock(player, unblock)
    return answers.redirect(client, own_path(then))


@router.post("/people/link", dependencies=[limit(limits.CHORES)])
async def switch_link(
    client: CurrentClient, player: CurrentPlayer, profiles: Use[Profiles], on: Annotated[bool, Form()]
) -> Response:
    await (profiles.open_link if on else profiles.revoke_link)(player)
    return answers.redirect(client, "/people")


@router.get("/p/{code}")
async def open_link(visitor: CurrentVisitor, profiles: Use[Profiles], names: Use[Names], code: str) -> Response:
    """Chat apps fetch links to preview them, so opening one must change nothing."""
    owner = await profiles.behind_link(code)
    usual = await names.usual(visitor.player)
    board = showcase(visitor.client.renderer.say)
    return form_page(
        visitor.client,
        "matches/challenges/link.html",
        {"name": usual or ""},
        owner=owner,
        code=code,
        usual=usual,
        board=board,
    )


@router.post("/p/{code}", dependencies=[limit(limits.NEW_MATCHES), limit(limits.CHALLENGES)])
async def challenge_by_link(
    visitor: CurrentVisitor,
    this_device: Use[ThisDevice],
    challenges: Use[Challenges],
    profiles: Use[Profiles],
    newcomers: Use[Newcomers],
    code: str,
    form: Annotated[NewMatchForm, Form()],
) -> Response:
    wishes, device = form.wishes(), await this_device.device_for_name(visitor, form.name, form.who)
    if device is None:
        return await ask_whose_name(visitor.client)
    name = await this_device.take_name(visitor, device, form.name)
    wishes = replace(wishes, opponent=Opponent.FRIEND, name=name)
    if wishes.beginner_help is None:
        owner = Player((await profiles.behind_link(code)).id)
        either_is_new = await newcomers.is_new(device.player) or await newcomers.is_new(owner)
        wishes = replace(wishes, beginner_help=either_is_new, help_if_new=True)
    try:
        match_id = (await challenges.by_link(device, code, wishes, visitor.client.today, most=1)).id
    except AlreadyWaiting as waiting:
        match_id = waiting.match_id
    await this_device.carry_on_as(visitor, device)
    return answers.redirect(visitor.client, f"/m/{match_id}")
