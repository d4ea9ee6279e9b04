"""Asking whether the guest who played on this device is the player who has just signed in."""

from fastapi import Depends
from starlette.responses import Response

from app.admin.merging import Merging
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor, not_a_pupil
from app.rules.names import look_of
from app.web import answers
from app.web.addresses import own_path
from app.web.dependencies import Text, Use, limit
from app.web.limits import WRONG_GUESSES
from app.web.routing import page_router

router = page_router()


@router.get("/merge")
async def ask_to_merge(
    visitor: CurrentVisitor, merging: Use[Merging], this_device: Use[ThisDevice], then: str = "/"
) -> Response:
    question = await merging.question(visitor.device) if visitor.device else None
    here = {each.player.id: each for each in await this_device.everyone(visitor)}
    if question is None or question.guest_id not in here:
        return answers.redirect(visitor.client, own_path(then))
    names = await this_device.names_of_everyone(visitor)
    guest, keeper = names[question.guest_id], names[visitor.own_id]
    labels = await this_device.labels(visitor, names)
    return answers.page(
        visitor.client,
        "admin/merge.html",
        question=question,
        guest=guest or labels[question.guest_id],
        keeper=keeper or labels[visitor.own_id],
        two_names=bool(guest and keeper and look_of(guest) != look_of(keeper)),
        needs_key=here[question.guest_id].has_key,
        then=own_path(then),
    )


@router.post("/merge", dependencies=[Depends(not_a_pupil), limit(WRONG_GUESSES)])
async def merge(
    visitor: CurrentVisitor,
    merging: Use[Merging],
    this_device: Use[ThisDevice],
    guest: Text = "",
    answer: Text = "",
    key: Text = "",
    then: Text = "/",
) -> Response:
    keeper = visitor.known_device()
    if answer == "yes":
        proof = await visitor.proof(key, await this_device.device_of(visitor, guest))
        await this_device.drop(visitor, proof.device)
        await merging.merge(keeper, proof)
    else:
        await merging.decline(keeper)
        await this_device.hand_over(visitor, keeper)
    return answers.redirect(visitor.client, own_path(then))
