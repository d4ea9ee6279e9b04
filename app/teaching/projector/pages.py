"""The teacher's remote control, and the page on which the class votes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import Form
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.dependencies import LedGroup, group_feed, view_for
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.views import GroupView
from app.matches.views.small_boards import small_board
from app.players.player import Player
from app.players.visitor import CurrentPlayer, CurrentVisitor, Visitor
from app.review.views.themes import TOPICS
from app.rules import parse_square
from app.tablets.snapshot import Tablet
from app.tablets.visitors import open_on_tablets, tablet_of
from app.teaching.projector.remote import Remote
from app.teaching.projector.showing import Showing
from app.teaching.projector.slides import Slides
from app.training.lessons import LESSONS
from app.web import answers
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.errors import Detour
from app.web.limits import SMALL_ACTIONS, VOTES
from app.web.routing import page_router
from app.web.streams import Feed, Redrawn, serve_socket

router = page_router("/g/{group_id}")

Version = Annotated[int, Form()]


def _tablet_or_player(visitor: Visitor) -> Tablet | Player:
    """A tablet has one vote, whoever is signed in on it."""
    return tablet_of(visitor) or visitor.known_device().player


async def _controls(client: Client, view: GroupView, remote: Remote, slides: Slides) -> dict[str, Any]:
    showing = await remote.showing(view.for_a_leader().snapshot.group.id)
    slide = await slides.of(showing, client.renderer.say)
    return {"view": view, "showing": showing, "slide": slide, "topics": TOPICS, "lessons": LESSONS}


async def _ballot(client: Client, group_id: str, showing: Showing, slides: Slides) -> dict[str, Any]:
    mine = showing.votes.get(showing.voter(_tablet_or_player(Visitor.of(client)).id))
    slide = await slides.of(showing, client.renderer.say) if showing.voting else None
    return {"group_id": group_id, "showing": showing, "slide": slide, "mine": mine}


@router.get("/remote")
async def show_remote(client: CurrentClient, view: LedGroup, remote: Use[Remote], slides: Use[Slides]) -> Response:
    return answers.page(client, "teaching/projector/remote.html", **await _controls(client, view, remote, slides))


@router.websocket("/remote/live")
async def follow_remote(
    socket: WebSocket, presence: Use[GroupPresence], remote: Use[Remote], slides: Use[Slides], group_id: str
) -> None:
    @asynccontextmanager
    async def opening(client: Client) -> AsyncIterator[Feed]:
        async def draw(group: GroupSnapshot) -> str:
            context = await _controls(client, view_for(client, group), remote, slides)
            return client.render("teaching/projector/remote_live.html", **context)

        async with group_feed(client, presence, group_id, draw, each_move=True) as feed:
            yield feed

    await serve_socket(socket, opening)


@router.get("/remote/matches")
async def choose_a_match(client: CurrentClient, view: LedGroup, remote: Use[Remote], player: str = "") -> Response:
    chosen = player if player in view.snapshot.members else None
    matches = await remote.matches_of(view.snapshot.group.id, chosen) if chosen else []
    listed = [(each.played_on, small_board(each, client.renderer.say)) for each in matches]
    return answers.page(client, "teaching/projector/matches.html", view=view, chosen=chosen, listed=listed)


@router.post("/remote/show", dependencies=[limit(SMALL_ACTIONS)])
async def show(
    client: CurrentClient, leader: CurrentPlayer, remote: Use[Remote], group_id: str, what: Text
) -> Response:
    await remote.show(group_id, leader, what)
    return answers.redirect(client, f"/g/{group_id}/remote")


@router.post("/remote/step", dependencies=[limit(SMALL_ACTIONS)])
@open_on_tablets
async def step(
    visitor: CurrentVisitor, remote: Use[Remote], group_id: str, version: Version, way: Text = "", on: Text = ""
) -> Response:
    """With scripts, the page's socket brings the next slide."""
    await remote.step(group_id, _tablet_or_player(visitor), version, back=way == "back")
    if visitor.client.from_htmx:
        return Response(status_code=204)
    return answers.redirect(visitor.client, f"/g/{group_id}/{'projector' if on == 'projector' else 'remote'}")


@router.get("/vote")
@open_on_tablets
async def show_ballot(visitor: CurrentVisitor, remote: Use[Remote], slides: Use[Slides], group_id: str) -> Response:
    client, tablet = visitor.client, tablet_of(visitor)
    showing = await remote.seen_by(group_id, _tablet_or_player(visitor))
    if tablet and (tablet.projector or tablet.called or not showing.voting):
        raise Detour("/tablet")
    return answers.page(client, "teaching/projector/vote.html", **await _ballot(client, group_id, showing, slides))


@router.websocket("/vote/live")
async def follow_ballot(socket: WebSocket, remote: Use[Remote], slides: Use[Slides], group_id: str) -> None:
    @asynccontextmanager
    async def opening(client: Client) -> AsyncIterator[Feed]:
        visitor = Visitor.of(client)

        async def draw() -> str:
            showing = await remote.seen_by(group_id, _tablet_or_player(visitor))
            return client.render(
                "teaching/projector/vote_live.html", **await _ballot(client, group_id, showing, slides)
            )

        await remote.seen_by(group_id, _tablet_or_player(visitor))
        with remote.follow_questions(group_id, visitor.device) as watcher:
            yield Redrawn(client, watcher, draw)

    await serve_socket(socket, opening)


@router.post("/vote", dependencies=[limit(VOTES)])
@open_on_tablets
async def vote(
    visitor: CurrentVisitor,
    remote: Use[Remote],
    slides: Use[Slides],
    group_id: str,
    version: Version,
    square: Text,
    on: Text = "",
) -> Response:
    client = visitor.client
    showing = await remote.vote(group_id, _tablet_or_player(visitor), version, parse_square(square))
    if not client.from_htmx:
        return answers.redirect(client, f"/g/{group_id}/{'remote' if on == 'remote' else 'vote'}")
    if on == "remote":
        return Response(status_code=204)
    context = await _ballot(client, group_id, showing, slides)
    return answers.fragment(client, client.render("teaching/projector/vote_live.html", **context))
