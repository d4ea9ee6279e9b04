"""The solver and what is built on it: computer levels, review and puzzles. Importing this loads no numba."""

from app.engine.analysis import Analysis
from app.engine.engine import Engine
from app.engine.explanations import explain
from app.engine.levels import LEVELS, Level
from app.engine.puzzle_ids import parse_puzzle_id
from app.engine.puzzles import Grade, Puzzle
from app.engine.review import Mark, MoveReview, RoundReview, accuracy, review_round
from app.engine.worker import Busy

__all__ = [
    "LEVELS",
    "Analysis",
    "Busy",
    "Engine",
    "Grade",
    "Level",
    "Mark",
    "MoveReview",
    "Puzzle",
    "RoundReview",
    "accuracy",
    "explain",
    "parse_puzzle_id",
    "review_round",
]
