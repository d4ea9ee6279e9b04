"""What cannot be read with certainty is refused, with the line, the round and the cause."""

import textwrap

import pytest

from app.records import read_record
from app.rules import Illegal, Malformed, Refusal
from tests.records.samples import CLEAN, FIRST, FORFEIT, HEADER, LAYOUT, MOVES, RESULT, SECOND, changed, without

BARE = f"Layout: {LAYOUT}\nMoves: {MOVES}\n"
ROWS = "\n".join(LAYOUT.split("/"))
ROSA = changed("Ana", "Rosa")

REFUSED = [
    ("", "no_match", "There is no match"),
    ("Dear Ana,\nsee you soon", "no_match", "There is no match"),
    (HEADER, "no_match", "There is no match"),
    (b"PK\x03\x04\x14\x00\x00\x00word/document.xml", "not_text", "not plain text"),
    ("{\\rtf1 " + CLEAN, "not_text", "not plain text"),
    (changed("record 1", "record 2"), "newer_format", "Line 1: This record is in format 2"),
    (changed("Ana", "A" * 31), "name_too_long", "Line 2: "),
    (changed("Ana", "A\x1bna"), "bad_name", "Line 2: "),
    (changed("Pink: Ben", "Pink: Ben\nPink: Eva"), "bad_record", "Line 4: “Pink: Eva” disagrees with line 3"),
    (changed("Orange: Ana\nPink: Ben", "Players: Ana and Ben"), "unclear_player", "Line 2: "),
    (changed("2026-12-25", "03/04/2026"), "ambiguous_date", "2026-03-04 or 2026-04-03"),
    (changed("Date: 2026-12-25", "03/04/2026"), "ambiguous_date", "Line 4: "),
    (changed("2026-12-25", "26-12-25"), "ambiguous_date", "Line 4: "),
    (changed("2026-12-25", "30/02/2026"), "bad_date", "Line 4: "),
    (changed("2026-12-25", "25 December"), "bad_date", "Line 4: "),
    (changed("Rounds: 2", "Rounds: 1"), "bad_rounds", "Line 13, round 2: Line 5 says that the match has 1 round,"),
    *((changed("Rounds: 2", f"Rounds: {n}"), "bad_rounds", "Line 5: ") for n in ("0", "21", "-2", "2.5", "9" * 5000)),
    (changed("Round 2", "Round 3"), "bad_rounds", "Line 13: This says round 3, but round 2 comes next"),
    (changed("Round 2", "Round 2 of 4"), "bad_record", "Line 13: "),
    ("Hello\n" * 2000 + CLEAN, "bad_record", "Line 1501: The text is too long"),
    (changed("Orange: Ana\nPink: Ben", "Quien lleva la naranja: Ana"), "bad_record", "Line 2: "),
    (textwrap.fill(changed("e5 a4", "e5 e4"), 72), "illegal_move", "Line 4, round 2: "),
    (changed("record 1", "record 2 (beta)"), "newer_format", "Line 1: "),
    (changed("Rounds: 2", "We agreed on 4 rounds"), "bad_record", "Line 5: "),
    (changed("Starter: orange", "Opener: pink"), "bad_record", "Line 9, round 1: “Opener: pink”"),
    *(
        (changed(f"Result: {FORFEIT}", scrap), "bad_record", "Line 17, round 2: ")
        for scrap in ("e", "ee4", "Next: e 4", "Ben left", "Time: pink ran out")
    ),
    (BARE * 21, "bad_rounds", "Line 41, round 21: "),
    (CLEAN + CLEAN, "second_match", "Line 18: "),
    (CLEAN + "\ufeff" + CLEAN, "second_match", "Line 18: "),
    (CLEAN + without("Watch"), "second_match", "Line 18: "),
    (CLEAN + FIRST, "second_match", "Line 18: "),
    (BARE + CLEAN, "second_match", "Line 3: "),
    (BARE + "Orange: Eva\n" + BARE, "second_match", "Line 3: "),
    (BARE + "Eva (orange) vs Leo (pink)\n" + BARE, "second_match", "Line 3: "),
    (BARE + "26 December 2026\n" + BARE, "second_match", "Line 3: "),
    (BARE + "Rematch\n" + BARE, "second_match", "Line 3: "),
    (BARE + "Partida 2:\n" + BARE, "second_match", "Line 3: "),
    (CLEAN + BARE, "bad_record", "Line 18, round 2: "),
    (changed("OPKSB/W", "OOKSB/W"), "wrong_tiles", "Line 8, round 1: The tile count is wrong: 5 orange"),
    (changed("OPKSB/W", "OPKS/W"), "bad_layout", "Line 8, round 1: A layout has 25 tiles, and this has 24"),
    (changed("OPKSB/W", "OPKS/BW"), "bad_layout", "five rows of five"),
    (changed(LAYOUT, ROWS.replace("WRYOP", "WRXOP")), "bad_layout", "Line 11, round 1: “X” is not a tile"),
    (changed(LAYOUT, ROWS + "\nOPKSB"), "bad_layout", "this has 30"),
    (changed(LAYOUT, "1 OPKSB\n2 WRYTG\n3 OPKSB\n4 WRYOP\n5 OPKSB"), "bad_layout", "from 5 at the top"),
    (changed(LAYOUT, "same"), "bad_layout", "no such layout"),
    (changed(f"Layout: {LAYOUT}\n", ""), "incomplete_round", "Line 9, round 1: The round has no “Layout:”"),
    (f"Layout: {LAYOUT}", "incomplete_round", "Line 1, round 1: The round has no “Moves:”"),
    (changed(f"{MOVES}\nResult: {RESULT}", "a1 c3"), "incomplete_round", "Line 10, round 1: The round is not finished"),
    (f"Round 1\n{SECOND}", "incomplete_round", "Line 1, round 1: "),
    (changed("Starter: pink", "Starter: orange"), "wrong_starter", "Line 15, round 2: "),
    (changed("Starter: orange", "Starter: Eva"), "unclear_player", "Line 9, round 1: “Eva”"),
    (changed("Starter: orange", "Starter: rosa", ROSA), "unclear_player", "Line 9, round 1: "),
    (changed(FORFEIT, "Rosa abandona", ROSA), "unclear_player", "Line 17, round 2: "),
    (BARE + "Starter: pink\n" + BARE, "bad_record", "Line 3, round 1: It is not clear which round"),
    (changed("c3 a2", "c3\na3"), "illegal_move", "Line 11, round 1: Move 3 (a3) is not allowed. A pawn stops"),
    (changed(MOVES, MOVES + " b3"), "illegal_move", "Move 7 (b3) is not allowed. The round is already over."),
    (changed("e5 a4", "Ana e5, Ben a4"), "illegal_move", "It is the turn of pink"),
    *(
        (changed("e5 a4", f"e5 a4 {x}"), "bad_square", f"Line 16, round 2: “{x}”")
        for x in ("f5", "e6", "e44", "e", "4")
    ),
    (changed("e5 a4", "e5 a4\nf5"), "bad_record", "Line 17, round 2: “f5”"),
    (changed("e5 a4", "e5 a4 (or b4)"), "bad_square", "Line 16, round 2: "),
    (changed("e5 a4", "1. e5 a4 3. e4"), "bad_square", "Is a move missing?"),
    (changed("e5 a4", "e5 a4\nwe think e4 came next"), "bad_record", "Line 17, round 2: "),
    (changed("e5 a4", "e5 a4 \ufffd"), "bad_square", "Line 16, round 2: "),
    ("e5 a4\n" + CLEAN, "bad_record", "Line 1: "),
    (CLEAN + "Then Eva gave up", "bad_record", "Line 18, round 2: "),
    *(
        (changed(RESULT, wrong), "wrong_result", "Line 11, round 1: The result disagrees with the moves, by which pink")
        for wrong in ("orange wins 21", "pink wins 22", "pink wins (colour)", "Ana resigned", "draw", "pink wins 0")
    ),
    (changed(FORFEIT, "orange wins 24 (resigned)"), "wrong_result", "orange wins 25 points by resignation"),
    (changed(FORFEIT, "orange wins 25"), "wrong_result", "Line 17, round 2: The result says that the round is over"),
    (changed(RESULT, f"{RESULT}\nResult: orange wins 21"), "wrong_result", "Line 12, round 1: "),
    (CLEAN + "Total: Ana 21, Ben 25", "wrong_result", "orange has 25 in all and pink has 21"),
    (changed("Rounds: 2", "Rounds: 2\nResigned: orange"), "wrong_result", "Line 6: The match was already over"),
    (changed(FORFEIT, "pink (resigned)"), "bad_result", "Line 17, round 2: Say who won"),
    (changed(RESULT, "Eva wins 21"), "bad_result", "Line 11, round 1: “Eva wins 21”"),
    (changed(RESULT, "pink wins, orange wins"), "bad_result", "Line 11, round 1: "),
]


@pytest.mark.parametrize(("data", "code", "says"), REFUSED, ids=[code for _, code, _ in REFUSED])
def test_refusals(data: bytes | str, code: str, says: str) -> None:
    with pytest.raises(Refusal) as refused:
        read_record(data)
    assert type(refused.value) in (Malformed, Illegal)
    assert says in str(refused.value)
    assert refused.value.code == code
