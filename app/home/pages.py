"""The home page, and starting a match from it."""

from dataclasses import replace
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.system import CHANCE
from app.groups.groups import Groups
from app.home.waiting import Waiting
from app.matches.challenges.people import People
from app.matches.model.seats import SeatedMatch
from app.matches.model.terms import Opponent
from app.matches.pages.options import NewMatchForm, form_page, remember_choices
from app.matches.seating import Seating, Sitter
from app.players.names import Names, names_of_people
from app.players.pages.settings import ask_whose_name
from app.players.profiles import face_of
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor, OptionalPlayer, OwnProfile
from app.review.history import History
from app.rules.names import clean_name
from app.training.training import Training
from app.web import answers
from app.web.board.showcase import showcase
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use, limit
from app.web.limits import NEW_MATCHES
from app.web.routing import page_router

router = page_router()

ME, GUEST = "me", "guest"
_PEOPLE = 4


@router.get("/")
async def home(
    client: CurrentClient,
    viewer: OptionalPlayer,
    profile: OwnProfile,
    people: Use[People],
    groups: Use[Groups],
    training: Use[Training],
    history: Use[History],
    waiting: Use[Waiting],
) -> Response:
    usual = profile.name if profile else None
    opponents = await people.played(viewer, _PEOPLE) if viewer else []
    keyless = profile and not (profile.has_key or profile.key_put_off)
    return form_page(
        client,
        "home/home.html",
        {"name": usual or ""},
        usual=usual,
        own_face=face_of(viewer.id, profile.chosen_face) if viewer and profile else None,
        board=showcase(client.renderer.say),
        groups=await groups.of(viewer),
        mistakes_due=len((await training.mistakes_of(viewer)).due),
        people=opponents,
        names=names_of_people(opponents, client.renderer.say),
        offer_key=viewer and keyless and await history.has_finished_one(viewer),
        **await waiting.context(viewer, client.renderer.say),
    )


@router.post("/", dependencies=[limit(NEW_MATCHES)])
async def new_match(
    visitor: CurrentVisitor, this_device: Use[ThisDevice], seating: Use[Seating], form: Annotated[NewMatchForm, Form()]
) -> Response:
    wishes, device = form.wishes(), await this_device.device_for_name(visitor, form.name, form.who)
    if device is None:
        return await ask_whose_name(visitor.client)
    name = await this_device.take_name(visitor, device, form.name)
    match = await seating.create(device, replace(wishes, name=name), visitor.client.today)
    await this_device.carry_on_as(visitor, device)
    return await _go_to(visitor.client, match)


@router.get("/one-device")
async def one_device(visitor: CurrentVisitor, this_device: Use[ThisDevice]) -> Response:
    names = await this_device.names_of_everyone(visitor)
    labels = this_device.labels(visitor, names)
    mine = names.get(visitor.own_id) and labels[visitor.own_id]
    others = {key: label for key, label in labels.items() if key != visitor.own_id}
    return form_page(visitor.client, "home/one_device.html", {"orange": ME, "pink": GUEST}, mine=mine, others=others)


@router.post("/one-device", dependencies=[limit(NEW_MATCHES)])
async def new_match_on_one_device(
    visitor: CurrentVisitor,
    this_device: Use[ThisDevice],
    names: Use[Names],
    seating: Use[Seating],
    form: Annotated[NewMatchForm, Form()],
) -> Response:
    device, form.opponent = visitor.device_or_newcomer(), Opponent.LOCAL

    async def sitter(chosen: str, typed: str) -> Sitter:
        if chosen == GUEST:
            return Sitter(name=clean_name(typed))
        if chosen == ME:
            named = await names.usual(visitor.player)
            return Sitter(device.player, None if named else await this_device.take_name(visitor, device, typed))
        return Sitter((await this_device.device_of(visitor, chosen)).player)

    orange, pink = await sitter(form.orange or ME, form.name), await sitter(form.pink or GUEST, form.opponent_name)
    match = await seating.share_device(device, orange, pink, form.wishes().terms(CHANCE), visitor.client.today)
    visitor.become(device)
    return await _go_to(visitor.client, match)


async def _go_to(client: Client, match: SeatedMatch) -> Response:
    await remember_choices(client)
    return answers.redirect(client, f"/m/{match.id}")
