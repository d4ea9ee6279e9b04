"""The large board and its few words, for each step of whatever is being taught."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.core.refusals import NotFound
from app.engine.engine import Engine
from app.engine.puzzles import Goal, Puzzle
from app.matches.model.seats import SeatedMatch
from app.matches.views.names import names_in
from app.matches.watching import Watching
from app.review.practice import starter_if_orange_acts
from app.review.views.themes import TOPICS
from app.rules import Phrase, Position, Round, Seat, Square, counted, phrase, square_name
from app.teaching.projector.showing import Kind, Showing, exercise
from app.training.lessons import LESSONS
from app.training.tutorial import BY_KEY, SCORING, board_for
from app.web.board.arrows import arrows_of
from app.web.board.cells import Board, Say, Sign, board_of, round_at
from app.web.board.showcase import pawn_names, showcase
from app.web.board.words import ending_of, last_move

_NEXT, _ANSWER = phrase("Next"), phrase("Show the answer")
_RULES = {
    "place": phrase("A round begins with no pawns. Whoever starts may stand on any tile."),
    "second": phrase("This time pink started. Orange needs another colour, and may not touch pink. Where can it go?"),
    **{key: BY_KEY[key].task for key in ("move", "gap", "colour", "capture", "blocked")},
}
"""The tutorial's steps, in the order in which they come up in a round."""
_PLACED = phrase("Orange has chosen a start. Now pink would place.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Slide:
    board: Board
    title: Phrase
    lines: Sequence[Phrase]
    onward: Phrase | None = _NEXT
    """What the next step is called, if there is one."""
    back: bool = True
    steps: int | None = None
    votes: Mapping[Square, int] = field(default_factory=dict)


class Slides:
    def __init__(self, engine: Engine, watching: Watching) -> None:
        self._engine, self._watching = engine, watching

    async def of(self, showing: Showing, say: Say) -> Slide | None:
        """There is none for what has no large board, or for a match that has gone."""
        match showing.kind:
            case Kind.RULES:
                return _one_of(_rules(say), showing.step)
            case Kind.LESSON:
                return await self._lesson(showing, say)
            case Kind.PUZZLE:
                return await self._puzzle(showing, say)
            case Kind.COMPUTER:
                return _against_the_computer(showing, say)
            case Kind.MATCH:
                try:
                    return _of_a_match(await self._watching.read(showing.topic), showing.step, say)
                except NotFound:
                    return None
        return None

    async def _lesson(self, showing: Showing, say: Say) -> Slide:
        steps, topic = list(LESSONS[showing.theme].steps.items()), TOPICS[showing.theme]
        exercise_id, advice = steps[showing.step // 2]
        puzzle = await self._posed(*exercise(exercise_id))
        slide = await self._answer(puzzle, say) if showing.step % 2 else _question(puzzle, say)
        lines = [*slide.lines, topic.blurb if showing.step % 2 else advice]
        return _numbered(replace(slide, title=topic.name, lines=lines), showing.step, 2 * len(steps))

    async def _puzzle(self, showing: Showing, say: Say) -> Slide:
        puzzle, tally = await self._posed(*showing.question), showing.tally
        if showing.voting:
            return replace(_question(puzzle, say), back=False, votes=tally)
        slide, right = await self._answer(puzzle, say), sum(tally[square] for square in puzzle.answers)
        praise = [counted("%(num)s vote found it.", "%(num)s votes found it.", right)] if right else []
        return replace(slide, lines=[*slide.lines, *praise], onward=phrase("Another puzzle"), votes=tally)

    async def _posed(self, goal: Goal, position: Position) -> Puzzle:
        puzzle = await self._engine.coach.pose(goal, position)
        assert puzzle
        return puzzle

    async def _answer(self, puzzle: Puzzle, say: Say) -> Slide:
        round_, squares = _round_of(puzzle.position), ", ".join(map(square_name, puzzle.answers))
        board = board_of(round_, pawn_names(say), {Sign.BEST: puzzle.answers})
        if puzzle.goal is Goal.SWAP:
            lines = [phrase("Swap the tiles with a tick: %(squares)s.", squares=squares)]
        elif puzzle.goal is Goal.SAFE:
            lines = [phrase("Safe: %(squares)s. Anywhere else, pink can force a win.", squares=squares)]
            if risky := puzzle.position.risky:
                board = board_of(round_, pawn_names(say), {Sign.BEST: puzzle.answers, Sign.RISKY: risky})
        else:
            lines = [phrase("Orange wins by going to %(squares)s.", squares=squares)]
            rest = await self._engine.line(puzzle.position.play(puzzle.solution)) if puzzle.turns > 1 else ()
            board.arrows = arrows_of(round_, (puzzle.solution, *rest))
        return Slide(board=board, title=phrase("The answer"), lines=lines)


def _round_of(position: Position) -> Round:
    return round_at(position, starter_if_orange_acts(position))


def _numbered(slide: Slide, step: int, steps: int) -> Slide:
    return replace(slide, steps=steps, back=step > 0, onward=slide.onward if step + 1 < steps else None)


def _one_of(slides: Sequence[Slide], step: int) -> Slide:
    return _numbered(slides[step], step, len(slides))


def _rules(say: Say) -> list[Slide]:
    aim = phrase("Two players, two pawns, 25 tiles. Land on the colour that the other pawn stands on, and you win.")
    slides = [Slide(board=showcase(say, ringed=False), title=phrase("How to play"), lines=[aim])]
    for key, task in _RULES.items():
        step = BY_KEY[key]
        done = _PLACED if key == "place" else step.done
        slides.append(Slide(board=board_for(step.round, say, ringed=True), title=step.title, lines=[task]))
        slides.append(Slide(board=board_for(step.solved, say), title=step.title, lines=[done]))
    scoring = [phrase("The winner scores a point for each tile that is left."), ending_of(SCORING, pawn_names(say))[1]]
    return [*slides, Slide(board=board_for(SCORING, say), title=phrase("Count the points"), lines=scoring)]


def _question(puzzle: Puzzle, say: Say) -> Slide:
    if puzzle.goal is Goal.SWAP:
        task = phrase("Swap two tiles so that the starter loses. Which tile would you move?")
    elif puzzle.goal is Goal.SAFE:
        task = phrase("You are orange. Do not let pink force a quick win.")
    elif puzzle.position.placing:
        task = phrase("You are orange. Where do you start, to win soonest?")
    else:
        task = counted("You are orange. Win in %(num)s move.", "You are orange. Win in %(num)s moves.", puzzle.depth)
    board = board_for(_round_of(puzzle.position), say, ringed=True)
    return Slide(board=board, title=phrase("Class puzzle"), lines=[task], onward=_ANSWER)


def _against_the_computer(showing: Showing, say: Say) -> Slide:
    round_ = round_at(showing.question[1])
    names = {Seat.ORANGE: say(phrase("The class")), Seat.PINK: say(phrase("The computer"))}
    board = board_of(round_, names, {Sign.LEGAL: showing.question[1].legal})
    played = len(round_.moves)
    plies = range(max(1, played - 1 + played % 2), played + 1)
    lines = [line for ply in plies if (line := last_move(round_.rewound(ply), names))]
    slide = Slide(board=board, title=phrase("The class against the computer"), lines=lines, back=False)
    if round_.outcome:
        return replace(slide, lines=ending_of(round_, names), onward=phrase("Play again"))
    lines.append(phrase("You are orange. Vote for a square."))
    return replace(slide, onward=phrase("Play the square with most votes"), votes=showing.tally)


def _of_a_match(match: SeatedMatch, step: int, say: Say) -> Slide | None:
    names = names_in(match, say)
    laid = [(number, each) for number, each in enumerate(match.state.rounds, 1) if each.position]
    moments = [(number, each, ply) for number, each in laid for ply in range(len(each.moves) + 1)]
    if not moments:
        return None
    step = min(step, len(moments) - 1)  # a move may have been taken back
    number, whole, ply = moments[step]
    round_ = whole if ply == len(whole.moves) else whole.rewound(ply)
    lines = [phrase("Round %(round)s", round=number), last_move(round_, names), *ending_of(round_, names)]
    title = phrase("%(orange)s and %(pink)s", orange=names[Seat.ORANGE], pink=names[Seat.PINK])
    slide = Slide(board=board_of(round_, names), title=title, lines=[line for line in lines if line])
    return _numbered(slide, step, len(moments))
