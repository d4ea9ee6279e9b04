"""A class tablet's own pages: the names, the picture question, and the call to its table."""

from typing import Annotated

from fastapi import Depends, Form
from starlette.responses import PlainTextResponse, Response

from app.players.visitor import CurrentDevice, CurrentVisitor
from app.rules import Refusal, Seat
from app.tablets.scenes import Scenes
from app.tablets.sitting import Sitting
from app.tablets.snapshot import Tablet
from app.tablets.visitors import finds_the_tablet_itself, open_on_tablets, tablet_of
from app.web import answers, cookies, forms
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.errors import Detour, status_of
from app.web.limits import LOBBY, SMALL_ACTIONS
from app.web.routing import open_to_outsiders, page_router

router = page_router("/tablet")


async def _own_tablet(visitor: CurrentVisitor) -> Tablet:
    if tablet := tablet_of(visitor):
        return tablet
    raise Detour("/tablet")


OwnTablet = Annotated[Tablet, Depends(_own_tablet)]


async def _with_a_free_seat(visitor: CurrentVisitor, tablet: OwnTablet) -> Tablet:
    if tablet.table is None or tablet.called or (visitor.device and len(tablet.pupils) > 1):
        raise Detour("/tablet")
    return tablet


FreeTablet = Annotated[Tablet, Depends(_with_a_free_seat)]


def forget_players(client: Client) -> None:
    for name in (*client.cookies.numbered(cookies.PLAYER), *client.cookies.numbered(cookies.OTHER_PLAYERS)):
        client.cookies.delete(name)


async def ask_again(client: Client, refusal: Refusal) -> Response:
    """Back to the picture question. What was tapped is not kept with the refused form."""
    return await forms.send_back(client, refusal, status_of(refusal), to=client.path, first="", second="")


@router.get("")
@open_to_outsiders
@open_on_tablets
async def show(visitor: CurrentVisitor, sitting: Use[Sitting]) -> Response:
    """Whatever the device should be showing now. Every other page of a tablet gives way to this one."""
    client, token = visitor.client, visitor.client.cookies.get(cookies.TABLET)
    tablet = tablet_of(visitor) or await sitting.find(token)
    if tablet is None or token is None:
        return answers.page(client, "tablets/ask.html", projector=False)
    client.cookies.set(cookies.TABLET, token)
    if tablet.word:
        return answers.page(client, "tablets/waiting.html", tablet=tablet)
    if tablet.projector:
        return answers.redirect(client, f"/g/{tablet.group_id}/projector")
    if (call := tablet.call) and tablet.called:
        if call.new:
            await sitting.show_call(tablet, call.match_id)
            return answers.redirect(client, "/tablet")
        if tablet.playing:
            return answers.redirect(client, f"/m/{call.match_id}")
        return answers.page(client, "tablets/call.html", tablet=tablet, call=call)
    if tablet.voting:
        return answers.redirect(client, f"/g/{tablet.group_id}/vote")
    if visitor.device and len(tablet.pupils) > 1:
        return answers.page(client, "tablets/side_by_side.html", tablet=tablet)
    if visitor.device:
        return answers.redirect(client, f"/g/{tablet.group_id}")
    if tablet.playing or tablet.pupils:
        await sitting.leave(tablet)
        return answers.redirect(client, "/tablet")
    forget_players(client)
    return answers.page(client, "tablets/names.html", tablet=tablet, roll=await sitting.roll(tablet))


@router.get("/scene")
@open_to_outsiders
@finds_the_tablet_itself
async def scene(client: CurrentClient, scenes: Use[Scenes], shown: str = "") -> Response:
    """Asking keeps the tablet's pupils here, but does not keep them signed in."""
    token = client.cookies.get(cookies.TABLET)
    return PlainTextResponse(await scenes.of(token, shown) if token else "")


@router.get("/names")
async def names_of_the_others(client: CurrentClient, tablet: FreeTablet, sitting: Use[Sitting]) -> Response:
    return answers.page(client, "tablets/names.html", tablet=tablet, roll=await sitting.roll(tablet))


@router.get("/pupils/{player_id}")
@open_on_tablets
async def ask_for_pictures(
    visitor: CurrentVisitor, tablet: FreeTablet, sitting: Use[Sitting], player_id: str
) -> Response:
    client, pupil = visitor.client, (await sitting.roll(tablet)).get(player_id)
    if pupil is None or pupil.id == visitor.player_id:
        return answers.redirect(client, "/tablet")
    return answers.page(client, "tablets/question.html", holder=pupil, name=pupil.label(client.renderer.say))


@router.post("/pupils/{player_id}", dependencies=[limit(SMALL_ACTIONS)])
@open_on_tablets
async def sign_in(
    visitor: CurrentVisitor,
    tablet: FreeTablet,
    sitting: Use[Sitting],
    player_id: str,
    first: Text = "",
    second: Text = "",
) -> Response:
    """The browser keeps the first pupil's token. The second's is known only by the tablet that it is for."""
    if player_id != visitor.player_id:
        if visitor.device is None and tablet.pupils:
            await sitting.leave(tablet)
        try:
            device = await sitting.sit_down(tablet, player_id, [first, second])
        except Refusal as refusal:
            return await ask_again(visitor.client, refusal)
        if visitor.device is None:
            visitor.become(device)
    return answers.redirect(visitor.client, "/tablet")


@router.post("/play", dependencies=[limit(LOBBY)])
async def play(client: CurrentClient, tablet: OwnTablet, device: CurrentDevice, sitting: Use[Sitting]) -> Response:
    return answers.redirect(client, f"/m/{await sitting.play_each_other(tablet, device, client.today)}")


@router.post("/call", dependencies=[limit(SMALL_ACTIONS)])
@open_on_tablets
async def take_up_the_call(client: CurrentClient, tablet: OwnTablet, sitting: Use[Sitting]) -> Response:
    if tablet.call:
        await sitting.show_call(tablet, tablet.call.match_id)
    return answers.redirect(client, "/tablet")


@router.post("/ready", dependencies=[limit(SMALL_ACTIONS)])
@open_on_tablets
async def ready(
    client: CurrentClient, tablet: OwnTablet, sitting: Use[Sitting], match: Text, seat: Annotated[Seat, Form()]
) -> Response:
    await sitting.ready(tablet, match, seat)
    return answers.redirect(client, "/tablet")


@router.post("/done", dependencies=[limit(SMALL_ACTIONS)])
@open_on_tablets
async def done(visitor: CurrentVisitor, tablet: OwnTablet, sitting: Use[Sitting]) -> Response:
    await sitting.leave(tablet)
    visitor.sign_out()
    return answers.redirect(visitor.client, "/tablet")
