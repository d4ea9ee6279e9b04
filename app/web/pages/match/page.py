"""A match's own address: the invite, joining, and the board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import Form
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.matches.model.decisions import Action, ActionType
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Status
from app.rules import parse_square, phrase
from app.text.refusals import Conflict
from app.web.http import answers
from app.web.http.addresses import invite_for, qr_code
from app.web.http.errors import no_such_page
from app.web.http.routing import Router
from app.web.http.streams import Feed, Redrawn, serve_socket
from app.web.http.visit import Visit, Visitor
from app.web.pages.match import dead_ends, together
from app.web.pages.match.redraw import Around, match_page
from app.web.pages.player import this_device
from app.web.pages.player.settings import ask_whose_name
from app.web.views.showcase import showcase

router = Router(prefix="/m/{match_id}", include_in_schema=False)


@router.get("")
async def show(visit: Visitor, match_id: str, picked: str = "") -> Response:
    """Looking never takes a seat. `picked` is a tile that a page without scripts has picked up."""
    match = await visit.uses.watching.read(match_id)
    seated, seated_here = match.seat_of(visit.player_id) is not None, {}
    if visit.has_other_players and match.state.open and not seated:
        labels = this_device.labels(visit, await this_device.names_of_everyone(visit))
        seated_here = {key: label for key, label in labels.items() if match.seat_of(key) or key == match.invited}
    challenged = match.invited is not None and match.invited == visit.player_id and not match.state.joined
    if challenged or (match.state.status is Status.WAITING and not seated):
        return await _invitation(visit, match, seated_here)
    await together.find_partner(visit, match_id)
    await dead_ends.find(visit, match)
    for device in (visit.device, visit.partner):
        await visit.uses.inbox.arrive(match, device.player if device else None)
    return match_page(visit, match, parse_square(picked) if picked else None, seated_here, await _around(visit, match))


async def _around(visit: Visit, match: SeatedMatch) -> Around:
    if not match.seat_of(visit.player_id):
        return Around()
    profile, calls = await visit.profile(), match.terms.played_apart
    items = await visit.uses.inbox.of(visit.player)
    return Around(
        others=sum(item.counts and item.match_id != match.id for item in items),
        keyless=not (profile.has_key or profile.key_put_off),
        pushed=calls and await visit.uses.subscriptions.has_one(visit.device),
    )


@router.post("/join")
async def join(
    visit: Visitor, match_id: str, name: Annotated[str, Form()] = "", who: Annotated[str, Form()] = ""
) -> Response:
    device = await this_device.device_for_name(visit, name, who)
    if device is None:
        return await ask_whose_name(visit)
    await visit.uses.seating.join(match_id, device, await this_device.take_name(visit, device, name))
    await this_device.carry_on_as(visit, device)
    return answers.redirect(visit, f"/m/{match_id}")


@router.post("/decline")
async def decline(visit: Visitor, match_id: str) -> Response:
    await visit.limit_action(ActionType.DECLINE_INVITE)
    await visit.uses.actions.act(match_id, visit.known_player(), Action(ActionType.DECLINE_INVITE, None))
    return answers.redirect(visit, "/")


@router.get("/qr.svg")
async def qr(visit: Visitor, match_id: str) -> Response:
    invite = invite_for(visit, (await visit.uses.watching.read(match_id)).id)
    if not invite.reachable:
        reason = phrase(
            "Only this computer can reach that address, so it has no QR code. "
            "Restart the server with “watch-game serve --lan”."
        )
        raise Conflict("only_here", reason)
    return Response(qr_code(invite.url), media_type="image/svg+xml")


@router.get("/join")
@router.get("/act")
@router.get("/draft")
@router.get("/seat-link")
async def back_to_match(visit: Visitor, match_id: str) -> Response:
    """In 1.0.0 these answered forms, so they may have been bookmarked or sent on."""
    return answers.redirect(visit, f"/m/{(await visit.uses.watching.read(match_id)).id}")


async def _invitation(visit: Visit, match: SeatedMatch, seated_here: dict[str, str]) -> Response:
    if match.invited is not None:
        if not match.state.open:
            visit.kept = None  # the page itself says why a press came too late
        context = await _challenge(visit, match)
        return answers.page(visit, "match/challenge.html", 200, None, seated_here=seated_here, **context)
    usual = await visit.uses.names.usual(visit.player)
    name = visit.typed.get("name", usual or "")
    board = showcase(visit.renderer.say)
    return answers.page(visit, "match/invitation.html", match=match, board=board, usual=usual, name=name)


async def _challenge(visit: Visit, match: SeatedMatch) -> dict[str, Any]:
    return {
        "match": match,
        "board": showcase(visit.renderer.say),
        "usual": await visit.uses.names.usual(visit.player),
        "stranger": match.invited == visit.player_id and await visit.uses.challenges.from_a_stranger(match),
    }


@router.websocket("/challenge/live")
async def follow_challenge(socket: WebSocket) -> None:
    await serve_socket(socket, _challenge_feed)


@asynccontextmanager
async def _challenge_feed(visit: Visit) -> AsyncIterator[Feed]:
    """It follows the inbox, which the challenge leaves when it ends. Following the match would count as watching it."""

    async def draw() -> str:
        match = await visit.uses.watching.read(visit.request.path_params["match_id"])
        if match.invited != visit.player_id:
            raise no_such_page()
        return visit.renderer.render("match/challenge_answer.html", visit=visit, **await _challenge(visit, match))

    await draw()  # a refusal now makes the page load again, and so say why
    with visit.uses.inbox.follow(visit.known_device()) as watcher:
        yield Redrawn(visit, watcher, draw)
