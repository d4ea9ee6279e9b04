"""Choosing what the projector shows, stepping through it, and voting. It is stored, so any server can draw it."""

import json
from contextlib import AbstractContextManager
from dataclasses import replace

from sqlmodel import Session

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.live.channel import Watcher
from app.core.live.hub import Hub, News
from app.core.live.topics import Topic, TopicKind
from app.core.refusals import Conflict, Unidentified
from app.core.system import CHANCE, is_id, wall_ms
from app.engine.engine import Engine
from app.groups import access
from app.groups.presence import GroupPresence
from app.groups.queries import groups
from app.matches.cache import no_such_match
from app.matches.model.seats import SeatedMatch
from app.matches.watching import Watching
from app.players.device import Device
from app.players.player import Player
from app.players.tokens import watcher_at
from app.rules import Layout, Position, Square, phrase
from app.tablets import projection
from app.tablets.projection import ProjectionRow
from app.tablets.snapshot import Tablet
from app.tablets.tables import TabletRow
from app.teaching.projector import queries
from app.teaching.projector.showing import Kind, Showing, asked_for, read_showing, subject_of
from app.teaching.projector.slides import Slides
from app.training.lessons import LESSONS

COMPUTERS_LEVEL = 2
_VOTED = "voted"


class Remote:
    def __init__(
        self, store: Store, hub: Hub, presence: GroupPresence, engine: Engine, slides: Slides, watching: Watching
    ) -> None:
        self._store, self._hub, self._presence = store, hub, presence
        self._engine, self._slides, self._watching = engine, slides, watching
        hub.subscribe(TopicKind.PROJECTION, self._heard)
        hub.after_gap(self._catch_up)

    async def showing(self, group_id: str) -> Showing:
        return await self._store.read_in(ReadLane.LOOKUPS, read_showing, group_id)

    async def seen_by(self, group_id: str, voter: Tablet | Player) -> Showing:
        def read(session: Session) -> Showing:
            _admit(session, group_id, voter)
            return read_showing(session, group_id)

        return await self._store.read(read)

    def follow_questions(self, group_id: str, device: Device | None) -> AbstractContextManager[Watcher]:
        return self._hub.following(Topic(TopicKind.PROJECTION, group_id), watcher_at(device))

    async def matches_of(self, group_id: str, player_id: str) -> list[SeatedMatch]:
        found = await self._watching.as_of(await self._store.read(queries.latest_of, group_id, player_id))
        return [each for each in found if each.state.rounds[0].moves]

    async def show(self, group_id: str, leader: Player, what: str) -> None:
        await self._store.read(_admit_to_steer, group_id, leader)
        wanted = asked_for(what)
        if wanted.kind is Kind.MATCH:
            if not (is_id(wanted.topic) and await self._store.read(queries.may_show, group_id, wanted.topic)):
                raise no_such_match()
        elif wanted.kind in (Kind.PUZZLE, Kind.COMPUTER):
            now = await self.showing(group_id)
            if now.what == what and now.voting:  # a second tap must not lose the votes
                return
            wanted = await self._new_question(wanted)
        await self._change(group_id, leader, wanted)

    async def step(self, group_id: str, by: Tablet | Player, version: int, *, back: bool) -> None:
        """`version` is the one that was on the screen. A step from any other has been made already."""
        await self._store.read(_admit_to_steer, group_id, by)
        now = await self.showing(group_id)
        slide = await self._slides.of(now, str) if now.version == version else None
        if slide is None or not (slide.back if back else slide.onward):
            return
        after = replace(now, step=now.step + (-1 if back else 1))
        if now.kind is Kind.PUZZLE and (back or now.voting):
            after = replace(after, voting=back)
        elif now.kind is Kind.COMPUTER and now.voting:
            after = await self._after_the_vote(after)
        elif now.kind in (Kind.PUZZLE, Kind.COMPUTER):
            after = await self._new_question(after)
        await self._change(group_id, by, after, instead_of=version)

    async def vote(self, group_id: str, voter: Tablet | Player, version: int, square: Square) -> Showing:
        """It takes the place of that voter's earlier one. One that comes after the vote has closed is not counted."""

        def write(session: Session) -> Showing:
            _admit(session, group_id, voter)
            row = projection.current(session, group_id, lock=True)
            now = read_showing(session, group_id)
            if row is None or not now.voting or now.version != version:
                return now
            now.question[1].play(square)
            now = replace(now, votes={**now.votes, now.voter(voter.id): square})
            row.votes = json.dumps(now.votes)
            return now

        showing = await self._store.write_first(write)
        self._hub.tell_everywhere(Topic(TopicKind.PROJECTION, group_id), _VOTED)
        return showing

    async def _new_question(self, showing: Showing) -> Showing:
        """Puzzles take turns to be a win to find and a loss to avoid, where their theme has both."""
        asked = showing.step // 2
        if showing.kind is Kind.COMPUTER:
            subject = subject_of(Position(Layout.shuffled(CHANCE)))
        elif showing.theme == "swap":  # finding a new one would keep the class waiting
            subject = list(LESSONS["swap"].steps)[asked % len(LESSONS["swap"].steps)]
        else:
            subject = (await self._engine.coach.new_exercise(showing.theme, 1 + asked % 2)).id
        return replace(showing, subject=subject, voting=True, votes={})

    async def _after_the_vote(self, showing: Showing) -> Showing:
        """A tie is drawn by lot."""
        if not (tally := showing.tally):
            raise Conflict("no_votes", phrase("Nobody has voted yet. You can tap a square on the remote control."))
        most = max(tally.values())
        position = showing.question[1].play(CHANCE.choice([square for square in tally if tally[square] == most]))
        if not position.ending:
            position = position.play(await self._engine.choose(position, COMPUTERS_LEVEL))
        return replace(showing, subject=subject_of(position), voting=not position.ending, votes={})

    async def _change(self, group_id: str, by: Tablet | Player, to: Showing, instead_of: int | None = None) -> None:
        def write(session: Session) -> None:
            groups.find(session, group_id, lock=True)
            _admit_to_steer(session, group_id, by)
            row = session.get(ProjectionRow, group_id, with_for_update=True) or ProjectionRow(group_id=group_id)
            if instead_of not in (None, row.version):
                return
            if instead_of is None or row.subject != to.subject:
                row.votes = "{}"
            row.what, row.step, row.subject, row.voting = to.what, to.step, to.subject, to.voting
            row.version, row.changed_ms = row.version + 1, wall_ms()
            session.add(row)

        await self._store.write(write)
        self._hub.tell_everywhere(Topic(TopicKind.PROJECTION, group_id), "changed")
        self._presence.tell(group_id)

    def _heard(self, group_id: str, news: News) -> None:
        """The projector and the remote are woken at once, without the pause that a group's other news has."""
        self._hub.wake(Topic(TopicKind.BOARDS, group_id))
        if news != [_VOTED]:
            self._hub.wake(Topic(TopicKind.PROJECTION, group_id))

    def _catch_up(self) -> None:
        for group_id in self._hub.watched(TopicKind.PROJECTION):
            self._heard(group_id, [])


def _admit(session: Session, group_id: str, who: Tablet | Player) -> None:
    if isinstance(who, Player):
        if access.visible(session, group_id, who)[1] not in access.INSIDE:
            raise access.no_such_group()
    elif who.group_id != group_id:
        raise access.no_such_group()
    elif session.get(TabletRow, who.id) is None:
        raise Unidentified


def _admit_to_steer(session: Session, group_id: str, who: Tablet | Player) -> None:
    if isinstance(who, Player):
        access.led(session, group_id, who, lock=False)
        return
    _admit(session, group_id, who)
    if not who.projector:
        raise access.not_a_leader()
