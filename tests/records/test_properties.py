"""Seeded properties: every match survives its text, and any input yields a match or a clear refusal."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.records import MAX_RECORD_BYTES, Record, read_record, write_record
from app.rules import MAX_ROUNDS, Ending, Illegal, Malformed, Match, Refusal, Seat, Setup
from app.rules.names import MAX_NAME, clean_name
from tests.records.samples import CLEAN, MOVES, SPANISH, changed

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
DOCS = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
AWKWARD_NAMES = [
    *("Round 2", "Pink: x", "Ana, Pink: Ben", "x Orange= y", "# x", '<b>Ñu</b> "🙂"', '"Ana"', "**Ana**", "> Ana"),
    *("Ａｎａ", "שרה", "pink", "orange", "Rosa", "21", "wins", "resigned", "pink wins", "a1 c3", "-", ": x", "?", "🙂"),
    *("Watch record 2", "Moves: a1", "\u0301x", "\ufeffAna\u200b", "Jose\u0301", "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"),
]
WORDS = [
    *re.findall(r"\w+|\W", CLEAN + SPANISH),
    "Resigned: ",
    "Total: ",
    "Winner: ",
    "\n--\n",
    "\nRound 3\n",
    "²",
    "٣",
]


def accepted(typed: str) -> str | None:
    with suppress(Refusal):
        return clean_name(typed)
    return None


names = st.one_of(
    st.sampled_from(AWKWARD_NAMES),
    st.text(max_size=MAX_NAME),
    st.lists(st.sampled_from(WORDS), max_size=6).map("".join),
).map(accepted)


@st.composite
def matches(draw: st.DrawFn) -> Match:
    """A match stopped at any point, with rounds given up at any point."""
    chance = Random(draw(st.integers(0, 2**32)))
    match = Match.start(chance.choice([1, 2, 3, 4, MAX_ROUNDS]), starter=chance.choice(list(Seat)))
    while not match.over:
        position, seat = match.current.position, chance.choice(list(Seat))
        luck = chance.random() / (1 if position and position.moves else 3)
        if luck < 0.01:
            break
        if luck < 0.02:
            match = chance.choice([match.resign, match.resign_between_rounds])(seat)
        elif luck < 0.06:
            match = match.forfeit_round(seat, chance.choice([Ending.RESIGNED, Ending.TIMEOUT]))
        else:
            match = match.play(chance.choice(position.legal)) if position else match.lay(match.shuffle(chance))
    return match


@st.composite
def damaged_records(draw: st.DrawFn) -> str:
    parts = re.findall(draw(st.sampled_from([r"\w+|\W", r".*\n"])), draw(st.sampled_from([CLEAN, SPANISH])))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(parts)))
        inserted = st.one_of(st.sampled_from(WORDS), st.sampled_from(parts or WORDS), st.text(max_size=3))
        parts[start : start + draw(st.integers(0, 2))] = draw(st.lists(inserted, max_size=2))
    return "".join(parts)


def assert_a_match_or_a_clear_refusal(data: bytes | str) -> None:
    try:
        record = read_record(data)
    except (Malformed, Illegal) as refusal:
        said = str(refusal)
        assert f"`{refusal.code}`" in DOCS
        assert said.startswith("Line ") or refusal.code in ("no_match", "not_text")
        assert said.isprintable() and len(said) < 400
    else:
        assert read_record(write_record(record)) == record


@seeded
@given(st.builds(Record, matches(), names, names, st.none() | st.dates()))
def test_every_match_survives_its_text(record: Record) -> None:
    text = write_record(record)
    assert read_record(text) == record
    assert read_record(text.replace("\n", "\r\n").encode("utf-16")) == record
    assert write_record(read_record(text.encode())) == text


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_as_typed(name: str) -> None:
    clean = read_record(CLEAN)
    match = replace(clean.match, resigned=Seat.PINK)
    for orange, pink in ((name, None), (None, name), (name, name), (name, "Ben"), ("Ana", name)):
        record = Record(match, orange, pink)
        assert read_record(write_record(record).encode()) == record


@pytest.mark.parametrize("line_break", ["\n", "\r", "\v", "\f", "\x1c", "\x85", "\u2028", "\u2029"])
def test_a_name_cannot_break_out_of_its_line(line_break: str) -> None:
    record = replace(read_record(CLEAN), orange=f"Ana{line_break}Resigned: pink")
    assert write_record(record) == changed("Ana", "Ana Resigned: pink")


def test_the_set_up_is_not_recorded() -> None:
    text = write_record(Record(Match.start(2, Setup.MIRROR, Seat.PINK)))
    assert text == "Watch record 1\nRounds: 2\n\nRound 1\nStarter: pink\n"
    assert read_record(text).match == Match.start(2, Setup.SETTER, Seat.PINK)


@seeded
@given(st.binary(max_size=300))
def test_any_bytes(data: bytes) -> None:
    assert_a_match_or_a_clear_refusal(data)


@seeded
@given(st.lists(st.sampled_from(WORDS), max_size=40).map("".join))
def test_any_words(text: str) -> None:
    assert_a_match_or_a_clear_refusal(text)


@seeded
@given(damaged_records())
def test_damaged_records(text: str) -> None:
    assert_a_match_or_a_clear_refusal(text)


@pytest.mark.parametrize("stray", ["b3", "then b3 b4", "> 4. b3", "Pink: b3", "Extra: b3 b4"])
def test_a_stray_move_is_never_dropped(stray: str) -> None:
    lines = CLEAN.splitlines()
    for index in range(1, len(lines) + 1):
        with pytest.raises(Refusal):
            read_record("\n".join([*lines[:index], stray, *lines[index:]]))


@pytest.mark.parametrize(
    "filler", [" ", "-", "(", "1", "a1", "a1\n", "O\n", "Round 1 ", "Moves: ", "x\n", "é", "pink "]
)
def test_long_runs_of_one_thing(filler: str) -> None:
    for spot in ("Ana", "2026-12-25", "WRYTG", MOVES, "capture"):
        assert_a_match_or_a_clear_refusal(changed(spot, filler * (MAX_RECORD_BYTES // 8 // len(filler))))
