"""Signing in with a key, and what becomes of a guest who had played on the device."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.rules import phrase
from app.text.name_rules import look_of
from app.text.refusals import Conflict
from app.web.http import answers
from app.web.http.addresses import own_path, with_query
from app.web.http.routing import Router
from app.web.http.visit import Visitor
from app.web.pages.player import this_device

router = Router(include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("/sign-in")
async def ask_for_key(visit: Visitor, back: str = "/") -> Response:
    return answers.page(visit, "player/sign_in.html", then=own_path(back))


@router.post("/sign-in")
async def sign_in(visit: Visitor, key: Text = "", shared: Text = "", then: Text = "/") -> Response:
    this_device.require_a_way_back(visit)
    was_shared = visit.device is not None and (await visit.profile()).shared
    if shared:
        this_device.mark_shared(visit)
    device, here = await visit.sign_in(key, visit.player), await this_device.everyone(visit)
    if visit.device and visit.player == device.player:  # this browser is theirs already, and keeps its pushes
        await visit.uses.devices.leave(device)
        if shared:
            await visit.uses.devices.set_aside([], shared=here)
        return answers.redirect(visit, await this_device.first_page(visit, then))
    await this_device.require_room_or_sign_out(visit, device)
    # On a shared device, someone who has a key of their own is simply the last to have played there.
    last_in_line = visit.device is not None and (visit.device.leads or (visit.device.has_key and was_shared))
    asking = not last_in_line and await visit.uses.merging.question(device) is not None
    await this_device.hand_over(visit, device, undecided=asking)
    for earlier in here:
        if earlier.player == device.player:
            await visit.uses.devices.leave(earlier)
    then = await this_device.first_page(visit, then)
    return answers.redirect(visit, with_query("/merge", then=then) if asking else then)


@router.get("/merge")
async def ask_to_merge(visit: Visitor, then: str = "/") -> Response:
    question = await visit.uses.merging.question(visit.device) if visit.device else None
    here = {each.player.id: each for each in await this_device.everyone(visit)}
    if question is None or question.guest_id not in here:
        return answers.redirect(visit, own_path(then))
    names = await this_device.names_of_everyone(visit)
    guest, keeper = names[question.guest_id], names[visit.own_id]
    return answers.page(
        visit,
        "player/merge.html",
        question=question,
        guest=guest,
        keeper=keeper,
        two_names=bool(guest and keeper and look_of(guest) != look_of(keeper)),
        needs_key=(await visit.uses.profiles.at(here[question.guest_id])).has_key,
        then=own_path(then),
    )


@router.post("/merge")
async def merge(visit: Visitor, guest: Text = "", answer: Text = "", key: Text = "", then: Text = "/") -> Response:
    keeper = visit.known_device()
    if answer == "yes":
        if guest == keeper.player.id:
            raise Conflict("no_merge", phrase("That question has lapsed. Nothing was merged."))
        async with visit.proving(key, await this_device.device_of(visit, guest)) as proof:
            await this_device.drop(visit, proof.device)
            await visit.uses.merging.merge(keeper, proof)
    else:
        await visit.uses.merging.decline(keeper)
        await this_device.hand_over(visit, keeper)
    return answers.redirect(visit, own_path(then))
