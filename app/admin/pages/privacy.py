"""What this site stores, a player's own copy of it, and being forgotten."""

from collections.abc import AsyncIterator

from fastapi import Depends
from starlette.responses import Response, StreamingResponse

from app.admin.backups import longest_days
from app.admin.forgetting import Forgetting
from app.admin.own_data import OwnData
from app.players.recent_key import owner_only
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentPlayer, CurrentVisitor, OptionalPlayer, OwnProfile, not_a_pupil
from app.web import answers
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.kept_forms import KEPT_MINUTES
from app.web.limits import CHORES, WRONG_GUESSES
from app.web.routing import open_to_blocked, open_to_outsiders, page_router

router = page_router()

_SETTINGS_SHOWN = {"contact", "access_log", "backup_hours", "backup_keep"} | {
    f"keep_{what}_days" for what in ("invites", "matches", "players")
}


@router.get("/privacy")
@open_to_outsiders
@open_to_blocked
async def privacy(client: CurrentClient) -> Response:
    settings = client.site.settings
    return answers.page(
        client,
        "admin/privacy.html",
        private=settings.passphrase is not None,
        shared=settings.shared,
        own_push_services=settings.push_origins.replace(",", ", "),
        kept_minutes=KEPT_MINUTES,
        backup_days=longest_days(settings),
        **settings.model_dump(include=_SETTINGS_SHOWN),
    )


@router.get("/my-data", dependencies=[Depends(owner_only)])
@open_to_blocked
async def my_data(client: CurrentClient, profile: OwnProfile) -> Response:
    if profile is None:
        return answers.redirect(client, "/privacy")
    return answers.page(client, "players/my_data.html", profile=profile)


@router.get("/my-data.json", dependencies=[Depends(owner_only), limit(CHORES)])
@open_to_blocked
async def download(player: CurrentPlayer, own_data: Use[OwnData]) -> Response:
    parts = own_data.of(player)
    first = await anext(parts)  # a database that is away can still be answered with a refusal

    async def whole() -> AsyncIterator[str]:
        yield first
        async for part in parts:
            yield part

    headers = {"content-disposition": 'attachment; filename="watch-my-data.json"'}
    return StreamingResponse(whole(), media_type="application/json", headers=headers)


@router.get("/forget", dependencies=[Depends(not_a_pupil)])
@open_to_blocked
async def ask_to_forget(visitor: CurrentVisitor, profile: OwnProfile, this_device: Use[ThisDevice]) -> Response:
    if profile is None:
        return answers.redirect(visitor.client, "/")
    names = await this_device.names_of_everyone(visitor)
    named = names[visitor.own_id] or len(names) > 1
    name = (await this_device.labels(visitor, names))[visitor.own_id] if named else None
    return answers.page(visitor.client, "admin/forget.html", name=name, profile=profile)


@router.post("/forget", dependencies=[limit(WRONG_GUESSES)])
@open_to_blocked
async def forget(
    visitor: CurrentVisitor, this_device: Use[ThisDevice], forgetting: Use[Forgetting], key: Text = ""
) -> Response:
    await this_device.drop(visitor, visitor.known_device())
    await forgetting.forget(await visitor.proof(key))
    visitor.sign_out()
    return answers.redirect(visitor.client, "/forgotten")


@router.get("/forgotten")
@open_to_outsiders
async def forgotten(client: CurrentClient, viewer: OptionalPlayer) -> Response:
    return answers.redirect(client, "/") if viewer else answers.page(client, "admin/forgotten.html")
