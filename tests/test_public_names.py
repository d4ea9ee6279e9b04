"""What release 1.0.0 let programs import. Names may be added here, and never removed."""

from importlib import import_module
from pathlib import Path

import pytest

PUBLIC = {
    "app.rules": """MAX_ROUNDS SQUARES Colour Ending Illegal Layout Malformed Match Outcome Phase Phrase Position
        Refusal Round Seat Setup Square counted parse_square parse_squares phrase square_name""",
    "app.engine": """LEVELS Analysis Busy Engine Grade Level Mark MoveReview Puzzle RoundReview accuracy explain
        parse_puzzle_id review_round""",
    "app.records": "MAX_RECORD_BYTES Record decode read_record write_record",
    "app.engine.solver": "analyse line",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_imports_and_is_documented(name):
    module, names = import_module(name), PUBLIC[name].split()
    assert [each for each in names if not hasattr(module, each)] == []
    assert sorted(getattr(module, "__all__", names)) == sorted(names)
    doc = (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8")
    [row] = [line for line in doc.splitlines() if line.startswith(f"| `{name}` |")]
    assert [each for each in names if f"`{each}`" not in row] == []
