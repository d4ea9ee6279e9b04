"""The home page, and starting a match from it."""

from dataclasses import replace
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.system import CHANCE
from app.home import waiting
from app.matches.model.seats import SeatedMatch
from app.matches.model.terms import Opponent
from app.matches.pages.options import NewMatchForm, form_page, remember_choices
from app.matches.seating import Sitter
from app.players.names import names_of_people
from app.players.pages.settings import ask_whose_name
from app.players.profiles import face_of
from app.rules.names import clean_name
from app.web import answers, limits
from app.web.board.showcase import showcase
from app.web.routing import page_router
from app.web.visit import Visit, Visitor

router = page_router()

ME, GUEST = "me", "guest"
_PEOPLE = 4


@router.get("/")
async def home(visit: Visitor) -> Response:
    player = visit.player
    profile = await visit.profile() if player else None
    usual = profile.name if profile else None
    people = await visit.uses.people.played(player, _PEOPLE) if player else []
    keyless = profile and not (profile.has_key or profile.key_put_off)
    return form_page(
        visit,
        "home/home.html",
        {"name": usual or ""},
        usual=usual,
        own_face=face_of(player.id, profile.chosen_face) if player and profile else None,
        board=showcase(visit.renderer.say),
        groups=await visit.uses.groups.of(player),
        mistakes_due=len((await visit.uses.training.mistakes_of(player)).due),
        people=people,
        names=names_of_people(people, visit.renderer.say),
        offer_key=player and keyless and await visit.uses.history.has_finished_one(player),
        **await waiting.waiting(visit),
    )


@router.post("/")
async def new_match(visit: Visitor, form: Annotated[NewMatchForm, Form()]) -> Response:
    visit.limit(limits.NEW_MATCHES)
    wishes, device = form.wishes(), await visit.uses.this_device.device_for_name(visit, form.name, form.who)
    if device is None:
        return await ask_whose_name(visit)
    name = await visit.uses.this_device.take_name(visit, device, form.name)
    match = await visit.uses.seating.create(device, replace(wishes, name=name), visit.today)
    await visit.uses.this_device.carry_on_as(visit, device)
    return await _begun(visit, match)


@router.get("/one-device")
async def one_device(visit: Visitor) -> Response:
    names = await visit.uses.this_device.names_of_everyone(visit)
    labels = visit.uses.this_device.labels(visit, names)
    mine = names.get(visit.own_id)
    others = {key: label for key, label in labels.items() if key != visit.own_id}
    return form_page(
        visit, "home/one_device.html", {"orange": ME, "pink": GUEST}, mine=mine and labels[visit.own_id], others=others
    )


@router.post("/one-device")
async def new_match_on_one_device(visit: Visitor, form: Annotated[NewMatchForm, Form()]) -> Response:
    visit.limit(limits.NEW_MATCHES)
    device, form.opponent = visit.device_or_newcomer(), Opponent.LOCAL

    async def sitter(chosen: str, typed: str) -> Sitter:
        if chosen == GUEST:
            return Sitter(name=clean_name(typed))
        if chosen == ME:
            named = await visit.uses.names.usual(visit.player)
            return Sitter(
                device.player, None if named else await visit.uses.this_device.take_name(visit, device, typed)
            )
        return Sitter((await visit.uses.this_device.device_of(visit, chosen)).player)

    orange, pink = await sitter(form.orange or ME, form.name), await sitter(form.pink or GUEST, form.opponent_name)
    match = await visit.uses.seating.share_device(device, orange, pink, form.wishes().terms(CHANCE), visit.today)
    visit.become(device)
    return await _begun(visit, match)


async def _begun(visit: Visit, match: SeatedMatch) -> Response:
    await remember_choices(visit)
    return answers.redirect(visit, f"/m/{match.id}")
