"""The players who share one browser, and changing between them."""

from app.core.refusals import Conflict
from app.core.system import digest
from app.players.device import Blocked, Device
from app.players.devices import Devices
from app.players.keys import Keys
from app.players.names import Names, number_namesakes
from app.players.player import Player
from app.players.profiles import FACE_NAMES, Profiles
from app.players.tokens import Tokens
from app.players.visitor import Visitor
from app.rules import phrase
from app.rules.names import clean_name, look_of
from app.web import cookies, limits
from app.web.addresses import own_path
from app.web.dependencies import spend

MOST_OTHER_PLAYERS = 40  # their tokens must fit in one cookie
SOMEONE_NEW, NEW_NAME = "new", "rename"


class ThisDevice:
    """Who plays in a visitor's browser."""

    def __init__(self, names: Names, devices: Devices, profiles: Profiles, tokens: Tokens, keys: Keys) -> None:
        self._names, self._devices, self._profiles, self._tokens, self._keys = names, devices, profiles, tokens, keys

    async def everyone(self, visitor: Visitor) -> list[Device]:
        """Whoever is playing now comes first."""
        _, here = await self._players_here(visitor)
        return here

    async def device_of(self, visitor: Visitor, player_id: str, *, even_if_blocked: bool = False) -> Device:
        for device in await self.everyone(visitor):
            if device.player.id == player_id:
                if device.blocked and not even_if_blocked:
                    raise Blocked
                return device
        raise Conflict("no_such_player", phrase("That player is no longer on this device. Choose again."))

    async def names_of_everyone(self, visitor: Visitor) -> dict[str, str | None]:
        return {each.player.id: await self._names.usual(each.player) for each in await self.everyone(visitor)}

    async def labels(self, visitor: Visitor, names: dict[str, str | None]) -> dict[str, str]:
        """What to call each in a list, so that no two read the same. A label does not depend on who is playing now."""
        faces = await self._profiles.faces_of(names)
        called = {key: name or FACE_NAMES[faces[key]] for key, name in names.items()}
        return number_namesakes(called, visitor.client.renderer.say)

    async def hand_over(self, visitor: Visitor, device: Device | None, *, undecided: bool = False) -> None:
        """Change the browser's player. The one who was here stays, without pushes; a leader or pupil is signed out.

        That makes it a shared device, unless it is still `undecided` whether the two are one person.
        """
        coming = device.player if device else None
        await self.require_may_hand_over(visitor, coming)
        cookie, here = await self._players_here(visitor)
        others = [each for each in here if each.player != coming]
        staying = [each for each in others if each.remembered]
        if staying:
            await self._devices.set_aside(staying, shared=[] if undecided else [*staying, *filter(None, [device])])
        for each in others:
            if not each.remembered:
                await self._devices.leave(each)
        self._remember(visitor, cookie, staying)
        if device:
            visitor.become(device)
        else:
            visitor.sign_out()

    async def sign_in(self, visitor: Visitor, key: str) -> bool:
        """Hand the browser to the key's player. Returns whether to ask if they are the player who was here before."""
        before, here = visitor.device, await self.everyone(visitor)
        device = await self._keys.sign_in(key, visitor.player, in_a_browser=True)
        visitor.note_use(device)
        if before and before.player == device.player:  # this browser is theirs already, and keeps its pushes
            await self._devices.leave(device)
            await self._keys.check(before, key)
            return False
        # Someone with a key of their own, on a browser that has several players, is plainly another person.
        may_be_the_same = bool(before and before.remembered and not (device.pupil or (before.has_key and here[1:])))
        try:
            await self.hand_over(visitor, device, undecided=may_be_the_same)
        except Conflict:  # whose key it was is known only after signing in
            await self._devices.leave(device)
            raise
        for earlier in here:
            if earlier.player == device.player:
                await self._devices.leave(earlier)
        return may_be_the_same

    async def first_page(self, visitor: Visitor, asked: str) -> str:
        """Where someone goes on taking the device. A pupil has come for that group."""
        if asked != "/":
            return own_path(asked)
        group_id = await self._profiles.managing_group(visitor.player) if visitor.player else None
        return f"/g/{group_id}" if group_id else "/"

    async def require_may_hand_over(self, visitor: Visitor, coming: Player | None) -> None:
        """Before anything is done for someone who is to take the device, so that nobody here loses their way back."""
        if coming != visitor.player:
            _require_key_of_leader(visitor.device)
        staying = [each for each in await self.everyone(visitor) if each.player != coming and each.remembered]
        if len(staying) > MOST_OTHER_PLAYERS:
            reason = phrase(
                "This browser already has %(most)s players, which is all that it can keep. "
                "To make room, choose one who has a key, and sign them out.",
                most=MOST_OTHER_PLAYERS + 1,
            )
            raise Conflict("device_full", reason)

    async def drop(self, visitor: Visitor, device: Device) -> None:
        """Stop remembering a player on this browser."""
        cookie, here = await self._players_here(visitor)
        self._remember(visitor, cookie, [each for each in here if each.player not in (device.player, visitor.player)])

    def _remember(self, visitor: Visitor, cookie: str, others: list[Device]) -> None:
        if others:
            visitor.client.cookies.set(cookie, ".".join(each.token for each in others))
        else:
            visitor.client.cookies.delete(cookie)

    async def leave(self, visitor: Visitor) -> None:
        device = visitor.known_device()
        if not device.blocked:
            _require_key_of_leader(device)
        await self.drop(visitor, device)
        await self._devices.leave(device)
        visitor.sign_out()

    async def device_for_name(self, visitor: Visitor, typed: str, answer: str) -> Device | None:
        """Who a form with a name in it is from, or `None` if that must be asked."""
        if answer == NEW_NAME or not await self.in_doubt(visitor, clean_name(typed)):
            return visitor.device_or_newcomer()
        if answer:
            _require_key_of_leader(visitor.device)
        if answer == SOMEONE_NEW:
            if visitor.device is None or await self._names.usual(visitor.player) is None:
                return visitor.device_or_newcomer()
            await self.require_may_hand_over(visitor, None)
            once = (await visitor.client.sent()).get("once")  # so that a form which is sent again makes the same player
            return Device.newcomer(once and digest(f"token:{visitor.device.token}:{once}"))
        return await self.device_of(visitor, answer) if answer else None

    async def in_doubt(self, visitor: Visitor, name: str | None) -> bool:
        """Whether a name is not the player's own: they have another, or have none and it is another player's here."""
        if name is None or (visitor.device and visitor.device.pupil):
            return False
        if usual := await self._names.usual(visitor.player):
            return look_of(name) != look_of(usual)
        return bool(await self.namesakes(visitor, name))

    async def namesakes(self, visitor: Visitor, name: str) -> dict[str, str]:
        """The labels of the device's players who go by that name."""
        names = await self.names_of_everyone(visitor)
        shown = await self.labels(visitor, names)
        return {key: shown[key] for key, other in names.items() if other and look_of(other) == look_of(name)}

    async def take_name(self, visitor: Visitor, device: Device, typed: str) -> str | None:
        """The name for a newcomer's seat. The current player is renamed instead, unless they are a pupil."""
        name = clean_name(typed)
        if not device.enrolled:
            return name
        if name and device == visitor.device and not device.pupil and name != await self._names.usual(device.player):
            spend(visitor.client, limits.CHORES)
            await self._names.rename(device.player, name)
        return None

    async def carry_on_as(self, visitor: Visitor, device: Device) -> None:
        if visitor.player in (None, device.player):
            visitor.become(device)
        else:
            await self.hand_over(visitor, device)

    async def _players_here(self, visitor: Visitor) -> tuple[str, list[Device]]:
        """The cookie that holds this installation's other players, and everyone's devices."""
        playing = [visitor.device] if visitor.device else []
        for cookie, value in visitor.client.cookies.numbered(cookies.OTHER_PLAYERS).items():
            if known := await self._tokens.check_all(value.split(".")[:MOST_OTHER_PLAYERS]):
                return cookie, playing + [
                    device for device in known if device.player != visitor.player and device.remembered
                ]
        return visitor.client.cookies.vacant(cookies.OTHER_PLAYERS), playing


def _require_key_of_leader(device: Device | None) -> None:
    """A leader who gives up the browser is signed out, and without a key would lose their group."""
    if device and device.leads and not device.has_key:
        reason = phrase(
            "A leader is signed out when someone else plays here. Get your key first, on your group's page."
        )
        raise Conflict("leader_needs_key", reason)
