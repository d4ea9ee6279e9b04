"""Printing cards and secret pictures, and signing in from a card."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Depends
from starlette.responses import Response

from app.core.processes import in_a_process
from app.core.refusals import Conflict
from app.groups.access import MOST_MEMBERS
from app.groups.cards import Cards
from app.groups.codes import read_code, shown_code
from app.groups.dependencies import LedGroup
from app.players.player import Player, is_player_id
from app.players.recent_key import key_recently_typed
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentPlayer, CurrentVisitor
from app.rules import Refusal
from app.tablets.cards import Card, PupilCards
from app.tablets.pages.tablet import ask_again
from app.tablets.visitors import tablet_of
from app.web import answers
from app.web.addresses import link_to, qr_code, with_query
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Text, Use, budget, limit
from app.web.errors import Detour
from app.web.limits import LONG_BODY_BYTES, NEW_KEYS, SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_blocked, open_to_outsiders, page_router

router = page_router()

_DANGEROUS = [limit(SMALL_ACTIONS), Depends(key_recently_typed)]


def _ids(listed: str) -> list[str]:
    return list(dict.fromkeys(listed.replace(",", " ").split()))[:MOST_MEMBERS]


async def _printed(client: Client, cards: Sequence[Card]) -> dict[str, Any]:
    """There is no address or QR code if only this computer can reach the site."""
    link, client.holds_secret = link_to(client, "/card"), True
    codes = {each.code: shown_code(each.code) for each in cards}
    qrs = {code: await in_a_process(qr_code, f"{link.url}/{code}") for code in codes if link.reachable}
    return {
        "cards": cards,
        "codes": codes,
        "qrs": qrs,
        "address": link.url.partition("://")[2] if link.reachable else None,
    }


@router.get("/g/{group_id}/cards", dependencies=_DANGEROUS)
async def show_cards(
    client: CurrentClient,
    leader: CurrentPlayer,
    view: LedGroup,
    cards: Use[PupilCards],
    keys: Use[Cards],
    group_id: str,
    players: str = "",
) -> Response:
    shown = await cards.of_class(group_id, leader, _ids(players))
    ids = [each.pupil.id for each in shown]
    old = [each for each in ids if each in view.snapshot.tablets.old_cards]
    replaced = old or ids
    context = {"old": old, "replaced": replaced, "stamp": await keys.stamp(replaced), "players": players}
    return answers.page(client, "tablets/cards.html", 200, None, view=view, **context, **await _printed(client, shown))


@router.post("/g/{group_id}/new-cards", max_body_size=LONG_BODY_BYTES, dependencies=_DANGEROUS)
async def replace_cards(
    client: CurrentClient,
    leader: CurrentPlayer,
    keys: Use[Cards],
    spend_keys: Annotated[Spend, budget(NEW_KEYS)],
    group_id: str,
    players: Text = "",
    stamp: Text = "",
) -> Response:
    """Sent twice, it replaces them once, and shows the new ones both times."""
    ids = _ids(players)
    spend_keys(len(ids))
    try:
        await keys.replace_keys(group_id, leader, ids, stamp)
    except Conflict as refusal:
        if refusal.code != "key_made":
            raise
    return answers.redirect(client, with_query(f"/g/{group_id}/cards", players=",".join(filter(is_player_id, ids))))


@router.get("/g/{group_id}/pictures", dependencies=_DANGEROUS)
async def show_pictures(
    client: CurrentClient,
    leader: CurrentPlayer,
    view: LedGroup,
    cards: Use[PupilCards],
    group_id: str,
    players: str = "",
) -> Response:
    shown = await cards.of_class(group_id, leader, _ids(players))
    return answers.page(client, "tablets/pictures.html", view=view, cards=shown)


@router.get("/g/{group_id}/my-card", dependencies=[limit(SMALL_ACTIONS)])
async def show_own_card(
    visitor: CurrentVisitor, player: CurrentPlayer, cards: Use[PupilCards], group_id: str
) -> Response:
    """Never at a class tablet, where a neighbour is looking on."""
    if tablet_of(visitor):
        raise Detour("/tablet")
    printed = await _printed(visitor.client, [await cards.own(group_id, player)])
    return answers.page(visitor.client, "tablets/my_card.html", 200, None, group_id=group_id, **printed)


@router.get("/card")
@open_to_outsiders
@open_to_blocked
async def ask_for_code(visitor: CurrentVisitor) -> Response:
    if tablet_of(visitor):
        raise Detour("/tablet")
    return answers.page(visitor.client, "tablets/card_code.html")


@router.post("/card", dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
@open_to_blocked
async def take_code(client: CurrentClient, cards: Use[PupilCards], key: Text = "") -> Response:
    await cards.holder(key)
    return answers.redirect(client, f"/card/{read_code(key)}")


@router.get("/card/{code}", dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
@open_to_blocked
async def ask_for_pictures(client: CurrentClient, cards: Use[PupilCards], code: str) -> Response:
    """It shows the face and not the name, since anyone may have found the card."""
    return answers.page(client, "tablets/question.html", holder=await cards.holder(code), name=None)


@router.post("/card/{code}", dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
@open_to_blocked
async def sign_in(
    visitor: CurrentVisitor,
    cards: Use[PupilCards],
    this_device: Use[ThisDevice],
    code: str,
    first: Text = "",
    second: Text = "",
) -> Response:
    pupil = await cards.holder(code)
    await this_device.require_may_hand_over(visitor, Player(pupil.id))
    try:
        group_id, device = await cards.sign_in(code, [first, second])
    except Refusal as refusal:
        return await ask_again(visitor.client, refusal)
    visitor.note_use(device)
    await this_device.hand_over(visitor, device)
    return answers.redirect(visitor.client, f"/g/{group_id}")
