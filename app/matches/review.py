"""Going over a match with the solver, and what may not be gone over yet."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from app.engine import RoundReview, accuracy
from app.matches import history, lobby
from app.matches.errors import Conflict
from app.matches.game import Game, Status
from app.matches.identity import Player
from app.matches.log import Kind
from app.matches.service import Service
from app.matches.table import Table
from app.matches.terms import Opponent, Origin, Terms
from app.rules import Illegal, Layout, Position, Seat, Setup, phrase, square_name
from app.storage.queries import history as history_queries


@dataclass(frozen=True, slots=True)
class MatchReview:
    rounds: dict[int, RoundReview]
    """By the round's index, for the rounds that may be reviewed."""
    accuracy: dict[Seat, float | None]


def layout_in_play(game: Game) -> Layout | None:
    """The layout that two people are playing or are about to. A mirror match lays its repeat at once."""
    live = game.status in (Status.WAITING, Status.PLAYING)
    return game.match.current.layout if live and game.terms.opponent is not Opponent.COMPUTER else None


def reviewable(game: Game, index: int) -> bool:
    round_ = game.match.rounds[index]
    ended = round_.outcome is not None or game.status is Status.UNFINISHED
    return ended and round_.layout is not None and round_.layout != layout_in_play(game)


async def of(service: Service, table: Table, withheld: Collection[Layout] = ()) -> MatchReview:
    rounds = table.game.match.rounds
    reviews = {
        index: await service.engine.review(round_.position)
        for index, round_ in enumerate(rounds)
        if round_.position and reviewable(table.game, index) and round_.layout not in withheld
    }
    moves = [(rounds[index].seat_at(move.ply), move) for index, review in reviews.items() for move in review.moves]
    return MatchReview(reviews, {seat: accuracy([move for by, move in moves if by is seat]) for seat in Seat})


async def still_playing(service: Service, player: Player | None, layouts: Iterable[Layout | None]) -> set[Layout]:
    """Those of the layouts that this player has in play against another person, in any match."""
    asked = {layout for layout in layouts if layout}
    if player is None or not asked:
        return set()
    match_ids = await service.store.read(history_queries.open_with_layouts, player.id, [str(each) for each in asked])
    in_play = {layout_in_play(table.game) for table in await history.tables(service, match_ids)} if match_ids else set()
    return {layout for layout in asked if layout in in_play}


async def require_not_playing(service: Service, player: Player | None, layout: Layout) -> None:
    if await still_playing(service, player, [layout]):
        raise Conflict("in_play", phrase("You are still playing this board. You can analyse it afterwards."))


def starter_if_orange_acts(position: Position) -> Seat:
    """In practice, puzzles and lessons the player is orange, whichever side is to act."""
    return Seat.PINK if len(position.moves) % 2 else Seat.ORANGE


async def practise(service: Service, player: Player, position: Position, level: int, today: date) -> Table:
    """Play on from a position against the computer, as the side that is to act."""
    if position.ending:
        raise Illegal("round_over", phrase("The round is already over."))
    terms = Terms(
        1,
        Setup.SETTER,
        Opponent.COMPUTER,
        starter_if_orange_acts(position),
        level,
        beginner_help=level in lobby.HELPED_LEVELS,
        origin=Origin.PRACTICE,
    )
    names = {Seat.ORANGE: await lobby.usual_name(service, player), Seat.PINK: None}
    change = await lobby.found(service, player, terms, names, today)
    change.add(Kind.LAYOUT, data=str(position.layout))
    for square in position.moves:
        change.add(Kind.PLAY, change.game.to_act, square_name(square))
    return await service.commit(change)
