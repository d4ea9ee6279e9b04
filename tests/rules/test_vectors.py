import json
from pathlib import Path

import pytest

from app.rules import Layout, Position, Round, Seat, parse_square, square_name

VECTORS = Path(__file__).parents[1] / "vectors"


def cases(name):
    return json.loads((VECTORS / name).read_text())["cases"]


@pytest.mark.parametrize("case", cases("rounds.json"))
def test_whole_rounds(case):
    round_ = Round(Seat.ORANGE).lay(Layout.parse(case["layout"]))
    for move, legal in zip(case["moves"], [*case["legal"], ""], strict=True):
        assert round_.outcome is None
        round_ = round_.play(parse_square(move))
        assert sorted(map(square_name, round_.position.legal)) == legal.split()
    assert round_.outcome.winner is getattr(round_, case["winner"])
    assert (round_.outcome.ending, round_.outcome.points) == (case["ending"], case["points"])


@pytest.mark.parametrize("case", cases("perft.json"))
def test_perft(case):
    level = [Position(Layout.parse(case["layout"]))]
    for count in case["counts"]:
        level = [position.play(square) for position in level for square in position.legal]
        assert len(level) == count
