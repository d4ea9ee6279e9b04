"""What this site stores, a player's own copy of it, and being forgotten."""

from collections.abc import AsyncIterator

from starlette.responses import Response, StreamingResponse

from app.admin.backups import longest_days
from app.web import answers, limits
from app.web.dependencies import Text
from app.web.kept_forms import KEPT_MINUTES
from app.web.routing import open_to_blocked, open_to_outsiders, page_router
from app.web.visit import Visit, Visitor

router = page_router()

_SAID = {"contact", "access_log", "backup_hours", "backup_keep"} | {
    f"keep_{what}_days" for what in ("invites", "matches", "players")
}


@router.get("/privacy")
@open_to_outsiders
@open_to_blocked
async def privacy(visit: Visitor) -> Response:
    settings = visit.site.settings
    return answers.page(
        visit,
        "admin/privacy.html",
        private=settings.passphrase is not None,
        own_push_services=settings.push_origins.replace(",", ", "),
        kept_minutes=KEPT_MINUTES,
        backup_days=longest_days(settings),
        **settings.model_dump(include=_SAID),
    )


@router.get("/my-data.json")
@open_to_blocked
async def download(visit: Visitor) -> Response:
    return await own_data_file(visit)


async def own_data_file(visit: Visit) -> Response:
    visit.limit_player(limits.CHORES)
    parts = visit.uses.own_data.of(visit.known_player())
    first = await anext(parts)  # a database that is away can still be answered with a refusal

    async def whole() -> AsyncIterator[str]:
        yield first
        async for part in parts:
            yield part

    headers = {"content-disposition": 'attachment; filename="watch-my-data.json"'}
    return StreamingResponse(whole(), media_type="application/json", headers=headers)


@router.get("/forget")
@open_to_blocked
async def ask_to_forget(visit: Visitor) -> Response:
    if visit.player is None:
        return answers.redirect(visit, "/")
    names = await visit.uses.this_device.names_of_everyone(visit)
    named = names[visit.own_id] or len(names) > 1
    name = visit.uses.this_device.labels(visit, names)[visit.own_id] if named else None
    return answers.page(visit, "admin/forget.html", name=name, profile=await visit.profile())


@router.post("/forget")
@open_to_blocked
async def forget(visit: Visitor, key: Text = "") -> Response:
    await visit.uses.this_device.hand_over(
        visit, visit.known_device()
    )  # drops any other token of theirs that this browser holds
    async with visit.proving(key) as proof:
        await visit.uses.forgetting.forget(proof)
    visit.sign_out()
    return answers.redirect(visit, "/forgotten")


@router.get("/forgotten")
@open_to_outsiders
async def forgotten(visit: Visitor) -> Response:
    return answers.redirect(visit, "/") if visit.player else answers.page(visit, "admin/forgotten.html")
