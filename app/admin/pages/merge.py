"""Asking whether the guest who played on this device is the player who has just signed in."""

from starlette.responses import Response

from app.core.refusals import Conflict
from app.rules import phrase
from app.rules.names import look_of
from app.web import answers
from app.web.addresses import own_path
from app.web.dependencies import Text
from app.web.routing import page_router
from app.web.visit import Visitor

router = page_router()


@router.get("/merge")
async def ask_to_merge(visit: Visitor, then: str = "/") -> Response:
    question = await visit.uses.merging.question(visit.device) if visit.device else None
    here = {each.player.id: each for each in await visit.uses.this_device.everyone(visit)}
    if question is None or question.guest_id not in here:
        return answers.redirect(visit, own_path(then))
    names = await visit.uses.this_device.names_of_everyone(visit)
    guest, keeper = names[question.guest_id], names[visit.own_id]
    return answers.page(
        visit,
        "admin/merge.html",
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
        async with visit.proving(key, await visit.uses.this_device.device_of(visit, guest)) as proof:
            await visit.uses.this_device.drop(visit, proof.device)
            await visit.uses.merging.merge(keeper, proof)
    else:
        await visit.uses.merging.decline(keeper)
        await visit.uses.this_device.hand_over(visit, keeper)
    return answers.redirect(visit, own_path(then))
