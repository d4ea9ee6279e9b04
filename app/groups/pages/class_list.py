"""From a class list to a sheet of cards: reading it, approving the names, and adding the pupils.

Until then, each step answers its form with a page, since a redirect would need the list to be stored.
"""

from collections import Counter
from typing import Annotated

from fastapi import Depends, Form, UploadFile
from pydantic import ValidationError
from starlette.responses import Response

from app.core.processes import parse
from app.core.refusals import Conflict
from app.groups.access import MOST_MEMBERS
from app.groups.class_lists import MAX_LIST_BYTES, read_approved, read_class_list
from app.groups.class_lists.views import REASONS, Draft
from app.groups.dependencies import LedGroup, read_leaders_view
from app.groups.presence import GroupPresence
from app.groups.pupils import Pupils
from app.groups.views import GroupView
from app.players.recent_key import key_if_there_is_one
from app.players.visitor import CurrentPlayer
from app.rules import Malformed, Phrase, phrase
from app.rules.names import look_of
from app.web import answers
from app.web.addresses import with_query
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Text, Use, budget, limit
from app.web.errors import status_of
from app.web.limits import CLASS_LISTS, IMPORT_FORM_BYTES, NEW_KEYS, SMALL_ACTIONS, TooMany
from app.web.routing import never_kept, page_router

router = page_router("/g/{group_id}", form_limits={"max_part_size": IMPORT_FORM_BYTES})

_MOST_IN_AN_ADDRESS = 100
"""After a longer list, the sheet has the cards of the whole group."""


@router.get("/add", dependencies=[Depends(key_if_there_is_one)])
async def ask_for_list(client: CurrentClient, view: LedGroup) -> Response:
    return _list_page(client, view)


@router.post("/add", max_body_size=IMPORT_FORM_BYTES)
@never_kept
async def read_list(
    client: CurrentClient,
    leader: CurrentPlayer,
    pupils: Use[Pupils],
    spend_lists: Annotated[Spend, budget(CLASS_LISTS)],
    view: LedGroup,
    group_id: str,
    text: Text = "",
    file: UploadFile | None = None,
) -> Response:
    await pupils.require_may_add(group_id, leader)
    upload = await file.read(MAX_LIST_BYTES + 1) if file else b""
    try:
        spend_lists(1)
        read = await parse(read_class_list, upload or text)
    except (Malformed, TooMany) as refusal:
        return _list_page(client, view, text, status_of(refusal), refusal.reason)
    draft = Draft.of(read, client.renderer.say)
    return _approval_page(client, view, draft, column="" if read.ambiguous else read.choice().key)


@router.post("/names", max_body_size=IMPORT_FORM_BYTES, dependencies=[limit(SMALL_ACTIONS)])
@never_kept
async def change_draft(
    client: CurrentClient,
    view: LedGroup,
    draft: Text = "",
    names: Text = "",
    column: Text = "",
    put_back: Annotated[int, Form()] = -1,
) -> Response:
    changed = _draft(draft)
    return _approval_page(client, view, changed, changed.put_back(put_back, names), column)


@router.post("/cards", max_body_size=IMPORT_FORM_BYTES, dependencies=[limit(SMALL_ACTIONS)])
@never_kept
async def add_pupils(
    client: CurrentClient,
    leader: CurrentPlayer,
    pupils: Use[Pupils],
    presence: Use[GroupPresence],
    spend_keys: Annotated[Spend, budget(NEW_KEYS)],
    group_id: str,
    names: Text = "",
    draft: Text = "",
) -> Response:
    sent = _draft(draft)
    try:
        approved = await parse(read_approved, names)
        spend_keys(len(approved))
        added = await pupils.add(group_id, leader, approved, sent.namesakes, with_keys=False)
    except (Malformed, Conflict, TooMany) as refusal:
        view = await read_leaders_view(client, presence, group_id)
        return _approval_page(client, view, sent, names, status=status_of(refusal), note=refusal.reason)
    view = await read_leaders_view(client, presence, group_id)
    if not added.pupils:
        sent.leave_out(added.already_in, _names_inside(view))
        note = phrase("They are in the group, and their cards were made already.")
        return _approval_page(client, view, sent, status=409, note=note)
    cards = f"/g/{group_id}/cards"
    if len(added.pupils) <= _MOST_IN_AN_ADDRESS:
        cards = with_query(cards, players=",".join(each.id for _, each in added.pupils))
    if not added.already_in:
        return answers.redirect(client, cards)
    note = phrase("Already in the group, so not added again: %(names)s", names=added.already_in)
    return answers.page(client, "groups/added.html", note=note, view=view, cards=cards)


@router.get("/names")
async def back_to_list(client: CurrentClient, view: LedGroup) -> Response:
    return answers.redirect(client, f"/g/{view.snapshot.group.id}/add{client.query}")


def _draft(sent: str) -> Draft:
    try:
        return Draft.model_validate_json(sent or "{}")
    except ValidationError:
        raise Malformed("invalid_input", phrase("What was sent cannot be read.")) from None


def _names_inside(view: GroupView) -> list[str]:
    return [each.name for each in view.snapshot.inside if each.name]


def _list_page(
    client: Client, view: GroupView, text: str = "", status: int = 200, note: Phrase | None = None
) -> Response:
    most = {"members": MOST_MEMBERS, "megabytes": MAX_LIST_BYTES >> 20}
    return answers.page(client, "groups/add.html", status, note, view=view, text=text, most=most)


def _approval_page(
    client: Client,
    view: GroupView,
    draft: Draft,
    names: str = "",
    column: str = "",
    status: int = 200,
    note: Phrase | None = None,
) -> Response:
    if column:
        names = draft.choose(column, _names_inside(view))
    lines = [each for each in names.split("\n", 2 * MOST_MEMBERS) if each.strip()]
    looks = Counter(map(look_of, lines + draft.namesakes))
    twice = [*dict.fromkeys(each.strip() for each in lines if looks[look_of(each)] > 1)]
    shown = {"draft": draft, "names": names, "count": len(lines), "twice": twice, "reasons": REASONS}
    return answers.page(client, "groups/names.html", status, note, view=view, **shown)
