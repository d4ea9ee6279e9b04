"""Signing in with a key, and what becomes of a guest who had played on the device."""

from starlette.responses import Response

from app.web import answers
from app.web.addresses import own_path, with_query
from app.web.dependencies import Text
from app.web.routing import open_to_blocked, open_to_outsiders, page_router
from app.web.visit import Visitor

router = page_router()


@router.get("/sign-in")
@open_to_outsiders
@open_to_blocked
async def ask_for_key(visit: Visitor, back: str = "/") -> Response:
    return answers.page(visit, "players/sign_in.html", then=own_path(back))


@router.post("/sign-in")
@open_to_outsiders
@open_to_blocked
async def sign_in(visit: Visitor, key: Text = "", shared: Text = "", then: Text = "/") -> Response:
    visit.uses.this_device.require_a_way_back(visit)
    was_shared = visit.device is not None and (await visit.profile()).shared
    if shared:
        visit.uses.this_device.mark_shared(visit)
    device, here = await visit.sign_in(key, visit.player), await visit.uses.this_device.everyone(visit)
    if visit.device and visit.player == device.player:  # this browser is theirs already, and keeps its pushes
        await visit.uses.devices.leave(device)
        if shared:
            await visit.uses.devices.set_aside([], shared=here)
        return answers.redirect(visit, await visit.uses.this_device.first_page(visit, then))
    await visit.uses.this_device.require_room_or_sign_out(visit, device)
    # On a shared device, someone who has a key of their own is simply the last to have played there.
    last_in_line = visit.device is not None and (visit.device.leads or (visit.device.has_key and was_shared))
    asking = not last_in_line and await visit.uses.merging.question(device) is not None
    await visit.uses.this_device.hand_over(visit, device, undecided=asking)
    for earlier in here:
        if earlier.player == device.player:
            await visit.uses.devices.leave(earlier)
    then = await visit.uses.this_device.first_page(visit, then)
    return answers.redirect(visit, with_query("/merge", then=then) if asking else then)
