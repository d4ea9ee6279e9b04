"""Entering a match by tapping its tiles and moves, and a tournament's stage with its points."""

import re
from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from app.core.refusals import Conflict, NotFound
from app.groups.dependencies import LedGroup
from app.matches.model.results import Result
from app.players.visitor import CurrentPlayer
from app.rules import MAX_ROUNDS, SQUARES, Malformed, Refusal, Seat, parse_square, phrase
from app.teaching.wood.matches import WoodenMatches, require_two
from app.teaching.wood.tapping import Tapped
from app.tournaments.pages.tournament import LedTournament
from app.tournaments.snapshot import Paired, TournamentSnapshot
from app.tournaments.tournaments import Tournaments
from app.web import answers
from app.web.board.cells import Board, Cell, Names, Sign, board_of
from app.web.board.words import ending_of
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.errors import status_of
from app.web.limits import IMPORTS, LONG_BODY_BYTES, SMALL_ACTIONS
from app.web.routing import page_router

router = page_router()

MOST_POINTS = MAX_ROUNDS * len(SQUARES)


@router.get("/g/{group_id}/wood")
async def tap(
    client: CurrentClient,
    view: LedGroup,
    orange: str = "",
    pink: str = "",
    taps: str = "",
    tile: str = "",
    square: str = "",
    then: str = "",
) -> Response:
    """`taps` is what was on the screen. At most one of the last three is what has been tapped since."""
    seated, inside = {Seat.ORANGE: orange, Seat.PINK: pink}, {each.id for each in view.snapshot.inside}
    context: dict[str, Any] = {"view": view, "seated": seated}
    if not inside.issuperset(seated.values()):
        return answers.page(client, "teaching/wood/players.html", **context)
    try:
        require_two(orange, pink)
    except Refusal as refusal:
        return answers.page(client, "teaching/wood/players.html", status_of(refusal), refusal.reason, **context)
    tapped, status, note = Tapped.parse(taps), 200, None
    try:
        tapped = _after(tapped, tile, square, then)
    except Refusal as refusal:
        status, note = status_of(refusal), refusal.reason
    names = {seat: client.renderer.say(view.name(each)) for seat, each in seated.items()}
    context |= {"tapped": tapped, "names": names, "board": _board(tapped, names), "end": ending_of(tapped.round, names)}
    return answers.page_or_panel(client, "teaching/wood", status, note, **context)


def _after(tapped: Tapped, tile: str, square: str, then: str) -> Tapped:
    if tile:
        return tapped.lay(tile)
    if square:
        return tapped.play(parse_square(square))
    if then == "undo":
        return tapped.undone()
    return tapped.next_round(same_tiles=then == "same") if then else tapped


def _board(tapped: Tapped, names: Names) -> Board:
    round_, laid = tapped.round, len(tapped.tiles)
    if round_.position:
        return board_of(round_, names, {Sign.LEGAL: round_.position.legal})
    cells = [Cell(square=square, colour=colour, present=True) for square, colour in enumerate(tapped.tiles)]
    for square in SQUARES[laid:]:
        cells.append(Cell(square=square, colour=None, present=False, signs=(Sign.LEGAL,) if square == laid else ()))
    return Board(cells=cells, pawns=())


@router.post("/g/{group_id}/wood", dependencies=[limit(IMPORTS)])
async def save(
    client: CurrentClient,
    leader: CurrentPlayer,
    matches: Use[WoodenMatches],
    group_id: str,
    orange: Text,
    pink: Text,
    taps: Text,
) -> Response:
    match_id = await matches.save(group_id, leader, orange, pink, Tapped.parse(taps).match, client.today)
    return answers.redirect(client, f"/m/{match_id}/replay")


def _pairings(snapshot: TournamentSnapshot, stage: int) -> list[Paired]:
    found = [each for each in snapshot.pairings if each.stage == stage and each.pink]
    if not (found and snapshot.wooden):
        raise NotFound("no_such_pairing", phrase("No such stage was played on wooden boards."))
    return found


def _as_shown(paired: Paired) -> tuple[str, str]:
    """A result that was set without points leaves its boxes empty."""
    points = (paired.orange_points, paired.pink_points)
    shown = paired.result is Result.DRAW or (paired.result is not Result.VOID and any(points))
    return (str(points[0]), str(points[1])) if shown else ("", "")


@router.get("/t/{tournament_id}/points/{stage}")
async def ask_for_points(client: CurrentClient, view: LedTournament, stage: int) -> Response:
    rows = [(each, _as_shown(each)) for each in _pairings(view.snapshot, stage)]
    return answers.page(client, "teaching/wood/points.html", view=view, stage=stage, rows=rows, most=MOST_POINTS)


@router.post("/t/{tournament_id}/points/{stage}", max_body_size=LONG_BODY_BYTES, dependencies=[limit(SMALL_ACTIONS)])
async def enter_points(
    client: CurrentClient, leader: CurrentPlayer, view: LedTournament, tournaments: Use[Tournaments], stage: int
) -> Response:
    """Whoever has more points wins. If any table's points cannot be read, none are stored."""
    sent, tournament_id = await client.sent(), view.snapshot.row.id
    entered = [(each, points) for each in _pairings(view.snapshot, stage) if (points := _changed(each, sent))]
    for paired, (orange, pink) in entered:
        result = Result.DRAW if orange == pink else Result.ORANGE if orange > pink else Result.PINK
        await tournaments.set_result(tournament_id, leader, stage, paired.board, result, points=(orange, pink))
    return answers.redirect(client, f"/t/{tournament_id}")


def _changed(paired: Paired, sent: Mapping[str, str]) -> tuple[int, int] | None:
    """A row that was left as it was drawn changes nothing, so two leaders can each enter some tables."""
    orange, pink = (sent.get(f"{seat}-{paired.board}", "").strip() for seat in Seat)
    was, table = sent.get(f"was-{paired.board}", ":"), paired.table or paired.board
    if f"{orange}:{pink}" in (":", was) or (orange, pink) == _as_shown(paired):
        return None
    if not all(re.fullmatch("[0-9]{1,3}", each) and int(each) <= MOST_POINTS for each in (orange, pink)):
        reason = phrase(
            "Table %(table)s needs both players’ points, from 0 to %(most)s.", table=table, most=MOST_POINTS
        )
        raise Malformed("invalid_input", reason)
    if was != ":".join(_as_shown(paired)):
        raise Conflict("stale", phrase("That match has just got a result. Look again before you change it."))
    return int(orange), int(pink)
