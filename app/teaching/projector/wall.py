"""The projector: a slide, the joining code, the boards, or the latest tournament."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.core.refusals import Unidentified
from app.core.system import wall_ms
from app.groups.dependencies import group_feed, view_for
from app.groups.pages.lobby import way_in
from app.groups.presence import RECORD_SECONDS, GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.views import GroupView, names_in_group
from app.matches.views.small_boards import small_board
from app.players.visitor import CurrentVisitor, Visitor
from app.tablets.pages.leading import way_in_for_tablets
from app.tablets.sitting import Sitting
from app.tablets.visitors import open_on_tablets, tablet_of
from app.teaching.projector.remote import Remote
from app.teaching.projector.showing import Kind
from app.teaching.projector.slides import Slides
from app.tournaments.pairing.standings import Standing
from app.tournaments.snapshot import Paired
from app.tournaments.tournaments import Tournaments
from app.tournaments.views import tournament_view
from app.web import answers, cookies
from app.web.client import Client
from app.web.dependencies import Use
from app.web.errors import Detour
from app.web.routing import page_router
from app.web.streams import Feed, Redrawn, serve_socket

router = page_router("/g/{group_id}")

T = TypeVar("T")
TOP = 5
MOST_BOARDS, MOST_TABLES = 16, 30
"""What fits 1280 by 720."""
TURN_MS = 2 * RECORD_SECONDS * 1000
"""Every second one of the redraws that come by themselves."""


def _is_projector_of(visitor: Visitor, group_id: str) -> bool:
    tablet = tablet_of(visitor)
    return tablet is not None and tablet.projector and tablet.group_id == group_id


def top_five(standings: Sequence[Standing]) -> list[Standing]:
    """Never anyone with the lowest score, however few are playing."""
    lowest = min((each.score for each in standings), default=0)
    return [each for each in standings[:TOP] if each.score > lowest]


def taking_turns(items: Sequence[T], most: int, now_ms: int) -> tuple[Sequence[T], int, int]:
    """Those whose turn it is, the number of this turn from 0, and how many turns there are."""
    turns = max(1, math.ceil(len(items) / most))
    turn, size = now_ms // TURN_MS % turns, math.ceil(len(items) / turns)
    return items[turn * size : (turn + 1) * size], turn, turns


class Wall:
    """What is projected, for the group's own projector or for a leader's browser."""

    def __init__(
        self, presence: GroupPresence, tournaments: Tournaments, sitting: Sitting, remote: Remote, slides: Slides
    ) -> None:
        self._presence, self._tournaments, self._sitting = presence, tournaments, sitting
        self._remote, self._slides = remote, slides

    async def context(self, client: Client, group: GroupSnapshot) -> dict[str, Any]:
        say = client.renderer.say
        if not _is_projector_of(Visitor.of(client), group.group.id):
            view_for(client, group).for_a_leader()
        names = names_in_group(group, say)
        view = GroupView(snapshot=group, names=names, me=None, leads=True, mine=[], go_to=None, free=[], playing={})
        showing = await self._remote.showing(group.group.id)
        slide = await self._slides.of(showing, say)
        rest = {} if slide else await self._without_a_slide(client, view, showing.kind)
        return {"view": view, "showing": showing, "slide": slide, **rest}

    async def _without_a_slide(self, client: Client, view: GroupView, kind: Kind) -> dict[str, Any]:
        """The tournament is the latest that is running, or else the latest."""
        say, group = client.renderer.say, view.snapshot
        shown, tournament = min(group.tournaments, key=lambda each: each.status != "running", default=None), None
        if shown and kind != Kind.CODE:
            snapshot = await self._tournaments.shared(group.group.id, shown.id)
            if kind != Kind.BOARDS or (snapshot.wooden and snapshot.open):  # its tables stand for wooden boards
                tournament = tournament_view(view, snapshot, say, self._tournaments.left_ms(snapshot))
        matches = await self._presence.matches_of([each for each in group.boards if each.begun and kind != Kind.CODE])
        seated = tournament.snapshot.open if tournament and tournament.snapshot.at_tables else []
        begun = {match.id for match in matches if match.state.movers}
        seating: Sequence[Paired] = []
        boards, turn, turns = taking_turns(matches, MOST_BOARDS, wall_ms())
        if any(each.match not in begun for each in seated):
            by_table = sorted(seated, key=lambda each: each.table or math.inf)
            seating, turn, turns = taking_turns(by_table, MOST_TABLES, wall_ms())
        standings = tournament.snapshot.standings if tournament else []
        steps = tournament.podium if tournament else {}
        has_pupils = any(each.pupil for each in group.inside)
        return {
            "tournament": tournament,
            "top": top_five(standings),
            "steps": {place: who for place, who in steps.items() if place == 1 or place < standings[-1].place},
            "boards": [small_board(match, say) for match in boards],
            "seating": seating,
            "turn": turn,
            "turns": turns,
            "way_in": way_in(client, view),
            "for_tablets": way_in_for_tablets(client, group.group) if has_pupils else None,
        }

    @asynccontextmanager
    async def feed(self, group_id: str, client: Client) -> AsyncIterator[Feed]:
        let_in_at: GroupSnapshot | None = None

        async def draw(group: GroupSnapshot) -> str:
            context = await self.context(client, group)
            return client.render(f"teaching/projector/{'slide' if context['slide'] else 'wall'}.html", **context)

        async def draw_while_let_in() -> str:
            """Taking a projector out changes the group, so a vote alone needs no new check."""
            nonlocal let_in_at
            group = await self._presence.shared(group_id, "group", partial(self._presence.read_for_all, group_id))
            if group is not let_in_at and await self._sitting.find(client.cookies.get(cookies.TABLET)) is None:
                raise Unidentified
            let_in_at = group
            return await draw(group)

        if _is_projector_of(Visitor.of(client), group_id):
            with self._presence.follow(group_id, None, each_move=True) as watcher:
                yield Redrawn(client, watcher, draw_while_let_in)
        else:
            async with group_feed(client, self._presence, group_id, draw, each_move=True) as feed:
                yield feed


@router.get("/projector")
@open_on_tablets
async def projector(visitor: CurrentVisitor, presence: Use[GroupPresence], wall: Use[Wall], group_id: str) -> Response:
    if _is_projector_of(visitor, group_id):
        group = await presence.read_for_all(group_id)
    elif tablet_of(visitor):
        raise Detour("/tablet")
    else:
        group = await presence.read(group_id, visitor.player)
    return answers.page(
        visitor.client, "teaching/projector/page.html", 200, None, **await wall.context(visitor.client, group)
    )


@router.websocket("/projector/live")
async def follow_projector(socket: WebSocket, wall: Use[Wall], group_id: str) -> None:
    await serve_socket(socket, partial(wall.feed, group_id))
