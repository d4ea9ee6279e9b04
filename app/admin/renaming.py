"""The operator's renaming, which reaches the names that a player's own does not."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlmodel import Session

from app.admin.queries import naming
from app.admin.queries.naming import StoredName
from app.core.db.store import Store
from app.core.jobs import gently
from app.core.live.hub import Hub
from app.core.live.topics import inbox_topic, match_topic, player_topic
from app.groups.presence import GroupPresence
from app.groups.queries import groups, labels, pupil_names
from app.matches.queries import matches
from app.matches.rows import terms_of
from app.players.queries import players
from app.rules import Seat
from app.rules.names import look_of
from app.tournaments import queries as tournament_queries

_READ_AT_ONCE = 2000
_WRITTEN_AT_ONCE = 40


class Renaming:
    def __init__(self, store: Store, hub: Hub, presence: GroupPresence) -> None:
        self._store, self._hub, self._presence = store, hub, presence

    async def player(self, player_id: str, name: str) -> None:
        """In every group and at every seat of theirs, and wherever a guest or a record of theirs has the old name.

        The oldest matches come first, so a rematch that copies the old name meanwhile is still reached.
        """
        old_looks, group_ids = await self._store.write(_rename_player, player_id, name)
        after = (0, "")
        while rows := await gently(self._store.write(_rename_seats, player_id, old_looks, name, after)):
            after = (rows[-1].created_us, rows[-1].id)
            for other in {each for row in rows for each in _players_of(row)}:
                self._hub.tell_everywhere(inbox_topic(other), "changed")
        self._hub.tell_everywhere(player_topic(player_id), "renamed")
        for group_id in group_ids:
            self._presence.tell(group_id)

    async def seat(self, match_id: str, seat: Seat, name: str) -> None:
        await self._store.write(matches.name_seat, match_id, seat.value, name)
        await self._announce([StoredName(seat.value, (match_id,), name)])

    async def these(self, found: Sequence[StoredName], name: str) -> None:
        def write(session: Session, batch: Sequence[StoredName]) -> None:
            for each in batch:
                naming.replace(session, each, name)

        for start in range(0, len(found), _WRITTEN_AT_ONCE):
            batch = found[start : start + _WRITTEN_AT_ONCE]
            await gently(self._store.write(write, batch))
            await self._announce(batch)

    async def everywhere(self, old: str, name: str) -> None:
        """Whoever or whatever has it. It looks again until none is left, since new matches copy names."""
        look, again = look_of(old), True
        while again:
            again = False
            for place in naming.PLACES:
                after = None
                while page := await self._store.read(naming.page, place, after, _READ_AT_ONCE):
                    after = page[-1].key
                    found = [each for each in page if each.name != name and look_of(each.name) == look]
                    await self.these(found, name)
                    again |= bool(found)

    async def _announce(self, changed: Sequence[StoredName]) -> None:
        for each in changed:
            if each.place in ("player", "member"):
                self._hub.tell_everywhere(player_topic(each.key[-1]), "renamed")
            if each.place in ("group", "member"):
                self._presence.tell(each.key[0])
            elif each.place == "player":
                for group, _ in await self._store.read(groups.of_player, each.key[0]):
                    self._presence.tell(group.id)
            elif each.place == "tournament":
                if tournament := await self._store.read(tournament_queries.find, each.key[0]):
                    self._presence.tell(tournament.group_id)
            elif row := await self._store.read(matches.find, each.key[0]):
                self._hub.tell_everywhere(match_topic(row.id), "committed", row.seq + 1)
                for player_id in _players_of(row):
                    self._hub.tell_everywhere(inbox_topic(player_id), "changed")


def _players_of(row: Any) -> set[str]:
    return set(filter(None, (row.orange_id, row.pink_id, row.invited_id)))


def _rename_player(session: Session, player_id: str, name: str) -> tuple[set[str], list[str]]:
    """Returns how their old names looked, and their groups. A generated name stays."""
    joined = groups.of_player(session, player_id)
    groups.lock_all(session.connection(), [group.id for group, _ in joined])
    player = players.lock(session, player_id)
    if player.gone:
        return set(), []
    old, player.name = [player.name], name
    for group, member in joined:
        if member.name and not group.anonymous:
            old.append(member.name)
            member.name = name
    labels.give(session, [player_id])
    naming.name_challenges(session, player_id, name)
    pupil_names.hide_after_renaming(session, [player_id])
    return {look_of(each) for each in old if each}, [group.id for group, _ in joined]


def _rename_seats(
    session: Session, player_id: str, old_looks: Collection[str], name: str, after: tuple[int, str]
) -> Sequence[Any]:
    if players.lock(session, player_id).gone:
        return ()
    rows = naming.matches_held(session, player_id, after, _WRITTEN_AT_ONCE)
    for row in (each for each in rows if not each.anonymous):
        terms = terms_of(row)
        may_be_anyones = terms.imported or (terms.on_one_device and row.pink_id is None)
        for seat, owner, shown in (
            (Seat.ORANGE, row.orange_id, row.orange_name),
            (Seat.PINK, row.pink_id or row.invited_id, row.pink_name),
        ):
            has_old_name = owner in (None, player_id) and shown and look_of(shown) in old_looks
            if has_old_name or (owner == player_id and not may_be_anyones):
                matches.name_seat(session, row.id, seat.value, name)
        pupil_names.hide_in(session, matches.row_of(session, row.id))
    return rows
