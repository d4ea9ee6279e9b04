"""The unit's six lessons. Each one's words are in `templates/teaching/unit/lessons`, under its number."""

from dataclasses import dataclass

from app.engine.coach.themes import Theme
from app.engine.puzzles import parse_exercise_id
from app.review.practice import starter_if_orange_acts
from app.rules import Phrase, Round, Square, parse_squares, phrase
from app.training.lessons import LESSONS
from app.training.tutorial import BY_KEY, SCORING
from app.web.board.cells import Board, Names, Sign, board_of, round_at


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassLesson:
    title: Phrase
    aim: Phrase
    example: Round
    """What shows the teacher the idea. The template explains it square by square."""
    ringed: tuple[Square, ...] = ()

    def board(self, names: Names) -> Board:
        return board_of(self.example, names, {Sign.BEST: self.ringed})


def _exercise(theme: Theme, number: int) -> Round:
    """One from a lesson of the path, which the class then meets on the projector."""
    question = parse_exercise_id(list(LESSONS[theme].steps)[number - 1])
    assert question
    return round_at(question[1], starter_if_orange_acts(question[1]))


UNIT = {
    1: ClassLesson(
        title=phrase("The rules"),
        aim=phrase("Everyone can play a round and count its points."),
        example=BY_KEY["colour"].round,
        ringed=parse_squares("d2"),
    ),
    2: ClassLesson(
        title=phrase("Looking two turns ahead"),
        aim=phrase("Before moving, pupils check what their opponent could answer."),
        example=_exercise("reach", 2),
        ringed=parse_squares("d1"),
    ),
    3: ClassLesson(
        title=phrase("Traps"),
        aim=phrase("Pupils find a move that leaves their opponent no safe step."),
        example=_exercise("trap", 1),
        ringed=parse_squares("b2"),
    ),
    4: ClassLesson(
        title=phrase("Placing the pawns"),
        aim=phrase("Pupils choose where to start, and can say why."),
        example=_exercise("second", 2),
        ringed=parse_squares("d2"),
    ),
    5: ClassLesson(
        title=phrase("Laying the tiles"),
        aim=phrase("Pupils design a board, test it and improve it."),
        example=_exercise("swap", 1),
        ringed=parse_squares("e4 a5"),
    ),
    6: ClassLesson(
        title=phrase("A tournament"),
        aim=phrase("Pupils use all that they know, and win and lose kindly."),
        example=SCORING,
    ),
}
