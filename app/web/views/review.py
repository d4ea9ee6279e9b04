"""One position of a past round, with the solver's verdict on it where there is one."""

from dataclasses import dataclass

from app.engine import Mark, MoveReview, RoundReview, explain
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Ply
from app.rules import Colour, Phrase, Position, Round, Seat, Square, phrase, square_name
from app.study.review import MatchReview
from app.web.views import words
from app.web.views.board import Board, Names, Say, Sign, board_of
from app.web.views.charts import LineChart, line_chart
from app.web.views.names import names_in

_MOST_POINTS = 24


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """A move in the list. Its position is the one after `number` moves."""

    number: int
    seat: Seat
    square: Square
    colour: Colour
    review: MoveReview | None
    decisive: bool
    hinted: bool
    given: bool
    """Whether a practice began with it, so that neither player chose it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Retry:
    position: Position
    seat: Seat
    """The side to take: the viewer's own, or for anyone else the side that has just moved."""
    waits: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewView:
    match: SeatedMatch
    names: Names
    rounds: tuple[Round, ...]
    """Those that have begun."""
    number: int
    ply: int
    whole: Round
    shown: Round
    board: Board
    steps: list[Step]
    step: Step | None
    sentence: Phrase | None
    previous: tuple[int, int] | None
    """The round's number and the ply of the position before, which may be in another round."""
    following: tuple[int, int] | None
    graph: LineChart | None
    """Orange's value through the round."""
    value: int
    """Orange's value here."""
    retry: Retry | None


def view_of(
    match: SeatedMatch, index: int, ply: int, review: MatchReview | None, viewer: str | None, say: Say
) -> ReviewView:
    rounds, names = match.state.rounds, names_in(match, say)
    whole, verdict = rounds[index], review.rounds.get(index) if review else None
    shown = whole if ply == len(whole.moves) else whole.rewound(ply)
    steps = _steps(match, index, verdict)
    step = steps[ply - 1] if ply else None
    move = step.review if step else None

    sentence = words.last_move(shown, names)
    if step and step.given:
        sentence = phrase(
            "%(square)s had already been played when this practice began.", square=square_name(step.square)
        )
    elif step and move and whole.position:
        sentence = explain(whole.position, move, names[step.seat.other])
    graph, value, retry = None, 0, None
    if verdict and whole.position:
        sign = 1 if whole.starter is Seat.ORANGE else -1
        graph = line_chart([sign * value for value in verdict.values], -_MOST_POINTS, _MOST_POINTS, 320, 96)
        value = sign * verdict.values[ply]
        own = None if match.terms.on_one_device else match.seat_of(viewer)
        retry = _retry(whole, whole.position, step, own or (step.seat if step else whole.starter))

    before = (index, len(rounds[index - 1].moves)) if index else None
    begun = tuple(each for each in rounds if each.position or each.outcome)
    after = (index + 2, 0) if index + 1 < len(begun) else None
    return ReviewView(
        match=match,
        names=names,
        rounds=begun,
        number=index + 1,
        ply=ply,
        whole=whole,
        shown=shown,
        board=board_of(shown, names, {Sign.BEST: move.better if move else ()}),
        steps=steps,
        step=step,
        sentence=sentence,
        previous=(index + 1, ply - 1) if ply else before,
        following=(index + 1, ply + 1) if ply < len(whole.moves) else after,
        graph=graph,
        value=value,
        retry=retry,
    )


def _retry(whole: Round, line: Position, step: Step | None, seat: Seat) -> Retry:
    """From before that side's mistake, or its last move of a round that has ended. Otherwise from here."""
    ply = step.number if step else 0
    if step and line.rewound(ply).ending:
        ply -= 1 if step.seat is seat else 2
    elif step and step.seat is seat and step.review and step.review.mark is not Mark.BEST:
        ply -= 1
    return Retry(position=line.rewound(ply), seat=seat, waits=whole.seat_at(ply) is not seat)


def _steps(match: SeatedMatch, index: int, verdict: RoundReview | None) -> list[Step]:
    round_, given = match.state.rounds[index], match.state.given
    return [
        Step(
            number=ply + 1,
            seat=round_.seat_at(ply),
            square=square,
            colour=round_.position.layout[square],
            review=verdict.moves[ply] if verdict and ply >= given else None,
            decisive=verdict is not None and verdict.decisive == ply >= given,
            given=ply < given,
            hinted=Ply(index, ply) in match.state.hinted,
        )
        for ply, square in enumerate(round_.moves)
        if round_.position
    ]
