"""From a class list to a sheet of cards: reading it, approving the names, and showing the keys once.

Each step answers its form with a page, since a redirect would need the list to be stored.
"""

import asyncio
from collections import Counter
from typing import Annotated

from fastapi import Form, UploadFile
from pydantic import ValidationError
from starlette.responses import Response

from app.groups.access import MOST_MEMBERS
from app.groups.class_lists import MAX_LIST_BYTES, read_approved, read_class_list
from app.groups.pupils import Issued
from app.rules import Malformed, Phrase, phrase
from app.text.name_rules import look_of
from app.text.refusals import Conflict
from app.web.http import answers, limits
from app.web.http.errors import status_of
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.pages.groups.room import leaders_view
from app.web.pages.player.key_cards import card_of
from app.web.views.class_lists import REASONS, Draft
from app.web.views.groups import RoomView

router = Router(
    prefix="/g/{group_id}", include_in_schema=False, form_limits={"max_part_size": limits.IMPORT_FORM_BYTES}
)

Text = Annotated[str, Form()]


@router.get("/add")
async def ask_for_list(visit: Visitor, group_id: str) -> Response:
    return await _list_page(visit, group_id)


@router.post("/add")
async def read_list(visit: Visitor, group_id: str, text: Text = "", file: UploadFile | None = None) -> Response:
    await visit.uses.pupils.require_may_add(group_id, visit.known_player())
    upload = await file.read(MAX_LIST_BYTES + 1) if file else b""
    try:
        visit.limit(limits.CLASS_LISTS)
        read = await asyncio.to_thread(read_class_list, upload or text)
    except (Malformed, limits.TooMany) as refusal:
        return await _list_page(visit, group_id, text, status_of(refusal), refusal.reason)
    draft = Draft.of(read, visit.renderer.say)
    return await _approval_page(visit, group_id, draft, column="" if read.ambiguous else read.choice().key)


@router.post("/names")
async def change_draft(
    visit: Visitor,
    group_id: str,
    draft: Text = "",
    names: Text = "",
    column: Text = "",
    put_back: Annotated[int, Form()] = -1,
) -> Response:
    visit.acting_in_a_group()
    changed = _draft(draft)
    return await _approval_page(visit, group_id, changed, changed.put_back(put_back, names), column)


@router.post("/cards")
async def add_pupils(visit: Visitor, group_id: str, names: Text = "", draft: Text = "") -> Response:
    leader, sent = visit.acting_in_a_group(), _draft(draft)
    try:
        approved = await asyncio.to_thread(read_approved, names)
        visit.limit(limits.NEW_KEYS, len(approved))
        added = await visit.uses.pupils.add(group_id, leader, approved, sent.namesakes)
    except (Malformed, Conflict, limits.TooMany) as refusal:
        return await _approval_page(visit, group_id, sent, names, status=status_of(refusal), note=refusal.reason)
    if not added.pupils:
        sent.leave_out(added.already_in, _names_inside(await leaders_view(visit, group_id)))
        note = phrase("They are in the group, and their cards were made already.")
        return await _approval_page(visit, group_id, sent, status=409, note=note)
    skipped = phrase("Already in the group, so not added again: %(names)s", names=added.already_in)
    return await _sheet(visit, group_id, [each for _, each in added.pupils], skipped if added.already_in else None)


@router.post("/new-cards")
async def replace_keys(visit: Visitor, group_id: str, players: Text = "", stamp: Text = "") -> Response:
    leader, player_ids = visit.acting_in_a_group(), [*dict.fromkeys(players.split())][:MOST_MEMBERS]
    visit.limit(limits.NEW_KEYS, len(player_ids))
    return await _sheet(visit, group_id, await visit.uses.pupils.replace_keys(group_id, leader, player_ids, stamp))


@router.get("/names")
@router.get("/cards")
@router.get("/new-cards")
async def back_to_list(visit: Visitor, group_id: str) -> Response:
    return answers.redirect(visit, f"/g/{(await leaders_view(visit, group_id)).room.group.id}/add{visit.query}")


def _draft(sent: str) -> Draft:
    try:
        return Draft.model_validate_json(sent or "{}")
    except ValidationError:
        raise Malformed("invalid_input", phrase("What was sent cannot be read.")) from None


def _names_inside(view: RoomView) -> list[str]:
    return [each.name for each in view.room.inside if each.name]


async def _list_page(
    visit: Visit, group_id: str, text: str = "", status: int = 200, note: Phrase | None = None
) -> Response:
    view, pupils = await leaders_view(visit, group_id), visit.uses.pupils
    unused = await pupils.never_came(group_id, visit.known_player())
    most, stamp = {"members": MOST_MEMBERS, "megabytes": MAX_LIST_BYTES >> 20}, await pupils.stamp(unused)
    return answers.page(
        visit, "groups/add.html", status, note, view=view, text=text, most=most, unused=unused, stamp=stamp
    )


async def _approval_page(
    visit: Visit,
    group_id: str,
    draft: Draft,
    names: str = "",
    column: str = "",
    status: int = 200,
    note: Phrase | None = None,
) -> Response:
    view = await leaders_view(visit, group_id)
    if column:
        names = draft.choose(column, _names_inside(view))
    lines = [each for each in names.split("\n", 2 * MOST_MEMBERS) if each.strip()]
    looks = Counter(map(look_of, lines + draft.namesakes))
    twice = [*dict.fromkeys(each.strip() for each in lines if looks[look_of(each)] > 1)]
    shown = {"draft": draft, "names": names, "count": len(lines), "twice": twice, "reasons": REASONS}
    return answers.page(visit, "groups/names.html", status, note, view=view, **shown)


async def _sheet(visit: Visit, group_id: str, issued: list[Issued], note: Phrase | None = None) -> Response:
    view, say = await leaders_view(visit, group_id), visit.renderer.say
    cards = await asyncio.to_thread(lambda: [card_of(visit, say(view.name(each.id)), each.key) for each in issued])
    return answers.page(visit, "groups/cards.html", note=note, view=view, cards=cards)
