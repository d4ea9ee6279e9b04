"""A challenge: an invite that one named player may take or decline."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import inbox_topic
from app.core.refusals import Conflict, Forbidden
from app.core.services import Hook
from app.core.system import is_id
from app.matches.actions import Actions
from app.matches.challenges import queries
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.model.terms import MatchOptions, Terms, terms_again
from app.matches.queries import history, matches
from app.matches.rows import terms_of
from app.matches.seating import Seating, Sitter, name_seat
from app.matches.writer import MatchWriter, Pending
from app.players.device import Device
from app.players.player import Player, is_player_id
from app.players.profiles import no_such_link
from app.players.queries import players
from app.rules import Malformed, Seat, phrase

MOST_FROM_ONE = 10
MOST_BY_LINK = 30
"""How many challenges may wait for a player before their link takes no more. Strangers can be made without end."""

know_each_other = Hook[[Session, str, str], bool]()
"""Whether two players who have not played may challenge each other all the same."""
challenges_stopped = Hook[[Session, str, str], None]()
"""Called with the challenger, and the player who has stopped their challenges."""


class AlreadyWaiting(Conflict):
    def __init__(self, match_id: str) -> None:
        super().__init__("challenge_waiting", phrase("Your earlier challenges are still waiting for an answer."))
        self.match_id = match_id


def not_known() -> Forbidden:
    return Forbidden(
        "not_known",
        phrase("You can challenge only someone you have played or share a group with, or through their own link."),
    )


class Challenges:
    def __init__(self, store: Store, hub: Hub, seating: Seating, writer: MatchWriter, actions: Actions) -> None:
        self._hub = hub
        self._store, self._seating, self._writer, self._actions = store, seating, writer, actions

    async def send(self, host: Device, other_id: str, wishes: MatchOptions, today: date) -> SeatedMatch:
        change = await self._seating.wished_for(host, wishes, today)
        return await self._commit(change, other_id, partial(_require_known, host.player.id, other_id), MOST_FROM_ONE)

    async def by_link(
        self, host: Device, code: str, wishes: MatchOptions, today: date, most: int = MOST_FROM_ONE
    ) -> SeatedMatch:
        owner = await self._store.read(players.with_link, code) if is_id(code) else None
        if owner is None:
            raise no_such_link()
        if owner.id == host.player.id:
            raise Conflict("own_link", phrase("This is your own link. Send it to someone else."))
        change = await self._seating.wished_for(host, wishes, today)
        return await self._commit(change, owner.id, partial(_require_link, code, owner.id), most)

    async def again(self, host: Device, other_id: str, today: date) -> str:
        """On the terms of their last match, with the other player starting."""
        _require_id(other_id)
        terms, help_if_new = await self._store.read(_terms_again, host.player.id, other_id)
        allowed = partial(_require_known, host.player.id, other_id)
        return await self.in_one_tap(host, other_id, terms, today, allowed, help_if_new=help_if_new)

    async def in_one_tap(
        self,
        host: Device,
        other_id: str,
        terms: Terms,
        today: date,
        allowed: Callable[[Session], object],
        *,
        help_if_new: bool = False,
    ) -> str:
        """The id of the match to go to. If a challenge between the two is waiting already, that is the one."""
        _require_id(other_id)
        if theirs := await self._store.read(queries.waiting_for, host.player.id, other_id, terms.group):
            return theirs[0]
        change = await self._seating.hosted(host, Sitter(host.player), Sitter(), terms, today)
        if help_if_new:
            change.add(EntryKind.HELP_IF_NEW)
        try:
            return (await self._commit(change, other_id, allowed, 1)).id
        except AlreadyWaiting as waiting:
            return waiting.match_id

    async def block(self, player: Player, other_id: str) -> None:
        """Stop someone's challenges and requests for a rematch, and decline those that are waiting."""
        _require_id(other_id)

        def write(session: Session) -> list[str]:
            players.lock(session, player.id)
            sent, known = queries.latest_sent(session, other_id, player.id), are_known(session, player.id, other_id)
            alias = (
                sent.orange_name if sent and sent.anonymous else queries.generated_name_of(session, other_id, player.id)
            )
            if other_id == player.id or not (sent or known or alias):
                raise not_known()
            queries.block(session, player.id, other_id, None if known else alias)
            challenges_stopped(session, other_id, player.id)
            return queries.waiting_for(session, player.id, other_id)

        for match_id in await self._store.write(write):
            await self._actions.walk_away(match_id, player, unless_begun=True)
        self._hub.tell_everywhere(inbox_topic(player.id), "changed")

    async def from_a_stranger(self, match: SeatedMatch) -> bool:
        """Whether it came by an own link, from someone who may have typed any name."""
        host_id = match.owners[Seat.ORANGE] or ""
        return not match.terms.group and not await self._store.read(are_known, host_id, match.invited or "")

    async def unblock(self, player: Player, other_id: str) -> None:
        _require_id(other_id)
        await self._store.write(queries.unblock, player.id, other_id)

    async def _commit(
        self, change: Pending, other_id: str, allowed: Callable[[Session], object], most: int
    ) -> SeatedMatch:
        if not change.match.terms.played_apart:
            raise Malformed("invalid_input", phrase("Only a match against a friend can be a challenge."))
        _require_id(other_id)
        host_id = change.match.owners[Seat.ORANGE]
        assert host_id

        def check(session: Session) -> None:
            allowed(session)
            if queries.blocks(session, other_id, host_id):
                raise Forbidden("challenges_stopped", phrase("This player is not taking your challenges."))
            waiting = queries.waiting_for(session, other_id, host_id, change.match.terms.group)
            if len(waiting) > most:  # it includes this one, the latest
                raise AlreadyWaiting(waiting[0])

        change.match = replace(change.match, invited=other_id)
        change.first(partial(players.lock_all, player_ids=(host_id, other_id)))
        change.also(check)
        name_seat(change, Seat.PINK, partial(players.name_of, player_id=other_id))
        return await self._writer.commit(change)


def _require_id(player_id: str) -> None:
    if not is_player_id(player_id):
        raise not_known()


def are_known(session: Session, player_id: str, other_id: str) -> bool:
    played = queries.acquaintance(session, player_id, other_id) is not None
    return played or (player_id != other_id and any(know_each_other(session, player_id, other_id)))


def _require_known(player_id: str, other_id: str, session: Session) -> None:
    if not are_known(session, player_id, other_id):
        raise not_known()


def _require_link(code: str, owner_id: str, session: Session) -> None:
    if players.with_link(session, code) is None:
        raise no_such_link()
    if len(queries.waiting_for(session, owner_id)) > MOST_BY_LINK:
        raise Conflict("inbox_full", phrase("This player has too many challenges to answer. Try again another day."))


def _terms_again(session: Session, player_id: str, other_id: str) -> tuple[Terms, bool]:
    """Also whether their beginner's help depends on who is new."""
    known = queries.acquaintance(session, player_id, other_id)
    last = known and matches.find(session, known.last_match_id)
    if not last:
        raise not_known()
    started = (last.orange_id if last.starter == Seat.ORANGE else last.pink_id) == player_id
    terms = terms_again(terms_of(last), Seat.PINK if started else Seat.ORANGE)
    if help_if_new := matches.has_action(session, last.id, EntryKind.HELP_IF_NEW):
        either_is_new = not all(history.has_finished_one(session, each) for each in (player_id, other_id))
        terms = replace(terms, beginner_help=either_is_new)
    return terms, help_if_new
