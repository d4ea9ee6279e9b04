"""The tutorial's positions, the goal first. The home page shows the first, and the rules page draws from them all."""

from dataclasses import dataclass

from app.review.practice import starter_if_orange_acts
from app.rules import Phrase, Position, Round, Square, parse_squares, phrase
from app.web.board.cells import Board, Say, Sign, board_of, round_at
from app.web.board.showcase import LAYOUT, pawn_names


@dataclass(frozen=True, slots=True, kw_only=True)
class TutorialStep:
    key: str
    title: Phrase
    task: Phrase
    done: Phrase
    moves: str
    answer: str = ""
    """The square to find. With none, any legal square will do."""
    nudge: Phrase | None = None

    @property
    def round(self) -> Round:
        """The learner is orange, and is to act."""
        position = Position(LAYOUT).after(parse_squares(self.moves))
        return round_at(position, starter_if_orange_acts(position))

    @property
    def answers(self) -> tuple[Square, ...]:
        return parse_squares(self.answer) or Position(LAYOUT).after(parse_squares(self.moves)).legal

    @property
    def solved(self) -> Round:
        return self.round.play(self.answers[0])


TUTORIAL = (
    TutorialStep(
        key="colour",
        title=phrase("Win by colour"),
        task=phrase("You are orange. Pink stands on grey. Land on grey to win."),
        done=phrase("Same colour: you win the round! So always watch what your opponent can reach."),
        moves="b2 a4 c2 b4",
        answer="d2",
        nudge=phrase("Look for the grey tile, the one with a square on it."),
    ),
    TutorialStep(
        key="capture",
        title=phrase("Win by capture"),
        task=phrase("Pink has come too close. Land on pink’s own tile."),
        done=phrase("Captured: you win the round!"),
        moves="a4 a1 a3 a2",
        answer="a2",
        nudge=phrase("Tap the tile that the pink pawn stands on."),
    ),
    TutorialStep(
        key="move",
        title=phrase("Move"),
        task=phrase("Step up, down, left or right to the nearest tile."),
        done=phrase("The tile that you left is gone. The board gets smaller with every move."),
        moves="d2 a2",
    ),
    TutorialStep(
        key="gap",
        title=phrase("Jump a gap"),
        task=phrase("Gaps do not stop you. Jump over the empty square."),
        done=phrase("You jump any number of gaps, but never a tile."),
        moves="a4 c3 a3 d3",
        answer="a5",
        nudge=phrase("That move is allowed, but try the jump: go up, over the gap."),
    ),
    TutorialStep(
        key="place",
        title=phrase("Place your pawn"),
        task=phrase("A round begins with no pawns. Whoever starts may stand on any tile. Tap one."),
        done=phrase("That is your start. Now the other player would place."),
        moves="",
    ),
    TutorialStep(
        key="second",
        title=phrase("Placing second"),
        task=phrase("This time pink started. You need another colour, and you may not touch pink. Tap a ringed tile."),
        done=phrase("Good: another colour, and not touching, not even at a corner."),
        moves="c3",
    ),
    TutorialStep(
        key="blocked",
        title=phrase("Win by blocking"),
        task=phrase("Pink’s row and column are empty. Make any move, and pink is stuck."),
        done=phrase("Pink has nowhere to go: you win the round!"),
        moves="e4 c1 e5 b1 e3 a1 e2 d1 d2 e1",
    ),
)
BY_KEY = {step.key: step for step in TUTORIAL}
SCORING = BY_KEY["blocked"].solved
"""The last step asks what this win scores."""


def board_for(round_: Round, say: Say, *, ringed: bool = False) -> Board:
    legal = round_.position.legal if ringed and round_.position else ()
    return board_of(round_, pawn_names(say), {Sign.LEGAL: legal})
