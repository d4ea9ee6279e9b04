"""From a class list to a sheet of cards: reading it, approving the names, and showing the keys once."""

import asyncio
import json
from collections import Counter
from typing import Annotated

from fastapi import Form, UploadFile
from starlette.responses import Response

from app.core.system import new_id
from app.groups.access import MOST_MEMBERS
from app.groups.class_lists import MAX_LIST_BYTES, MAX_UNPACKED_BYTES, read_approved, read_class_list
from app.groups.pages.lobby import leaders_view
from app.groups.pupils import Issued
from app.players.pages.keys import card_of
from app.rules import phrase
from app.rules.names import look_of
from app.web import answers, limits
from app.web.addresses import with_query
from app.web.kept_forms import KeptForm
from app.web.routing import Router
from app.web.visit import Visit, Visitor

router = Router(
    prefix="/g/{group_id}", include_in_schema=False, form_limits={"max_part_size": limits.IMPORT_FORM_BYTES}
)

Text = Annotated[str, Form()]
_READ = "class_list"
_MOST_SKIPPED = 10


@router.get("/add")
async def ask_for_list(visit: Visitor, group_id: str) -> Response:
    view, pupils = await leaders_view(visit, group_id), visit.uses.pupils
    unused = await pupils.never_came(group_id, visit.known_player())
    return answers.page(
        visit,
        "groups/add.html",
        view=view,
        most={"members": MOST_MEMBERS, "megabytes": MAX_LIST_BYTES >> 20, "unpacked": MAX_UNPACKED_BYTES >> 20},
        unused=unused,
        stamp=await pupils.stamp(unused),
    )


@router.post("/add")
async def read_list(visit: Visitor, group_id: str, text: Text = "", file: UploadFile | None = None) -> Response:
    """What was read is kept for a while, for the page that asks for approval. The file itself is not."""
    leader = visit.known_player()
    await visit.uses.pupils.require_may_add(group_id, leader)
    visit.limit(limits.CLASS_LISTS)
    upload = await file.read(MAX_LIST_BYTES + 1) if file else b""
    read = await asyncio.to_thread(read_class_list, upload or text)
    found = {
        "choices": [[each.key, visit.renderer.say(each.label), each.names] for each in read.choices],
        "ambiguous": read.ambiguous,
        "skipped": [each[:200] for each in read.skipped[:_MOST_SKIPPED]],
    }
    form = KeptForm(
        path=visit.path, typed={"found": json.dumps(found)}, status=200, code=_READ, reason=phrase("Saved.")
    )
    return answers.redirect(
        visit, with_query(f"/g/{group_id}/names", list=await visit.uses.kept_forms.keep(leader.id, form))
    )


@router.get("/names")
async def ask_for_approval(visit: Visitor, group_id: str, list: str = "", column: str = "") -> Response:
    view = await leaders_view(visit, group_id)
    kept = await visit.uses.kept_forms.find(visit.own_id, list)
    found = json.loads(kept.typed["found"]) if kept and kept.code == _READ else None
    if found is None and "names" not in visit.typed:
        return answers.redirect(visit, f"/g/{group_id}/add")
    choices = found["choices"] if found else []
    chosen = next((each for each in choices if each[0].lower() == column.lower()), None)
    if chosen is None and found and not found["ambiguous"]:
        chosen = choices[0]
    text = visit.typed.get("names", "\n".join(chosen[2]) if chosen else None)
    names = [each for each in (text or "").splitlines() if each.strip()]
    inside = {look_of(each.name or "") for each in view.room.inside}
    looks = Counter(map(look_of, names))
    return answers.page(
        visit,
        "groups/names.html",
        view=view,
        list_id=list if found else new_id(),
        choices=choices,
        chosen=chosen and chosen[0],
        text=text,
        count=len(names),
        skipped=found["skipped"] if found and chosen is choices[0] else [],
        twice=[*dict.fromkeys(each for each in names if looks[look_of(each)] > 1)],
        inside=[*dict.fromkeys(each for each in names if look_of(each) in inside)],
    )


@router.post("/cards")
async def add_pupils(visit: Visitor, group_id: str, names: Text = "", once: Text = "") -> Response:
    leader, approved = visit.acting_in_a_group(), await asyncio.to_thread(read_approved, names)
    visit.limit(limits.NEW_KEYS, len(approved))
    return await _sheet(visit, group_id, await visit.uses.pupils.add(group_id, leader, approved, once))


@router.post("/new-cards")
async def replace_keys(visit: Visitor, group_id: str, players: Text = "", stamp: Text = "") -> Response:
    leader, player_ids = visit.acting_in_a_group(), [*dict.fromkeys(players.split())][:MOST_MEMBERS]
    visit.limit(limits.NEW_KEYS, len(player_ids))
    return await _sheet(visit, group_id, await visit.uses.pupils.replace_keys(group_id, leader, player_ids, stamp))


@router.get("/cards")
@router.get("/new-cards")
async def back_to_list(visit: Visitor, group_id: str) -> Response:
    return answers.redirect(visit, f"/g/{(await leaders_view(visit, group_id)).room.group.id}/add{visit.query}")


async def _sheet(visit: Visit, group_id: str, issued: list[Issued]) -> Response:
    view, say = await leaders_view(visit, group_id), visit.renderer.say
    cards = await asyncio.to_thread(lambda: [card_of(visit, say(view.name(each.id)), each.key) for each in issued])
    return answers.page(visit, "groups/cards.html", view=view, cards=cards)
