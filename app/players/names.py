"""The name that a player goes by."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.players.managed import require_unmanaged
from app.players.player import Player
from app.players.profiles import FACE_NAMES, PublicProfile
from app.players.queries import players
from app.rules import Phrase, Seat, phrase
from app.rules.names import as_shown, clean_name, if_visible, look_of
from app.web.board.cells import Say


@lru_cache(maxsize=1024)
def pair_of_names(orange: str, pink: str, say: Say) -> dict[Seat, str]:
    """They are compared once translated, since a player called Rosa may meet the pink pawn."""
    if look_of(orange) == look_of(pink):
        orange, pink = say(phrase("%(name)s (orange)", name=orange)), say(phrase("%(name)s (pink)", name=pink))
    return {Seat.ORANGE: orange, Seat.PINK: pink}


def names_of_people(people: Iterable[PublicProfile], say: Say) -> dict[str, str]:
    names = {each.id: as_shown(each.name) if each.name else FACE_NAMES[each.face] for each in people}
    return number_namesakes(names, say)


def number_namesakes(names: Mapping[str, str | Phrase], say: Say) -> dict[str, str]:
    """Namesakes are numbered by their keys, so a label stays the same whatever the order of the list."""
    shown = {key: say(name) for key, name in names.items()}
    total, so_far = Counter(map(look_of, shown.values())), Counter[str]()
    for key, name in sorted(shown.items()):
        look = look_of(name)
        so_far[look] += 1
        if total[look] > 1:
            shown[key] = f"{name} ({so_far[look]})"
    return shown


class Names:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub

    async def usual(self, player: Player | None) -> str | None:
        """The name that their next match starts with."""
        name = await self._store.read(players.name_of, player.id) if player else None
        return if_visible(name)

    async def rename(self, player: Player, typed: str | None) -> None:
        def write(session: Session) -> None:
            require_unmanaged(session, player.id)
            players.rename(session, player.id, clean_name(typed))

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player.id), "renamed")
