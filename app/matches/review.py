"""Going over a match with the solver, and what may not be gone over yet."""

from dataclasses import dataclass
from datetime import date

from app.engine import LEVELS, RoundReview, accuracy
from app.matches import history, lobby
from app.matches.errors import Conflict
from app.matches.game import Game, Status
from app.matches.identity import Player
from app.matches.log import Kind
from app.matches.service import Service
from app.matches.table import Table
from app.matches.terms import Opponent, Origin, Terms
from app.rules import Illegal, Layout, Position, Seat, Setup, phrase, square_name

_OPEN_MATCHES_CHECKED = 50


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


async def of(service: Service, table: Table) -> MatchReview:
    rounds = table.game.match.rounds
    reviews = {
        index: await service.engine.review(round_.position)
        for index, round_ in enumerate(rounds)
        if round_.position and reviewable(table.game, index)
    }
    moves = [(rounds[index].seat_at(move.ply), move) for index, review in reviews.items() for move in review.moves]
    return MatchReview(reviews, {seat: accuracy([move for by, move in moves if by is seat]) for seat in Seat})


async def require_not_playing(service: Service, player: Player, layout: Layout) -> None:
    """Refuse the solver's help with a layout that this player has in play against another person."""
    summaries = await history.open_matches(service, player, _OPEN_MATCHES_CHECKED)
    tables = await history.tables(service, [each.id for each in summaries if each.opponent is not Opponent.COMPUTER])
    if any(layout_in_play(table.game) == layout for table in tables):
        raise Conflict("in_play", phrase("You are still playing this board. You can analyse it afterwards."))


async def practise(service: Service, player: Player, position: Position, today: date) -> Table:
    """Play on from a position against the perfect computer, as the side that is to act."""
    if position.ending:
        raise Illegal("round_over", phrase("The round is already over."))
    starter = Seat.PINK if len(position.moves) % 2 else Seat.ORANGE
    terms = Terms(1, Setup.SETTER, Opponent.COMPUTER, starter, max(LEVELS), origin=Origin.PRACTICE)
    names = {Seat.ORANGE: await lobby.usual_name(service, player), Seat.PINK: None}
    change = await lobby.found(service, player, terms, names, today)
    change.add(Kind.LAYOUT, data=str(position.layout))
    for square in position.moves:
        change.add(Kind.PLAY, change.game.to_act, square_name(square))
    return await service.commit(change)
