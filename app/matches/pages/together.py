"""The page that moves a group's match to one device. A cookie names the match that is being played in this way."""

from starlette.responses import Response

from app.matches.together import Together, opponent_among
from app.matches.views.names import names_in
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor
from app.web import answers, cookies
from app.web.client import Client
from app.web.dependencies import Text, Use
from app.web.routing import page_router

router = page_router("/m/{match_id}/together")

_COOKIE_SECONDS = 6 * 3600


def remember_together(client: Client, match_id: str) -> None:
    client.cookies.set(cookies.TOGETHER, match_id, _COOKIE_SECONDS)


@router.get("")
async def ask(
    visitor: CurrentVisitor, together: Use[Together], this_device: Use[ThisDevice], match_id: str
) -> Response:
    match = await together.movable(match_id, visitor.player_id)
    name = names_in(match, visitor.client.renderer.say)[match.require_seat(visitor.own_id).other]
    here = opponent_among(await this_device.everyone(visitor), match, visitor.player_id)
    return answers.page(visitor.client, "matches/together.html", match=match, name=name, here=here)


@router.post("")
async def sit_together(
    visitor: CurrentVisitor,
    together: Use[Together],
    this_device: Use[ThisDevice],
    match_id: str,
    apart: Text = "",
) -> Response:
    if apart:
        visitor.client.cookies.delete(cookies.TOGETHER)
        return answers.redirect(visitor.client, f"/m/{match_id}")
    match = await together.movable(match_id, visitor.player_id)
    if opponent_among(await this_device.everyone(visitor), match, visitor.player_id) is None:
        return answers.redirect(visitor.client, f"/m/{match_id}/together")
    remember_together(visitor.client, match_id)
    return answers.redirect(visitor.client, f"/m/{match_id}")
