"""The `review` command."""

import io
import re
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from app.cli.review import review
from app.records import MAX_RECORD_BYTES
from app.rules import Illegal, Malformed
from tests.records.samples import CLEAN, FIRST, HEADER, changed


def saved(folder: Path, text: str, encoding: str = "utf-8") -> Path:
    file = folder / "match.watch.txt"
    file.write_text(text, encoding=encoding)
    return file


def test_it_prints_rounds_mistakes_score_and_accuracy(tmp_path: Path) -> None:
    command = typer.Typer()
    command.command()(review)
    result = CliRunner().invoke(command, [str(saved(tmp_path, CLEAN, "utf-16"))])
    assert result.exit_code == 0
    assert "Ana (orange) against Ben (pink), 2026-12-25" in result.output
    assert "Round 1 of 2: Ben wins 21 (capture)" in result.output
    assert "Round 2 of 2: Ana wins 25 (resigned)" in result.output
    assert "Move 1, Ana (losing): a1 let Ben force a win" in result.output
    assert "Move 2, Ben (slower): " in result.output
    assert "Move 6" not in result.output
    assert "Score: Ana 25, Ben 21. Ana wins the match." in result.output
    assert re.search(r"Accuracy: Ana \d+%, Ben \d+%", result.output)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (HEADER + FIRST, "Score: Ana 0, Ben 21. The match is unfinished."),
        (f"{HEADER}Resigned: pink\n{FIRST}", "Ben resigned, so Ana wins the match."),
        (
            "Round 1\nResult: pink resigned\nRound 2\nResult: orange resigned",
            "Orange 25, Pink 25. The match is a draw.",
        ),
        (changed("Ben", "Ana"), "Score: Ana (orange) 25, Ana (pink) 21."),
    ],
)
def test_other_ways_for_a_match_to_stand(
    tmp_path: Path, capsys: pytest.CaptureFixture[str], text: str, says: str
) -> None:
    review(saved(tmp_path, text))
    assert says in capsys.readouterr().out


def test_a_console_that_cannot_show_a_name(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shown = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(shown, encoding="ascii", write_through=True))
    review(saved(tmp_path, changed("Ana", "Ñu 🙂")))
    assert b"?u ? wins the match." in shown.getvalue()


def test_files_that_cannot_be_read(tmp_path: Path) -> None:
    too_big = saved(tmp_path, CLEAN + " " * MAX_RECORD_BYTES)
    for file, says in ((tmp_path / "gone.txt", "no file called"), (tmp_path, "cannot be read"), (too_big, "too big")):
        with pytest.raises(Malformed, match=says) as refused:
            review(file)
        assert "\n" not in str(refused.value)


def test_a_refused_record_prints_nothing(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(Illegal, match="Line 10, round 1: Move 3"):
        review(saved(tmp_path, changed("c3 a2", "c3 a3")))
    assert capsys.readouterr().out == ""
