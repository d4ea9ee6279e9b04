"""A tournament's page, and what leaders and members do on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, Form
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.access import Role, no_such_group
from app.groups.dependencies import group_feed, read_view, view_for
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.views import GroupView
from app.matches.model.results import Result
from app.players.recent_key import key_if_there_is_one
from app.players.visitor import CurrentPlayer, CurrentVisitor, OptionalPlayer
from app.tournaments.snapshot import TournamentSnapshot
from app.tournaments.tournaments import Tournaments
from app.tournaments.views import TournamentView, meetings_in, tournament_view
from app.web import answers
from app.web.addresses import own_path
from app.web.board.cells import Say
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import LONG_BODY_BYTES, NEW_PLAYERS, SMALL_ACTIONS
from app.web.routing import page_router
from app.web.streams import Feed, serve_socket

router = page_router("/t/{tournament_id}")

_WIDEST_CROSS_TABLE = 40


async def _view(
    tournaments: Tournaments, group_view: GroupView, snapshot: TournamentSnapshot, say: Say
) -> TournamentView:
    if group_view.me and group_view.me.role is Role.WAITING:
        raise no_such_group()
    repeats = await tournaments.repeats_ahead(snapshot) if group_view.leads else None
    in_the_lobby = await tournaments.lobby_matches(snapshot) if group_view.leads else []
    return tournament_view(group_view, snapshot, say, tournaments.left_ms(snapshot), repeats, in_the_lobby)


async def _read(
    client: CurrentClient,
    viewer: OptionalPlayer,
    presence: Use[GroupPresence],
    tournaments: Use[Tournaments],
    tournament_id: str,
) -> TournamentView:
    await presence.arrive(await tournaments.group_of(tournament_id), viewer)
    snapshot, _ = await tournaments.read(tournament_id, viewer)
    return await _view(
        tournaments, await read_view(client, presence, snapshot.row.group_id), snapshot, client.renderer.say
    )


VisibleTournament = Annotated[TournamentView, Depends(_read)]


async def _read_for_a_leader(view: VisibleTournament) -> TournamentView:
    view.group_view.for_a_leader()
    return view


LedTournament = Annotated[TournamentView, Depends(_read_for_a_leader)]


@router.get("")
async def show(client: CurrentClient, view: VisibleTournament) -> Response:
    return answers.page(client, "tournaments/page.html", view=view)


@router.websocket("/live")
async def follow(
    socket: WebSocket, presence: Use[GroupPresence], tournaments: Use[Tournaments], tournament_id: str
) -> None:
    @asynccontextmanager
    async def opening(client: Client) -> AsyncIterator[Feed]:
        group_id = await tournaments.group_of(tournament_id)

        async def draw(group_snapshot: GroupSnapshot) -> str:
            snapshot = await tournaments.shared(group_id, tournament_id)
            view = await _view(tournaments, view_for(client, group_snapshot), snapshot, client.renderer.say)
            return client.render("tournaments/live.html", view=view)

        async with group_feed(client, presence, group_id, draw) as feed:
            yield feed

    await serve_socket(socket, opening)


@router.get("/results")
async def results(client: CurrentClient, view: VisibleTournament) -> Response:
    met = meetings_in(view.snapshot) if len(view.snapshot.standings) <= _WIDEST_CROSS_TABLE else None
    return answers.page(client, "tournaments/results.html", view=view, met=met)


@router.post("/start", max_body_size=LONG_BODY_BYTES, dependencies=[limit(SMALL_ACTIONS)])
async def start(
    client: CurrentClient,
    leader: CurrentPlayer,
    tournaments: Use[Tournaments],
    tournament_id: str,
    stage: Annotated[int, Form()],
    without: Text = "",
    warned: Text = "",
    ending: Text = "",
    keep: Text = "",
) -> Response:
    """`without` lists entrants who were shown as not being here, and `ending` the lobby's matches that were shown."""
    await tournaments.start_stage(
        tournament_id,
        leader,
        stage,
        warned=bool(warned),
        without=without.split(),
        ending=[] if keep else ending.split(),
    )
    return answers.redirect(client, f"/t/{tournament_id}")


@router.post("/players", max_body_size=LONG_BODY_BYTES, dependencies=[limit(NEW_PLAYERS), limit(SMALL_ACTIONS)])
async def change_players(
    client: CurrentClient,
    visitor: CurrentVisitor,
    tournaments: Use[Tournaments],
    tournament_id: str,
    enter: Text = "",
    withdraw: Text = "",
) -> Response:
    """With neither, the visitor enters."""
    device = visitor.device_or_newcomer()
    if withdraw:
        if withdraw != visitor.player_id:
            await key_if_there_is_one(visitor)
        await tournaments.withdraw(tournament_id, visitor.known_device().player, [withdraw])
    else:
        await tournaments.enter(tournament_id, device, enter.split() or [device.player.id])
        visitor.become(device)
    back = (await client.sent()).get("back")  # from the leader's list, to the same place in it
    return answers.redirect(
        client, own_path(f"{back}#player-{enter or withdraw}" if back else "", f"/t/{tournament_id}")
    )


@router.get("/players")
async def show_players(client: CurrentClient, view: LedTournament) -> Response:
    return answers.page(client, "tournaments/players.html", view=view)


@router.get("/settings", dependencies=[Depends(key_if_there_is_one)])
async def settings(
    client: CurrentClient, tournaments: Use[Tournaments], view: LedTournament, tournament_id: str
) -> Response:
    may_delete = await tournaments.may_delete(tournament_id)
    return answers.page(client, "tournaments/settings.html", view=view, may_delete=may_delete)


@router.post("/settings", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def rename(
    client: CurrentClient, leader: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str, title: Text = ""
) -> Response:
    await tournaments.rename(tournament_id, leader, title)
    return answers.redirect(client, f"/t/{tournament_id}")


@router.post("/delete", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def delete(
    client: CurrentClient, leader: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str
) -> Response:
    group_id = await tournaments.delete(tournament_id, leader)
    return answers.redirect(client, f"/g/{group_id}")


async def key_to_overrule(visitor: CurrentVisitor, view: LedTournament, stage: int, board: int) -> None:
    """A result from a wooden board overrules nothing, and is entered all through the lesson."""
    if view.snapshot.pairing(stage, board).match:
        await key_if_there_is_one(visitor)


@router.get("/stages/{stage}/{board}", dependencies=[Depends(key_to_overrule)])
async def ask_for_result(client: CurrentClient, view: LedTournament, stage: int, board: int) -> Response:
    return answers.page(client, "tournaments/pairing.html", view=view, paired=view.snapshot.pairing(stage, board))


@router.post("/stages/{stage}/{board}", dependencies=[Depends(key_to_overrule), limit(SMALL_ACTIONS)])
async def set_result(
    client: CurrentClient,
    leader: CurrentPlayer,
    tournaments: Use[Tournaments],
    tournament_id: str,
    stage: int,
    board: int,
    result: Annotated[Result, Form()],
    was: Text = "",
) -> Response:
    """`was` is the result that was on the screen. A match that has ended since is not overruled unseen."""
    await tournaments.set_result(tournament_id, leader, stage, board, result, seen=was)
    return answers.redirect(client, f"/t/{tournament_id}")


@router.get("/end", dependencies=[Depends(key_if_there_is_one)])
async def ask_to_end(client: CurrentClient, view: LedTournament, tournament_id: str) -> Response:
    if view.snapshot.status == "finished":
        return answers.redirect(client, f"/t/{tournament_id}")
    return answers.page(client, "tournaments/end.html", view=view)


@router.post("/end", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def end(
    client: CurrentClient,
    leader: CurrentPlayer,
    tournaments: Use[Tournaments],
    tournament_id: str,
    by_points: Text = "",
) -> Response:
    await tournaments.end(tournament_id, leader, by_points=bool(by_points))
    return answers.redirect(client, f"/t/{tournament_id}")
