"""A tournament's page, and what leaders and members do on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from fastapi import Form
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.access import Role, no_such_group, not_a_leader
from app.groups.room import Room
from app.groups.tournaments.model.results import Result
from app.groups.tournaments.sheet import Sheet
from app.web.http import answers
from app.web.http.addresses import own_path
from app.web.http.room_feeds import room_feed
from app.web.http.routing import Router
from app.web.http.streams import Feed, serve_socket
from app.web.http.visit import Visit, Visitor
from app.web.views.groups import room_view
from app.web.views.tournaments import TournamentView, meetings_in, tournament_view

router = Router(prefix="/t/{tournament_id}", include_in_schema=False)

Text = Annotated[str, Form()]
_WIDEST_CROSS_TABLE = 40


async def _view(visit: Visit, room: Room, sheet: Sheet) -> TournamentView:
    tournaments, at = visit.uses.tournaments, room_view(room, visit.player, visit.renderer.say)
    if at.me and at.me.role is Role.WAITING:
        raise no_such_group()
    repeats = await tournaments.repeats_ahead(sheet) if at.leads else None
    in_the_lobby = await tournaments.lobby_matches(sheet) if at.leads else []
    return tournament_view(at, sheet, visit.renderer.say, tournaments.left_ms(sheet), repeats, in_the_lobby)


async def _read(visit: Visit, tournament_id: str, *, for_a_leader: bool = False) -> TournamentView:
    await visit.uses.rooms.arrive(await visit.uses.tournaments.group_of(tournament_id), visit.player)
    sheet, role = await visit.uses.tournaments.read(tournament_id, visit.player)
    if for_a_leader and role is not Role.LEADER:
        raise not_a_leader()
    return await _view(visit, await visit.uses.rooms.read(sheet.row.group_id, visit.player), sheet)


@router.get("")
async def show(visit: Visitor, tournament_id: str) -> Response:
    return answers.page(visit, "tournaments/page.html", view=await _read(visit, tournament_id))


@router.websocket("/live")
async def follow(socket: WebSocket, tournament_id: str) -> None:
    await serve_socket(socket, partial(_feed, tournament_id))


@asynccontextmanager
async def _feed(tournament_id: str, visit: Visit) -> AsyncIterator[Feed]:
    uses = visit.uses
    group_id = await uses.tournaments.group_of(tournament_id)

    async def draw(room: Room) -> str:
        sheet = await uses.rooms.shared(
            group_id, tournament_id, partial(uses.tournaments.sheet, tournament_id), changes_with_moves=False
        )
        return visit.renderer.render("tournaments/room.html", visit=visit, view=await _view(visit, room, sheet))

    async with room_feed(visit, group_id, draw) as feed:
        yield feed


@router.get("/results")
async def results(visit: Visitor, tournament_id: str) -> Response:
    view = await _read(visit, tournament_id)
    met = meetings_in(view.sheet) if len(view.sheet.standings) <= _WIDEST_CROSS_TABLE else None
    return answers.page(visit, "tournaments/results.html", view=view, met=met)


@router.post("/start")
async def start(
    visit: Visitor,
    tournament_id: str,
    stage: Annotated[int, Form()],
    without: Text = "",
    warned: Text = "",
    ending: Text = "",
    keep: Text = "",
) -> Response:
    """`without` lists entrants who were shown as not being here, and `ending` the lobby's matches that were shown."""
    tournaments, leader = visit.uses.tournaments, visit.acting_in_a_group()
    await tournaments.start_stage(
        tournament_id,
        leader,
        stage,
        warned=bool(warned),
        without=without.split(),
        ending=[] if keep else ending.split(),
    )
    return answers.redirect(visit, f"/t/{tournament_id}")


@router.post("/players")
async def change_players(visit: Visitor, tournament_id: str, enter: Text = "", withdraw: Text = "") -> Response:
    """With neither, the visitor enters."""
    tournaments, device = visit.uses.tournaments, visit.device_or_newcomer()
    if withdraw:
        await tournaments.withdraw(tournament_id, visit.acting_in_a_group(), [withdraw])
    else:
        visit.limit_lobby(device)
        await tournaments.enter(tournament_id, device, enter.split() or [device.player.id])
        visit.become(device)
    back = (await visit.sent()).get("back")  # from the leader's list, to the same place in it
    return answers.redirect(
        visit, own_path(f"{back}#player-{enter or withdraw}" if back else "", f"/t/{tournament_id}")
    )


@router.get("/players")
async def show_players(visit: Visitor, tournament_id: str) -> Response:
    return answers.page(visit, "tournaments/players.html", view=await _read(visit, tournament_id, for_a_leader=True))


@router.get("/settings")
async def settings(visit: Visitor, tournament_id: str) -> Response:
    view = await _read(visit, tournament_id, for_a_leader=True)
    may_delete = await visit.uses.tournaments.may_delete(tournament_id)
    return answers.page(visit, "tournaments/settings.html", view=view, may_delete=may_delete)


@router.post("/settings")
async def rename(visit: Visitor, tournament_id: str, title: Text = "") -> Response:
    await visit.uses.tournaments.rename(tournament_id, visit.acting_in_a_group(), title)
    return answers.redirect(visit, f"/t/{tournament_id}")


@router.post("/delete")
async def delete(visit: Visitor, tournament_id: str) -> Response:
    group_id = await visit.uses.tournaments.delete(tournament_id, visit.acting_in_a_group())
    return answers.redirect(visit, f"/g/{group_id}")


@router.get("/stages/{stage}/{board}")
async def ask_for_result(visit: Visitor, tournament_id: str, stage: int, board: int) -> Response:
    view = await _read(visit, tournament_id, for_a_leader=True)
    return answers.page(visit, "tournaments/pairing.html", view=view, paired=view.sheet.pairing(stage, board))


@router.post("/stages/{stage}/{board}")
async def set_result(
    visit: Visitor, tournament_id: str, stage: int, board: int, result: Annotated[Result, Form()], was: Text = ""
) -> Response:
    """`was` is the result that was on the screen. A match that has ended since is not overruled unseen."""
    await visit.uses.tournaments.set_result(tournament_id, visit.acting_in_a_group(), stage, board, result, seen=was)
    return answers.redirect(visit, f"/t/{tournament_id}")


@router.get("/end")
async def ask_to_end(visit: Visitor, tournament_id: str) -> Response:
    view = await _read(visit, tournament_id, for_a_leader=True)
    if view.sheet.status == "finished":
        return answers.redirect(visit, f"/t/{tournament_id}")
    return answers.page(visit, "tournaments/end.html", view=view)


@router.post("/end")
async def end(visit: Visitor, tournament_id: str, by_points: Text = "") -> Response:
    await visit.uses.tournaments.end(tournament_id, visit.acting_in_a_group(), by_points=bool(by_points))
    return answers.redirect(visit, f"/t/{tournament_id}")
