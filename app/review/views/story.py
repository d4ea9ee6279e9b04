"""The one moment that a review opens with: the position before the move, and not yet the answer."""

from dataclasses import dataclass

from app.matches.model.seats import SeatedMatch
from app.review.moments import mistakes_in, moment_of, moments_of
from app.review.review import MatchReview
from app.rules import Phrase, Seat, phrase, square_name
from app.web.board.cells import Board, Names, Sign, board_of
from app.web.board.words import ending_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    heading: Phrase
    told: tuple[Phrase, ...]
    board: Board
    answer: str
    """The path of the move, with what the coach says of it."""
    exercise: str | None = None
    """The path at which to look for the better move, if it could be seen."""


def turning_point(match: SeatedMatch, review: MatchReview, index: int | None) -> tuple[int, int]:
    """Of that round, or else of the match: the round's index, and how many moves lead up to and include it."""
    moments = moments_of(match.state, review) if index is None else [moment_of(match.state, review, index)]
    moment = next(filter(None, moments), None)
    return (moment.index, moment.ply + 1) if moment else (index or 0, 0)


def story_of(
    match: SeatedMatch, review: MatchReview, index: int, ply: int, names: Names, own: Seat | None
) -> Story | None:
    """There is none of a round that the solver has not been through."""
    round_, answer = match.state.rounds[index], f"/m/{match.id}/replay/{index + 1}/{ply}"
    if index not in review.rounds or round_.outcome is None:
        return None
    if not ply:
        heading = phrase("Round %(round)s", round=index + 1)
        return Story(heading=heading, told=ending_of(round_, names, own), board=board_of(round_, names), answer=answer)
    before, seat, square = round_.rewound(ply - 1), round_.seat_at(ply - 1), round_.moves[ply - 1]
    mistakes = [(each.index, len(each.position.moves) + 1) for each in mistakes_in(match.state, review, seat)]
    number = mistakes.index((index, ply)) + 1 if (index, ply) in mistakes else None
    said = {"round": index + 1, "square": square_name(square)}
    yours = phrase("In round %(round)s, you chose %(square)s.", **said)
    theirs = phrase("In round %(round)s, %(name)s chose %(square)s.", name=names[seat], **said)
    asked = (
        phrase("Can you find a better move?") if number else phrase("There was a better move, but it was hard to see.")
    )
    return Story(
        heading=phrase("The big moment"),
        told=(yours if seat is own else theirs, asked),
        board=board_of(before, names, {Sign.PLAYED: [square]}),
        answer=answer,
        exercise=f"/m/{match.id}/mistakes/{seat}/{number}" if number else None,
    )
