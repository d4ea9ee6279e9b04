"""Two members of a group who play their match on one device, each as themselves.

The match stays one between two players. The browser holds both their tokens, and each press is sent as one of them.
"""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.refusals import Conflict
from app.matches.model.decisions import Action, ActionType
from app.matches.model.seats import SeatedMatch, not_a_player
from app.matches.views.names import names_in
from app.players.device import Device
from app.players.player import Player
from app.rules import Seat, phrase
from app.web import answers, cookies
from app.web.routing import page_router
from app.web.visit import Visit, Visitor

router = page_router("/m/{match_id}/together")

_SECONDS = 6 * 3600
_AGREEING = {ActionType.OFFER_TAKEBACK: ActionType.ACCEPT_TAKEBACK, ActionType.OFFER_REMATCH: ActionType.OFFER_REMATCH}


async def find_partner(visit: Visit, match_id: str) -> SeatedMatch | None:
    """Set `visit.partner` and return the match, if the two are playing it here."""
    if visit.cookies.get(cookies.TOGETHER) != match_id:
        return None
    match = await visit.uses.watching.read(match_id)
    visit.partner = await _opponent_here(visit, match)
    return match if visit.partner else None


def player_at(visit: Visit, match: SeatedMatch, seat: Seat | None = None) -> Player:
    """Whichever of the two has that seat, or else is to act."""
    seat = seat or match.state.to_act
    return (
        visit.partner.player
        if visit.partner and match.seat_of(visit.partner.player.id) is seat
        else visit.known_player()
    )


async def act(visit: Visit, match: SeatedMatch, action: Action) -> SeatedMatch:
    """Both are at the screen, so what one offers the other has agreed to."""
    player = player_at(visit, match, action.seat)
    after = await visit.uses.actions.act(match.id, player, action)
    if (answer := _AGREEING.get(action.type)) and not after.state.rematch:
        other = player_at(visit, match, match.require_seat(player.id).other)
        after = await visit.uses.actions.act(match.id, other, Action(answer, after.state.version))
    if after.state.rematch:
        visit.cookies.set(cookies.TOGETHER, after.state.rematch, _SECONDS)
    return after


@router.get("")
async def ask(visit: Visitor, match_id: str) -> Response:
    match = await _playable(visit, match_id)
    name = names_in(match, visit.renderer.say)[match.require_seat(visit.own_id).other]
    return answers.page(visit, "matches/together.html", match=match, name=name, here=await _opponent_here(visit, match))


@router.post("")
async def sit_together(
    visit: Visitor, match_id: str, key: Annotated[str, Form()] = "", apart: Annotated[str, Form()] = ""
) -> Response:
    if apart:
        visit.cookies.delete(cookies.TOGETHER)
        return answers.redirect(visit, f"/m/{match_id}")
    match = await _playable(visit, match_id)
    if await _opponent_here(visit, match) is None:
        device = await visit.sign_in(key)
        if device.leads or match.seat_of(device.player.id) is not match.require_seat(visit.own_id).other:
            await visit.uses.devices.leave(device)
            leader = phrase("A leader is never kept on a shared device. Play on the leader's own.")
            raise Conflict("not_the_opponent", leader if device.leads else phrase("That is not your opponent's key."))
        await visit.uses.this_device.add(visit, device)
    visit.cookies.set(cookies.TOGETHER, match_id, _SECONDS)
    return answers.redirect(visit, f"/m/{match_id}")


async def _playable(visit: Visit, match_id: str) -> SeatedMatch:
    match = await visit.uses.watching.read(match_id)
    if match.seat_of(visit.player_id) is None:
        raise not_a_player()
    if not (match.terms.group and match.state.playing):
        raise Conflict("match_over", phrase("Only a group's match that is under way can be moved to one device."))
    return match


async def _opponent_here(visit: Visit, match: SeatedMatch) -> Device | None:
    seat = match.seat_of(visit.player_id)
    here = await visit.uses.this_device.everyone(visit) if seat and match.terms.group else []
    return next((each for each in here if seat and match.seat_of(each.player.id) is seat.other), None)
