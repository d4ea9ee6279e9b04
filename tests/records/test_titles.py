"""A title of the form "X vs Y" supplies the names that a record lacks. Any other title is free text."""

from dataclasses import replace

import pytest

from app.records import read_record
from app.rules import Refusal, Seat
from tests.records.samples import CLEAN, FIRST, FORFEIT, HEADER, MOVES, RESULT, changed, without

NAMELESS = without("Orange", "Pink")


def assert_names(title: str, orange: str | None, pink: str | None) -> None:
    """Above the first line, below it and in its place, the title gives these names and changes nothing else."""
    rest = without("Watch", text=NAMELESS)
    for text in (f"{title}\n{NAMELESS}", f"Watch record 1\n{title}\n{rest}", f"{title}\n{rest}"):
        assert read_record(text) == replace(read_record(CLEAN), orange=orange, pink=pink)


@pytest.mark.parametrize(
    "title",
    [
        *(f"Ana {versus} Ben" for versus in ("vs", "vs.", "VS", "v", "v.", "versus", "contra", "against", "- vs -")),
        *("# Ana vs Ben", "**Ana vs Ben**", "> Ana vs Ben!", "🏆 Ana vs Ben 🏆", "\ufeffAna\tvs\xa0Ben", "Ana vs.Ben"),
        *("Title: Ana vs Ben", "Partida: Ana contra Ben", "Ana vs Ben, 25 December 2026", "Ana vs Ben (25/12/2026)"),
        "2026-12-25 - Ana vs Ben",
    ],
)
def test_forms_of_the_title(title: str) -> None:
    assert_names(title, "Ana", "Ben")


@pytest.mark.parametrize(
    ("orange", "pink"),
    [
        *(
            ("Ben", "Ana"),
            ("ana", "ben"),
            ("Ana", "Ana"),
            ("Rosa", "Ben"),
            ("Toby", "Brook"),
            ("Victoria", "Jose\u0301"),
        ),
        *(("María de la O", "Íñigo O’Shea"), ("Ana V. Gil", "Jean-Luc"), ("שרה", "李明")),
    ],
)
def test_names_stay_as_typed(orange: str, pink: str) -> None:
    assert_names(f"{orange} vs {pink}", orange, pink)


@pytest.mark.parametrize(
    "title",
    [
        *("Orange vs Pink", "Rosa contra Naranja", "Ana vs Ben vs Eva", "Ana vs Ben at home", "Ana vs Ben 2026"),
        *("Final Ana vs Ben", "Partida de Ana contra Ben", "Ana vs Ben: the decider", "Ana and Eva vs Ben", "Ana vs"),
        *("ana vs ben yesterday", "Henry V Cup", "Note: Ana vs Ben", "Ana vs Ben\nEva vs Leo", f"Ana vs {'Ben' * 11}"),
    ],
)
def test_any_other_title_is_free_text(title: str) -> None:
    assert_names(title, None, None)


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("Orange: Eva\nPink: Leo", ("Eva", "Leo")),
        ("Orange: Ben\nPink: Ana", ("Ben", "Ana")),
        ("Orange: Ana", ("Ana", "Ben")),
        ("Orange: Ben", ("Ben", "Ana")),
        ("Pink: ANA RUIZ", ("Ben", "ANA RUIZ")),
        ("Orange: Benjamín\nPink:", ("Benjamín", "Ana")),
        ("Orange: Eva", ("Eva", "Ben")),
    ],
)
def test_given_names_come_first(given: str, names: tuple[str, str]) -> None:
    record = read_record(f"Ana vs Ben\n{given}\n{FIRST}")
    assert (record.orange, record.pink) == names


def test_the_rounds_may_use_the_names() -> None:
    text = changed(FORFEIT, "Ben abandonó, 25 puntos", changed("Starter: orange", "Sale Ana", NAMELESS))
    assert read_record(f"Ana vs Ben\n{text}") == read_record(CLEAN)


def test_the_names_make_no_remark_a_refusal() -> None:
    assert read_record("Ana vs Ben\n" + changed(MOVES, f"{MOVES}\nWell played, Ben", NAMELESS)) == read_record(CLEAN)
    assert read_record(f"Ana vs Ben\n{NAMELESS}Photo: Ben") == read_record(NAMELESS)


def test_names_that_the_moves_contradict() -> None:
    with pytest.raises(Refusal, match="Line 10, round 1: The result disagrees with the moves"):
        read_record("Ben vs Ana\n" + changed(RESULT, "Ben wins 21", NAMELESS))


def test_a_name_from_the_title_that_could_be_the_other_pawn() -> None:
    with pytest.raises(Refusal, match="could mean either player"):
        read_record("Rosa vs Ben\n" + changed(FORFEIT, "Rosa abandonó", NAMELESS))


@pytest.mark.parametrize("title", ["Ben abandonó", "Ben gave up", "Ana se rinde", "Ben resigned round 2"])
def test_a_title_does_not_resign_a_match_that_was_played_out(title: str) -> None:
    assert read_record(f"{title}\n{CLEAN}") == read_record(CLEAN)


def test_a_title_may_say_why_a_match_stops_short() -> None:
    assert read_record(f"Ben gave up\n{HEADER}{FIRST}").match.resigned is Seat.PINK
