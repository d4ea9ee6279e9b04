"""Restoring, releasing and moving a group's pupils."""

from typing import Annotated

from fastapi import Depends, Form, Query
from starlette.responses import Response

from app.groups.access import MOST_MEMBERS
from app.groups.dependencies import LedGroup
from app.groups.groups import Groups
from app.groups.pupils import Pupils
from app.groups.views import days_until, label_of, plain_name
from app.players.pages.keys import card_of
from app.players.recent_key import key_if_there_is_one, key_recently_typed
from app.players.visitor import CurrentPlayer
from app.rules import Malformed, phrase
from app.web import answers
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import LONG_BODY_BYTES, NEW_KEYS, SMALL_ACTIONS
from app.web.routing import page_router

router = page_router("/g/{group_id}")


@router.get("/removed")
async def list_removed(client: CurrentClient, leader: CurrentPlayer, pupils: Use[Pupils], view: LedGroup) -> Response:
    removed = [
        (each.id, label_of(plain_name(each.name), each.number, client.renderer.say), days_until(each.erase_after_ms))
        for each in await pupils.removed(view.snapshot.group.id, leader)
    ]
    return answers.page(client, "groups/removed.html", view=view, removed=removed)


@router.post("/removed", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def restore(
    client: CurrentClient, leader: CurrentPlayer, pupils: Use[Pupils], group_id: str, player: Text = ""
) -> Response:
    await pupils.restore(group_id, leader, player)
    return answers.redirect(client, f"/g/{group_id}#member-{player}")


@router.post(
    "/members/{player_id}/release", dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS), limit(NEW_KEYS)]
)
async def release(
    client: CurrentClient, leader: CurrentPlayer, pupils: Use[Pupils], view: LedGroup, group_id: str, player_id: str
) -> Response:
    """It answers with a page, since a redirect would need the key to be stored."""
    key = await pupils.release(group_id, leader, player_id)
    card = card_of(client, client.renderer.say(view.name(player_id)), key)
    return answers.page(client, "groups/released.html", view=view, card=card, player_id=player_id)


@router.get("/move", dependencies=[Depends(key_recently_typed)])
async def ask_whom_to_move(
    client: CurrentClient,
    leader: CurrentPlayer,
    groups: Use[Groups],
    view: LedGroup,
    group_id: str,
    chosen: Annotated[str, Query(alias="player")] = "",
) -> Response:
    targets = await groups.others_led(leader, group_id)
    return answers.page(client, "groups/move.html", view=view, targets=targets, chosen=chosen)


@router.post("/move", max_body_size=LONG_BODY_BYTES, dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)])
async def move(
    client: CurrentClient,
    leader: CurrentPlayer,
    pupils: Use[Pupils],
    group_id: str,
    players: Annotated[list[str] | None, Form(max_length=MOST_MEMBERS)] = None,
    to: Text = "",
) -> Response:
    if not players:
        raise Malformed("invalid_input", phrase("Choose at least one pupil."))
    await pupils.move(group_id, leader, players, to)
    return answers.redirect(client, f"/g/{to}")
