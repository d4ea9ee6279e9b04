"""Everything that a seated player can do to a match, and when they may."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum

from app.matches import lobby
from app.matches.change import Change
from app.matches.errors import Conflict, Forbidden, not_a_player
from app.matches.game import Game, Offer, Status
from app.matches.identity import Player
from app.matches.log import Kind, OfferType
from app.matches.service import Service
from app.matches.table import Table
from app.matches.terms import Opponent, Origin
from app.rules import Illegal, Layout, Malformed, Seat, Setup, parse_square, phrase, square_name


class ActionType(StrEnum):
    LAYOUT = "layout"
    PLAY = "play"
    RESIGN_ROUND = "resign_round"
    RESIGN_MATCH = "resign_match"
    OFFER_TAKEBACK = "offer_takeback"
    ACCEPT_TAKEBACK = "accept_takeback"
    DECLINE_TAKEBACK = "decline_takeback"
    OFFER_REMATCH = "offer_rematch"
    ACCEPT_REMATCH = "accept_rematch"
    DECLINE_REMATCH = "decline_rematch"
    CLAIM_ROUND = "claim_round"
    HINT = "hint"
    CANCEL = "cancel"


@dataclass(frozen=True, slots=True)
class Action:
    type: ActionType
    version: int
    square: str | None = None
    layout: str | None = None
    seat: Seat | None = None


async def act(service: Service, match_id: str, player: Player, action: Action) -> Table:
    """Returns the match after the action, once that is safely stored."""
    too_late = False

    async def decide(change: Change) -> None:
        nonlocal too_late
        seat = _acting_seat(change.table, player, action)
        too_late = settle_time(change)
        if not too_late:
            await perform(service, change, seat, action, player.id)

    table = await service.change(match_id, decide)
    await asyncio.sleep(0)  # the opponent is told before the mover, who knows already
    if too_late:
        raise Conflict("out_of_time", phrase("The clock ran out first, so that round is over."))
    return table


def settle_time(change: Change) -> bool:
    """Log what the passing of time has done. True if a flag fell."""
    game, due_ms = change.game, change.game.due_ms
    if due_ms is None or change.clock_ms is None or change.clock_ms < due_ms:
        return False
    fallen = game.clocks.running if game.clocks else None
    change.add(Kind.TIMEOUT if fallen else Kind.IDLE, game.to_act)
    return fallen is not None


def seat_at(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player.id)
    if seat is None:
        raise not_a_player()
    return seat


def _acting_seat(table: Table, player: Player, action: Action) -> Seat:
    seat, game = seat_at(table, player), table.game
    if game.terms.opponent is not Opponent.LOCAL:
        if action.seat not in (None, seat):
            raise Forbidden("not_your_seat", phrase("You can act only for your own seat."))
        return seat
    ended = game.match.current.outcome  # once nobody is to act, a takeback undoes the move that lost
    return action.seat or game.to_act or (ended.winner.other if ended else seat)


async def perform(service: Service, change: Change, seat: Seat, action: Action, player_id: str | None = None) -> None:
    """The computer acts with no `player_id`."""
    game = change.game
    if action.version != game.version:
        raise Conflict("stale", phrase("The match has moved on since you saw it, so that was not done."))
    match action.type:
        case ActionType.PLAY:
            _require_turn(game, seat)
            change.add(Kind.PLAY, seat, square_name(parse_square(_given(action.square, "square"))))
        case ActionType.LAYOUT:
            require_layer(game, seat)
            change.add(Kind.LAYOUT, seat, str(Layout.parse(_given(action.layout, "layout"))))
        case ActionType.RESIGN_ROUND | ActionType.RESIGN_MATCH:
            _require_playing(game)
            change.add(Kind(action.type.value), seat)
        case ActionType.OFFER_TAKEBACK:
            _offer_takeback(change, seat)
        case ActionType.ACCEPT_TAKEBACK:
            _require_offer(game, seat, OfferType.TAKEBACK)
            _take_back(change, seat.other)
        case ActionType.DECLINE_TAKEBACK | ActionType.DECLINE_REMATCH:
            takeback = action.type is ActionType.DECLINE_TAKEBACK
            _require_offer(game, seat, OfferType.TAKEBACK if takeback else OfferType.REMATCH)
            change.add(Kind.DECLINE, seat)
        case ActionType.OFFER_REMATCH:
            await _offer_rematch(service, change, seat, player_id)
        case ActionType.ACCEPT_REMATCH:
            if not game.rematch:
                _require_offer(game, seat, OfferType.REMATCH)
                await _offer_rematch(service, change, seat, player_id)
        case ActionType.CLAIM_ROUND:
            _claim_round(change, seat)
        case ActionType.HINT:
            await _hint(service, change, seat)
        case ActionType.CANCEL:
            if game.status is not Status.WAITING:
                raise Conflict("not_waiting", phrase("Only an invite that nobody has taken can be cancelled."))
            change.add(Kind.CANCEL, seat)


def _given(value: str | None, field: str) -> str:
    if value is None:
        raise Malformed("invalid_input", phrase("“%(field)s” is missing.", field=field))
    return value


def _require_playing(game: Game) -> None:
    if game.status is Status.WAITING:
        raise Conflict("not_started", phrase("The match starts when your friend joins."))
    if not game.playing:
        raise Conflict("match_over", phrase("The match is over."))


def _require_turn(game: Game, seat: Seat) -> None:
    _require_playing(game)
    if game.to_act is not seat:
        raise Conflict("not_your_turn", phrase("It is not your turn yet."))


def require_layer(game: Game, seat: Seat) -> None:
    if game.layer is not seat:
        _require_turn(game, seat)
        if game.terms.setup is not Setup.SETTER:
            raise Illegal("already_laid", phrase("In this match the tiles are shuffled for you."))
        raise Illegal("already_laid", phrase("The tiles are already laid for this round."))


def _require_offer(game: Game, seat: Seat, kind: OfferType) -> None:
    if game.offer != Offer(kind, seat.other):
        raise Conflict("no_offer", phrase("There is no offer from your opponent to answer."))


def _offer_takeback(change: Change, seat: Seat) -> None:
    game = change.game
    if game.terms.opponent is not Opponent.FRIEND or game.takeback_point(seat) is None:
        _take_back(change, seat)
    elif game.offer == Offer(OfferType.TAKEBACK, seat.other):
        raise Conflict("offer_pending", phrase("Answer your opponent's request first."))
    elif game.offer is None:
        change.add(Kind.OFFER, seat, OfferType.TAKEBACK.value)


def _take_back(change: Change, seat: Seat) -> None:
    point = change.game.takeback_point(seat)
    if point is None:
        _require_playing(change.game)
        raise Conflict("nothing_to_take_back", phrase("You have no move to take back."))
    change.add(Kind.TAKEBACK, seat, f"{point.round}:{point.moves}")


async def _offer_rematch(service: Service, change: Change, seat: Seat, player_id: str | None) -> None:
    game = change.game
    if not can_rematch(change.table):
        raise Conflict(
            "no_rematch", phrase("A rematch needs a match that was played here to its end, and both players.")
        )
    if game.rematch:
        return
    if game.terms.opponent is not Opponent.FRIEND or game.offer == Offer(OfferType.REMATCH, seat.other):
        await lobby.found_rematch(service, change, seat, agreed={player_id, game.offered_by})
    elif game.offer is None:
        change.add(Kind.OFFER, seat, f"{OfferType.REMATCH}:{player_id}")


def can_rematch(table: Table) -> bool:
    game = table.game
    both_here = game.terms.opponent is not Opponent.FRIEND or table.both_seats_held
    return game.status is Status.FINISHED and game.terms.origin is Origin.PLAYED and both_here


def _claim_round(change: Change, seat: Seat) -> None:
    _require_playing(change.game)
    if not change.game.idle or change.game.to_act is seat:
        raise Conflict(
            "nothing_to_claim",
            phrase("You can claim a timed round only after your opponent takes two minutes to lay or place."),
        )
    change.add(Kind.TIMEOUT, seat.other)


async def _hint(service: Service, change: Change, seat: Seat) -> None:
    game = change.game
    _require_turn(game, seat)
    position = game.match.current.position
    if game.terms.opponent is not Opponent.COMPUTER or position is None:
        raise Conflict("no_hint", phrase("Hints are for placing and moving against the computer."))
    if game.hint is None:
        analysis = await service.engine.analyse(position, urgent=True)
        change.add(Kind.HINT, seat, square_name(analysis.best[0]))
