"""One position of a past round, with the coach's word on it where there is one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.engine import Mark, MoveReview
from app.engine.analysis import moves_to_win
from app.engine.boards import Laying
from app.engine.coach.patterns import Lines
from app.engine.review import SolvedRound, Verdict
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Ply
from app.matches.views.names import names_in
from app.review.moments import Moment, mistakes_in, moment_of, moments_of
from app.review.review import MatchReview
from app.review.views import coaching
from app.review.views.charts import LineChart, line_chart
from app.rules import Colour, Phrase, Position, Round, Seat, Square, counted, phrase, square_name
from app.web.board import words
from app.web.board.arrows import arrows_of
from app.web.board.cells import Board, Names, Say, Sign, board_of, round_at

_MOST_POINTS = 24


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedMove:
    """A move in the list. Its position is the one after `number` moves."""

    number: int
    seat: Seat
    square: Square
    colour: Colour
    review: MoveReview | None
    verdict: Verdict | None
    tag: Phrase | None
    moment: bool
    decisive: bool
    """Whether that moment changed who wins."""
    hinted: bool
    given: bool
    """Whether a practice began with it, so that neither player chose it."""

    @property
    def has_lines(self) -> bool:
        return self.review is not None and (self.moment or self.verdict is not Verdict.FINE)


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
    own: Seat | None
    rounds: tuple[Round, ...]
    """Those that have begun."""
    number: int
    ply: int
    whole: Round
    shown: Round
    board: Board
    steps: list[ListedMove]
    step: ListedMove | None
    sentence: Phrase | None
    previous: tuple[int, int] | None
    """The round's number and the ply of the position before, which may be in another round."""
    following: tuple[int, int] | None
    graph: LineChart | None
    """Orange's value through the round."""
    value: int
    """Orange's value here."""
    retry: Retry | None
    moments: list[Moment]
    mistakes: dict[Seat, int]
    """How many there are to go through, for the viewer's seat, or for each if they have none."""
    lines: Lines | None = None

    @property
    def at_a_moment(self) -> bool:
        return any((each.index + 1, each.ply + 1) == (self.number, self.ply) for each in self.moments)


def view_of(
    match: SeatedMatch, index: int, ply: int, review: MatchReview | None, viewer: str | None, say: Say
) -> ReviewView:
    state, rounds, names = match.state, match.state.rounds, names_in(match, say)
    whole, solved = rounds[index], review.rounds.get(index) if review else None
    shown = whole if ply == len(whole.moves) else whole.rewound(ply)
    steps = _steps(match, index, solved, moment_of(state, review, index) if review else None)
    step, own = steps[ply - 1] if ply else None, None if match.terms.on_one_device else match.seat_of(viewer)
    graph, value, retry, best = None, 0, None, step.review.better if step and step.review else ()
    sentence = words.last_move(shown, names)
    if solved and whole.position:
        sign, values = 1 if whole.starter is Seat.ORANGE else -1, solved.review.values
        graph = line_chart([sign * value for value in values], -_MOST_POINTS, _MOST_POINTS, 320, 96)
        value = sign * values[ply]
        retry = _retry(whole, whole.position, step, own or (step.seat if step else whole.starter))
        if step is None:
            best = tuple(square for square, worth in solved.analyses[0].squares.items() if worth > 0)
            sentence = coaching.worth_of_board(values[0], best, names[whole.starter], names[whole.setter])
        elif step.verdict:
            sentence = coaching.comment_on(solved, ply - 1, step.verdict, names[step.seat.other])
    if step and step.given:
        sentence = phrase(
            "%(square)s had already been played when this practice began.", square=square_name(step.square)
        )

    before = (index, len(rounds[index - 1].moves)) if index else None
    begun = tuple(each for each in rounds if each.position or each.outcome)
    after = (index + 2, 0) if index + 1 < len(begun) else None
    theirs = [own] if own else [seat for seat in Seat if seat is not match.terms.computer_seat]
    return ReviewView(
        match=match,
        names=names,
        own=own,
        rounds=begun,
        number=index + 1,
        ply=ply,
        whole=whole,
        shown=shown,
        board=board_of(shown, names, {Sign.BEST: best}),
        steps=steps,
        step=step,
        sentence=sentence,
        previous=(index + 1, ply - 1) if ply else before,
        following=(index + 1, ply + 1) if ply < len(whole.moves) else after,
        graph=graph,
        value=value,
        retry=retry,
        moments=moments_of(state, review) if review else [],
        mistakes={seat: count for seat in theirs if review and (count := len(mistakes_in(state, review, seat)))},
    )


def with_lines(view: ReviewView, lines: Lines) -> ReviewView:
    """What follows the move is drawn at once, if it is the point of what the coach says."""
    step = view.step
    punished = step and step.review and step.review.after < 0 and step.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)
    arrows = arrows_of(view.shown, lines.following) if punished else ()
    return replace(view, lines=lines, board=replace(view.board, arrows=arrows))


def _retry(whole: Round, line: Position, step: ListedMove | None, seat: Seat) -> Retry:
    """From before that side's mistake, or its last move of a round that has ended. Otherwise from here."""
    ply = step.number if step else 0
    if step and line.rewound(ply).ending:
        ply -= 1 if step.seat is seat else 2
    elif step and step.seat is seat and step.review and step.review.mark is not Mark.BEST:
        ply -= 1
    return Retry(position=line.rewound(ply), seat=seat, waits=whole.seat_at(ply) is not seat)


def _steps(match: SeatedMatch, index: int, solved: SolvedRound | None, moment: Moment | None) -> list[ListedMove]:
    state, round_, steps = match.state, match.state.rounds[index], []
    for ply, square in enumerate(round_.moves):
        assert round_.position
        reviewed = solved if ply >= state.given else None
        verdict = coaching.verdict_of(reviewed, ply, state.was_aided(Ply(index, ply))) if reviewed else None
        steps.append(
            ListedMove(
                number=ply + 1,
                seat=round_.seat_at(ply),
                square=square,
                colour=round_.position.layout[square],
                review=reviewed.review.moves[ply] if reviewed else None,
                verdict=verdict,
                tag=coaching.tag_of(reviewed, ply, verdict) if reviewed and verdict else None,
                moment=(is_moment := moment is not None and moment.ply == ply),
                decisive=is_moment and solved is not None and solved.review.moves[ply].mark is Mark.LOSING,
                given=ply < state.given,
                hinted=Ply(index, ply) in state.hinted,
            )
        )
    return steps


@dataclass(frozen=True, slots=True, kw_only=True)
class Aside:
    """Shown in place of the match: a line that was not played, or the board after its best swap."""

    board: Board
    told: Sequence[Phrase]
    start: Round
    line: Sequence[Square] = ()
    step: int = 0


def along_line(start: Round, line: Sequence[Square], step: int, names: Names) -> Aside:
    """`step` of its moves are on the board, and the next few are arrows."""
    assert start.position
    step = max(0, min(step, len(line)))
    shown, end = (round_at(start.position.after(moves), start.starter) for moves in (line[:step], line))
    told = words.ending_of(shown, names) or tuple(filter(None, [words.last_move(shown, names)]))
    if step == 0 and end.outcome:
        said = counted(
            "If both play their best, %(name)s wins in %(num)s move. Step forward to see how.",
            "If both play their best, %(name)s wins in %(num)s moves. Step forward to see how.",
            moves_to_win(start.position, end.outcome.points),
            name=names[end.outcome.winner],
        )
        told = (said,)
    board = replace(board_of(shown, names), arrows=arrows_of(shown, line[step:], step + 1))
    return Aside(board=board, told=told, start=start, line=line, step=step)


def after_best_swap(round_: Round, laying: Laying, names: Names) -> Aside:
    assert round_.layout
    start = round_at(Position(round_.layout.swapped(*laying.swap) if laying.swap else round_.layout), round_.starter)
    told = coaching.best_swap(laying.value_after, laying.swap, names[round_.starter], names[round_.setter])
    return Aside(board=board_of(start, names, {Sign.SWAPPED: laying.swap or ()}), told=[told], start=start)
