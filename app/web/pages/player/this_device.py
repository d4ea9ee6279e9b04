"""The players who share one browser, and changing between them."""

from app.players.device import Blocked, Device, digest
from app.players.player import Player
from app.rules import phrase
from app.text.name_rules import clean_name, look_of
from app.text.refusals import Conflict
from app.web.http import cookies, limits
from app.web.http.addresses import own_path
from app.web.http.visit import Visit
from app.web.views.names import told_apart

MOST_OTHER_PLAYERS = 40  # their tokens must fit in one cookie
SOMEONE_NEW, NEW_NAME = "new", "rename"


async def everyone(visit: Visit) -> list[Device]:
    """Whoever is playing now comes first."""
    _, here = await _players_here(visit)
    return here


async def device_of(visit: Visit, player_id: str, *, even_if_blocked: bool = False) -> Device:
    for device in await everyone(visit):
        if device.player.id == player_id:
            if device.blocked and not even_if_blocked:
                raise Blocked
            return device
    raise Conflict("no_such_player", phrase("That player is no longer on this device. Choose again."))


async def names_of_everyone(visit: Visit) -> dict[str, str | None]:
    return {each.player.id: await visit.uses.names.usual(each.player) for each in await everyone(visit)}


def labels(visit: Visit, names: dict[str, str | None]) -> dict[str, str]:
    """What to call each in a list, so that no two read the same. A label does not depend on who is playing now."""
    nameless = phrase("Player")
    return told_apart({key: name or nameless for key, name in names.items()}, visit.renderer.say)


async def hand_over(visit: Visit, device: Device | None, *, undecided: bool = False) -> None:
    """Change the browser's player. The one who was here stays on the device, without pushes, and keeps their matches.

    That makes it a shared device, unless it is still `undecided` whether the two are one person. A leader of a group
    does not stay, and is signed out.
    """
    if device is None or device.player != visit.player:
        require_a_way_back(visit)
    await require_room(visit, device.player if device else None)
    cookie, here = await _players_here(visit)
    others = [each for each in here if device is None or each.player != device.player]
    if others:
        await visit.uses.devices.set_aside(others, shared=[] if undecided else [*others, *filter(None, [device])])
        if not undecided:
            mark_shared(visit)
    for leader in (each for each in others if each.leads):
        await visit.uses.devices.leave(leader)
    _remember(visit, cookie, [each for each in others if not each.leads])
    if device:
        visit.become(device)
    else:
        visit.sign_out()


async def first_page(visit: Visit, asked: str) -> str:
    """Where someone goes on taking the device. A player whom a group made has come for that group."""
    if asked != "/":
        return own_path(asked)
    made_by = (each.id for each in await visit.uses.groups.of(visit.player) if each.made and not each.archived)
    return next((f"/g/{group_id}" for group_id in made_by), "/")


def require_a_way_back(visit: Visit) -> None:
    if visit.device and visit.device.leads and not visit.device.has_key:
        reason = phrase(
            "A leader is signed out when someone else plays here. Get your key first, on your group's page."
        )
        raise Conflict("leader_needs_key", reason)


async def require_room(visit: Visit, coming: Player | None) -> None:
    """Before anything is done for someone who is to take the device, so that nobody is pushed off it."""
    if len([each for each in await everyone(visit) if each.player != coming and not each.leads]) > MOST_OTHER_PLAYERS:
        reason = phrase(
            "This browser already has %(most)s players, which is all that it can keep. "
            "To make room, choose one who has a key, and sign them out in Settings.",
            most=MOST_OTHER_PLAYERS + 1,
        )
        raise Conflict("device_full", reason)


async def require_room_or_sign_out(visit: Visit, device: Device) -> None:
    """Whose key it was is known only after signing in."""
    try:
        await require_room(visit, device.player)
    except Conflict:
        await visit.uses.devices.leave(device)
        raise


async def drop(visit: Visit, device: Device) -> None:
    """Take one of the others off this browser."""
    cookie, here = await _players_here(visit)
    _remember(visit, cookie, [each for each in here if each.player not in (device.player, visit.player)])


async def add(visit: Visit, device: Device) -> None:
    """Put someone on this browser beside whoever is playing."""
    await require_room_or_sign_out(visit, device)
    cookie, here = await _players_here(visit)
    await visit.uses.devices.set_aside([], shared=[*here, device])
    _remember(visit, cookie, [device, *(each for each in here if each.player not in (device.player, visit.player))])
    mark_shared(visit)


def _remember(visit: Visit, cookie: str, others: list[Device]) -> None:
    if others:
        visit.cookies.set(cookie, ".".join(each.token for each in others))
    else:
        visit.cookies.delete(cookie)


async def leave(visit: Visit) -> None:
    """Sign the player out of this browser. Someone who does that expects another to use it."""
    device = visit.known_device()
    await hand_over(visit, device)  # drops any other token of theirs that this browser holds
    await visit.uses.devices.leave(device)
    visit.sign_out()
    mark_shared(visit)


def mark_shared(visit: Visit) -> None:
    visit.cookies.set(cookies.SHARED, "yes")


async def device_for_name(visit: Visit, typed: str, answer: str) -> Device | None:
    """Who a form with a name in it is from, or `None` if that must be asked."""
    if answer == NEW_NAME or not await in_doubt(visit, clean_name(typed)):
        return visit.device_or_newcomer()
    if answer:
        require_a_way_back(visit)
    if answer == SOMEONE_NEW:
        if visit.device is None or await visit.uses.names.usual(visit.player) is None:
            return visit.device_or_newcomer()
        await require_room(visit, None)
        once = (await visit.sent()).get("once")  # so that a form which is sent again makes the same player
        return Device.newcomer(once and digest(f"token:{visit.device.token}:{once}"))
    return await device_of(visit, answer) if answer else None


async def in_doubt(visit: Visit, name: str | None) -> bool:
    """Whether a name is not the player's own: they have another, or have none and it is another player's here."""
    if name is None:
        return False
    if usual := await visit.uses.names.usual(visit.player):
        return look_of(name) != look_of(usual)
    return bool(await namesakes(visit, name))


async def namesakes(visit: Visit, name: str) -> dict[str, str]:
    """The labels of the device's players who go by that name."""
    names = await names_of_everyone(visit)
    shown = labels(visit, names)
    return {key: shown[key] for key, other in names.items() if other and look_of(other) == look_of(name)}


async def take_name(visit: Visit, device: Device, typed: str) -> str | None:
    """The name for a new seat. The current player's own matches all take it; another of the device's keeps theirs."""
    name = clean_name(typed)
    if not device.enrolled:
        return name
    if name and device == visit.device and name != await visit.uses.names.usual(device.player):
        visit.limit_player(limits.CHORES)
        await visit.uses.names.rename(device.player, name)
    return None


async def carry_on_as(visit: Visit, device: Device) -> None:
    if visit.player in (None, device.player):
        visit.become(device)
    else:
        await hand_over(visit, device)


async def _players_here(visit: Visit) -> tuple[str, list[Device]]:
    """The cookie that holds this installation's other players, and everyone's devices."""
    playing = [visit.device] if visit.device else []
    for cookie, value in visit.cookies.numbered(cookies.OTHER_PLAYERS).items():
        if known := await visit.uses.tokens.check_all(value.split(".")[:MOST_OTHER_PLAYERS]):
            return cookie, playing + [device for device in known if device.player != visit.player and not device.leads]
    return visit.cookies.vacant(cookies.OTHER_PLAYERS), playing
