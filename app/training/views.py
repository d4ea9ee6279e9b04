"""An exercise as it stands: what is asked, or how a try came out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.engine.analysis import moves_to_win, turns_to_end
from app.engine.coach.tries import Try, TryResult
from app.engine.puzzles import Goal, Puzzle
from app.engine.review import IN_SIGHT
from app.review.practice import starter_if_orange_acts
from app.rules import Phrase, Seat, Square, counted, phrase, square_name
from app.web.board import words
from app.web.board.arrows import arrows_of
from app.web.board.cells import Board, Names, Sign, board_of, round_at


@dataclass(frozen=True, slots=True, kw_only=True)
class ExerciseView:
    exercise: Puzzle
    tried: Try
    played: Sequence[Square]
    picked: Square | None
    board: Board
    heading: Phrase
    told: Sequence[Phrase]


def exercise_view(
    exercise: Puzzle,
    tried: Try,
    played: Sequence[Square],
    names: Names,
    *,
    hinted: bool = False,
    picked: Square | None = None,
    mistake: Square | None = None,
) -> ExerciseView:
    """The player is orange."""
    swaps, is_open = exercise.goal is Goal.SWAP, tried.result is TryResult.OPEN
    shown = round_at(tried.position, Seat.PINK if swaps else starter_if_orange_acts(exercise.position))
    signs: dict[Sign, Sequence[Square]] = {Sign.BEST: (exercise if swaps else tried).answers[:1] if hinted else ()}
    if swaps:
        signs |= {Sign.START: tried.answers, Sign.SWAPPED: played, Sign.PICKED: () if picked is None else (picked,)}
    elif is_open:
        signs |= {Sign.LEGAL: tried.position.legal, Sign.PLAYED: () if played or mistake is None else (mistake,)}
    heading, *told = _of_a_swap(tried, hinted) if swaps else _of_moves(exercise, tried, played)
    if shown.outcome:
        told = [words.ending_of(shown, names, Seat.ORANGE)[0]]
    if hinted and not swaps:
        told = [phrase("Hint: try %(square)s, the tile with the tick.", square=square_name(tried.answers[0]))]
    arrows = arrows_of(shown, tried.line) if len(tried.line) < IN_SIGHT else ()
    board = replace(board_of(shown, names, signs), arrows=arrows)
    return ExerciseView(
        exercise=exercise, tried=tried, played=played, picked=picked, board=board, heading=heading, told=told
    )


def _of_moves(exercise: Puzzle, tried: Try, played: Sequence[Square]) -> list[Phrase]:
    position, square = tried.position, square_name(played[-1]) if played else ""
    if tried.result is TryResult.OPEN:
        return _task(exercise.goal, tried, bool(played))
    if tried.result is TryResult.SLOWER:
        return [phrase("Nearly"), phrase("%(square)s can still win, but later. Find the quickest way.", square=square)]
    if tried.result is TryResult.SOLVED:
        wins, holds = phrase("It even wins, if you play your best."), phrase("Pink has no quick win from there.")
        better = [
            phrase("%(better)s was better still: it can win.", better=square_name(each)) for each in tried.answers[:1]
        ]
        return [phrase("Yes, that is it!"), wins if tried.value > 0 else holds, *better]
    if len(tried.line) == 1:
        why = phrase("Pink answers %(square)s and wins at once.", square=square_name(tried.line[0]))
    elif turns_to_end(position, tried.value) < IN_SIGHT:
        why = counted(
            "Pink can force a win in %(num)s move. Follow the arrows.",
            "Pink can force a win in %(num)s moves. Follow the arrows.",
            moves_to_win(position, tried.value),
        )
    else:
        why = phrase("That lets the win slip away.")
    return [phrase("Not %(square)s", square=square), why]


def _task(goal: Goal, tried: Try, begun: bool) -> list[Phrase]:
    position = tried.position
    if goal is Goal.SAFE:
        heading = phrase("Find a safe start") if position.placing else phrase("Find a safe step")
        return [heading, phrase("You are orange. Do not let pink force a quick win.")]
    moves = moves_to_win(position, tried.value)
    if position.placing:
        told = counted(
            "You are orange. Place your pawn, and then win in %(num)s move.",
            "You are orange. Place your pawn, and then win in %(num)s moves.",
            moves,
        )
    else:
        told = counted("You are orange. Win in %(num)s move.", "You are orange. Win in %(num)s moves.", moves)
    return [phrase("Good. Keep going!") if begun else phrase("Find the win"), told]


def _of_a_swap(tried: Try, hinted: bool) -> list[Phrase]:
    starts = ", ".join(map(square_name, tried.answers))
    if tried.result is TryResult.SOLVED:
        return [phrase("Yes, that is it!"), phrase("Now the starter loses from every square, if you play your best.")]
    if tried.result is TryResult.WRONG:
        return [phrase("Not that swap"), phrase("The starter still wins from %(square)s.", square=starts)]
    task = phrase("Swap two tiles so that the starter loses. As it is, they win from %(square)s.", square=starts)
    return [phrase("Mend the board"), phrase("Hint: one tile to swap has a tick.") if hinted else task]
