"""What someone who is invited or challenged sees at a match's address, and how they answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.matches.actions import Actions
from app.matches.challenges.challenges import Challenges
from app.matches.model.decisions import Action, ActionType
from app.matches.model.seats import SeatedMatch
from app.matches.newcomers import Newcomers
from app.matches.seating import Seating
from app.matches.views.names import name_at
from app.matches.watching import Inboxes, Watching
from app.players.names import Names
from app.players.pages.settings import ask_whose_name
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentPlayer, CurrentVisitor, Visitor
from app.rules import Seat
from app.web import answers, limits
from app.web.board.showcase import showcase
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.errors import no_such_page
from app.web.routing import open_to_the_invited, page_router
from app.web.streams import Feed, Redrawn, serve_socket

router = page_router("/m/{match_id}")


class InvitationPage:
    def __init__(self, watching: Watching, names: Names, challenges: Challenges, inboxes: Inboxes) -> None:
        self._watching, self._names, self._challenges, self._inboxes = watching, names, challenges, inboxes

    async def answer(self, visitor: Visitor, match: SeatedMatch, seated_here: dict[str, str]) -> Response:
        client, context = visitor.client, await self._context(visitor, match)
        if match.invited is None:
            name = client.typed.get("name", context["usual"] or "")
            return answers.page(client, "matches/invitation.html", name=name, **context)
        if not match.state.open:
            client.kept = None  # the page itself says why a press came too late
        return answers.page(client, "matches/challenge.html", seated_here=seated_here, **context)

    @asynccontextmanager
    async def challenge_feed(self, match_id: str, client: Client) -> AsyncIterator[Feed]:
        """It follows the inbox, which a challenge leaves when it ends. Following the match would count as watching."""
        visitor = Visitor.of(client)

        async def draw() -> str:
            match = await self._watching.read(match_id)
            if match.invited != visitor.player_id:
                raise no_such_page()
            return client.render("matches/challenge_answer.html", **await self._context(visitor, match))

        await draw()  # a refusal now makes the page load again, and so say why
        with self._inboxes.follow(visitor.known_device()) as watcher:
            yield Redrawn(client, watcher, draw)

    async def _context(self, visitor: Visitor, match: SeatedMatch) -> dict[str, Any]:
        challenged = match.invited is not None and match.invited == visitor.player_id
        return {
            "match": match,
            "host": name_at(match, Seat.ORANGE),
            "board": showcase(visitor.client.renderer.say),
            "usual": await self._names.usual(visitor.player),
            "stranger": challenged and await self._challenges.from_a_stranger(match),
        }


@router.post("/join")
@open_to_the_invited
async def join(
    visitor: CurrentVisitor,
    this_device: Use[ThisDevice],
    seating: Use[Seating],
    newcomers: Use[Newcomers],
    match_id: str,
    name: Text = "",
    who: Text = "",
) -> Response:
    device = await this_device.device_for_name(visitor, name, who)
    if device is None:
        return await ask_whose_name(visitor.client)
    match = await seating.join(match_id, device, await this_device.take_name(visitor, device, name))
    if match.owners[Seat.PINK] == device.player.id:
        await newcomers.help_if_new(match, device.player)
    await this_device.carry_on_as(visitor, device)
    return answers.redirect(visitor.client, f"/m/{match_id}")


@router.post("/decline", dependencies=[limit(limits.SMALL_ACTIONS)])
async def decline(client: CurrentClient, player: CurrentPlayer, actions: Use[Actions], match_id: str) -> Response:
    await actions.act(match_id, player, Action(ActionType.DECLINE_INVITE, None))
    return answers.redirect(client, "/")


@router.websocket("/challenge/live")
async def follow_challenge(socket: WebSocket, page: Use[InvitationPage], match_id: str) -> None:
    await serve_socket(socket, partial(page.challenge_feed, match_id))
