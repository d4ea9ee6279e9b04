"""A pupil's card and two secret pictures. Neither is a way in by itself: the card leads to the picture question."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations

from sqlmodel import Session

from app.core.db.store import Store
from app.core.refusals import BadKey, Forbidden
from app.core.system import CHANCE, wall_ms
from app.groups import access
from app.groups.codes import new_code, read_code
from app.groups.presence import GroupPresence
from app.groups.queries import groups
from app.players.device import Blocked, Device, add_device
from app.players.player import Player, is_player_id
from app.players.queries import players
from app.rules import Refusal, phrase
from app.tablets import queries
from app.tablets.pictures import PICTURES
from app.tablets.roll import Pupil, read_roll
from app.tablets.tables import CardRow
from app.web.limits import TooMany

TRIES = 5
LOCK_MS = 5 * 60_000
"""Each further five wrong tries double it, since there are only 240 pairs of pictures."""
_MOST_DOUBLINGS = 11


@dataclass(frozen=True, slots=True)
class Card:
    pupil: Pupil
    code: str
    pictures: tuple[str, str]


class Locked(TooMany):
    def __init__(self, until_ms: int) -> None:
        super().__init__("rate_limited", max(1, (until_ms - wall_ms()) // 1000))
        self.reason = phrase("Too many tries. Ask your teacher.")


class PupilCards:
    def __init__(self, store: Store, presence: GroupPresence) -> None:
        self._store, self._presence = store, presence

    async def of_class(self, group_id: str, leader: Player, only: Collection[str] = ()) -> list[Card]:
        def write(session: Session) -> list[Card]:
            access.led(session, group_id, leader, even_archived=True)
            return _cards(
                session, group_id, [p for p in read_roll(session, group_id).values() if p.id in only or not only]
            )

        return await self._store.write(write)

    async def own(self, group_id: str, player: Player) -> Card:
        def write(session: Session) -> Card:
            if players.pupil_of(session, player.id) != group_id:
                raise Forbidden("not_a_pupil", phrase("Only a pupil of this class has a card."))
            groups.find(session, group_id, lock=True)
            return _cards(session, group_id, list(read_roll(session, group_id, [player.id]).values()))[0]

        return await self._store.write(write)

    async def unlock(self, group_id: str, leader: Player, player_ids: Collection[str]) -> None:
        def write(session: Session) -> None:
            access.led(session, group_id, leader, even_archived=True)
            for card in queries.cards_of(session, group_id):
                if card.player_id in player_ids:
                    card.wrong_tries = card.locked_until_ms = 0

        await self._store.write(write)
        self._presence.tell(group_id)

    async def holder(self, typed_code: str) -> Pupil:
        return (await self._store.read(_holder, typed_code))[1]

    async def sign_in(self, typed_code: str, pictures: Sequence[str]) -> tuple[str, Device]:
        """The pupil's group, and a new device of theirs."""

        def write(session: Session) -> tuple[str, Device | Refusal]:
            groups.find(session, _holder(session, typed_code)[0], lock=True)
            group_id, pupil = _holder(session, typed_code)  # it may have been replaced while we waited for the lock
            return group_id, try_pictures(session, group_id, pupil.id, pictures) or add_device(
                session, Player(pupil.id)
            )

        group_id, outcome = await self._store.write(write)
        if isinstance(outcome, Refusal):
            self._presence.tell(group_id)
            raise outcome
        return group_id, outcome


def try_pictures(session: Session, group_id: str, player_id: str, pictures: Sequence[str]) -> Refusal | None:
    """With the group locked. A wrong try is returned and not raised, so that its count is committed."""
    card = session.get(CardRow, player_id, populate_existing=True) or _rows(session, group_id, [player_id])[0]
    if card.locked_until_ms > wall_ms():
        raise Locked(card.locked_until_ms)
    if list(pictures) != [card.first_picture, card.second_picture]:
        card.wrong_tries += 1
        locks, since = divmod(card.wrong_tries, TRIES)
        if not since:
            card.locked_until_ms = wall_ms() + (LOCK_MS << min(locks - 1, _MOST_DOUBLINGS))
        return wrong_pictures()
    if players.lock(session, player_id).blocked:
        raise Blocked
    card.wrong_tries = 0
    return None


def wrong_pictures() -> BadKey:
    return BadKey("bad_pictures", phrase("Those are not your pictures. Try again."))


def on_the_roll(session: Session, group_id: str, player_id: str) -> Pupil | None:
    return read_roll(session, group_id).get(player_id) if is_player_id(player_id) else None


def _holder(session: Session, typed_code: str) -> tuple[str, Pupil]:
    card = queries.card_with(session, read_code(typed_code))
    group_id = players.pupil_of(session, card.player_id) if card else None
    if card and group_id and (pupil := on_the_roll(session, group_id, card.player_id)):
        return group_id, pupil
    raise BadKey("bad_card", phrase("That card does not work. Check its code, or ask your teacher."))


def _cards(session: Session, group_id: str, pupils: list[Pupil]) -> list[Card]:
    rows = zip(pupils, _rows(session, group_id, [each.id for each in pupils]), strict=True)
    return [Card(pupil, row.code, (row.first_picture, row.second_picture)) for pupil, row in rows]


def _rows(session: Session, group_id: str, player_ids: Sequence[str]) -> list[CardRow]:
    """A card is made when it is first needed, with pictures that no classmate has while any are left."""
    made = {each.player_id: each for each in queries.cards_of(session, group_id)}
    pairs = list(permutations(PICTURES, 2))
    unused = list(set(pairs) - {(each.first_picture, each.second_picture) for each in made.values()})
    CHANCE.shuffle(unused)
    for player_id in set(player_ids) - set(made):
        first, second = unused.pop() if unused else CHANCE.choice(pairs)
        made[player_id] = CardRow(player_id=player_id, code=new_code(), first_picture=first, second_picture=second)
        session.add(made[player_id])
    return [made[each] for each in player_ids]
