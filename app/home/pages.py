"""The home page, and starting a match from it."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.system import CHANCE
from app.groups.groups import Groups
from app.groups.homework.to_do import HomeworkToDo
from app.home.waiting import Waiting
from app.matches.challenges.people import People
from app.matches.model.terms import Opponent
from app.matches.pages.options import NewMatchForm, StartForm, form_page, remember_choices
from app.matches.seating import Seating, Sitter
from app.players.names import Names, names_of_people
from app.players.profiles import face_of
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor, OwnProfile
from app.rules.names import clean_name
from app.training.path import Path
from app.training.training import Training
from app.training.tutorial import TUTORIAL, board_for
from app.web import answers
from app.web.board.showcase import LAYOUT
from app.web.dependencies import Use, limit
from app.web.limits import NEW_MATCHES
from app.web.routing import page_router

router = page_router()

ME, GUEST = "me", "guest"
_PEOPLE = 4


@router.get("/")
async def home(
    visitor: CurrentVisitor,
    profile: OwnProfile,
    people: Use[People],
    groups: Use[Groups],
    homework: Use[HomeworkToDo],
    training: Use[Training],
    path: Use[Path],
    start_form: Use[StartForm],
    waiting: Use[Waiting],
) -> Response:
    client, viewer, say = visitor.client, visitor.player, visitor.client.renderer.say
    journey, their_groups, first = await path.of(viewer), await groups.of(viewer), TUTORIAL[0]
    opponents = await people.played(viewer, _PEOPLE) if viewer else []
    return answers.page(
        client,
        "home/home.html",
        own_face=face_of(viewer.id, profile.chosen_face) if viewer and profile else None,
        board=None if viewer else board_for(first.round, say, ringed=True),
        goal=LAYOUT[first.answers[0]],
        journey=journey,
        mistakes_due=len((await training.mistakes_of(viewer)).due),
        daily_solved=await training.has_solved_daily(viewer, client.today),
        groups=their_groups,
        homework=await homework.of(viewer, their_groups),
        people=opponents,
        names=names_of_people(opponents, say),
        keyless=profile and not (profile.has_key or profile.key_put_off),
        **await start_form.context(visitor, journey.next_rival),
        **await waiting.context(viewer, say),
    )


@router.post("/", dependencies=[limit(NEW_MATCHES)])
async def new_match(
    visitor: CurrentVisitor, start_form: Use[StartForm], form: Annotated[NewMatchForm, Form()]
) -> Response:
    return await start_form.start(visitor, form)


@router.get("/one-device")
async def one_device(visitor: CurrentVisitor, this_device: Use[ThisDevice]) -> Response:
    names = await this_device.names_of_everyone(visitor)
    labels = await this_device.labels(visitor, names)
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
    await remember_choices(visitor.client)
    return answers.redirect(visitor.client, f"/m/{match.id}")
