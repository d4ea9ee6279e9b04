import json

import pytest
import typer
from typer.testing import CliRunner

from app.cli.solve import solve
from app.rules import Refusal

LAYOUT = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"


def run(*arguments):
    command = typer.Typer()
    command.command()(solve)
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_prints_the_board_and_the_values():
    assert run(LAYOUT, "a1", "c3", "a2").splitlines() == [
        "5  O  P  K  S  B",
        "4  W  R  Y  T  G",
        "3  O  P [K] S  B",
        "2 (W) R  Y  O  P",
        "1  .  P  K  S  B",
        "   a  b  c  d  e",
        "(starter) [setter]",
        "",
        "The setter is to move, and wins 21.",
        "  b3  wins 21",
        "  c2  wins 21",
        "  c4  wins 19",
        "  d3  wins 19",
    ]


def test_an_empty_board_lists_every_square():
    output = run(LAYOUT)
    assert "The starter is to place, and wins 6.\n" in output
    assert "  c4  wins 6\n" in output
    assert "  c1  loses 15\n" in output
    assert len(json.loads(run(LAYOUT, "--json"))["moves"]) == 25


def test_json_takes_moves_with_commas_too():
    assert json.loads(run(LAYOUT, "a1,c3", "A2", "--json")) == {
        "value": 21,
        "moves": {"b3": 21, "c2": 21, "c4": 19, "d3": 19},
    }


def test_a_finished_round():
    moves = ["a1", "c3", "a2", "c2", "b2", "b2"]
    output = run(LAYOUT, *moves)
    assert "2  . [R] .  O  P" in output
    assert output.endswith("The round is over: the setter wins 21 (capture).\n")
    assert json.loads(run(LAYOUT, *moves, "--json")) == {"value": None, "moves": {}}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["OPKSB"], "25 tiles"),
        ([LAYOUT.replace("G", "O")], "tile count"),
        ([LAYOUT, "z9"], "not a square"),
        ([LAYOUT, "a1", "b2"], r"Move 2 \(b2\)"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        run(*arguments)
