"""Records as people really type, save and mail them all give the match of the clean file."""

import re
import textwrap
from collections.abc import Callable
from datetime import date

import pytest

from app.records import decode, read_record, write_record
from app.rules import Ending, Outcome, Seat, Setup
from tests.records.samples import CLEAN, FIRST, FORFEIT, HEADER, LAYOUT, MOVES, RESULT, SPANISH, changed, without

ROWS = LAYOUT.split("/")
MAIL = "From: Ana <a1@example.org>\nDate: Sat, 2 Jan 2027 10:15:00 +0100\nSubject: Fwd: Watch record 1\nTo: Ben\n\n"


def tidied(data: bytes | str) -> str:
    return write_record(read_record(data))


def each_field(template: str) -> str:
    return re.sub(r"(?m)^(\w+): (.*)$", template, CLEAN)


def test_the_clean_file() -> None:
    record = read_record(CLEAN)
    assert (record.orange, record.pink, record.played_on) == ("Ana", "Ben", date(2026, 12, 25))
    assert (record.match.length, record.match.setup, record.match.winner) == (2, Setup.SETTER, Seat.ORANGE)
    assert [played.outcome for played in record.match.rounds] == [
        Outcome(Seat.PINK, Ending.CAPTURE, 21),
        Outcome(Seat.ORANGE, Ending.RESIGNED, 25),
    ]
    assert write_record(record) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding: str, line_end: str) -> None:
    text = changed("Ana", "Íñigo O’Shea")
    saved = text.replace("\n", line_end)
    assert decode(saved.encode(encoding)) == saved
    assert tidied(saved.encode(encoding)) == text


WHOLE = {
    "spanish": SPANISH,
    "mark left in text": "\ufeff" + CLEAN,
    "mark misread": "ï»¿" + CLEAN,
    "tabs": CLEAN.replace(" ", "\t"),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
    "double spacing": SPANISH.replace("\n", "\n\n"),
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "indented": textwrap.indent(CLEAN, "   "),
    "quoted": textwrap.indent(CLEAN, "> ", lambda _: True),
    "quoted twice": "On 2 Jan 2027 at 10:15, Ana wrote:\n" + textwrap.indent(SPANISH, ">> ", lambda _: True),
    "bullets": textwrap.indent(CLEAN, "• "),
    "dashes": textwrap.indent(CLEAN, "- "),
    "bold labels": each_field(r"**\1:** \2"),
    "bold before the colon": each_field(r"* **\1**: \2"),
    "bold lines": each_field(r"*\1: \2*"),
    "markdown headings": CLEAN.replace("Round ", "## Round ").replace("Watch", "# Watch"),
    "code fence": f"```\n{CLEAN}```\n",
    "table": each_field(r"| \1 | \2 |"),
    "spreadsheet": each_field(r'"\1","\2"'),
    "semicolons": each_field(r"\1;\2;;"),
    "equals": each_field(r"\1 = \2"),
    "dash for colon": each_field(r"\1 – \2"),
    "no colons": each_field(r"\1 \2"),
    "no space": each_field(r"\1:\2"),
    "space before colon": each_field(r"\1 : \2"),
    "full-width colon": each_field(r"\1：\2"),
    "values on the next line": each_field(r"\1:\n\2"),
    "direction marks": each_field("\u202a\\1: \\2\u202c"),
    "terminal colours": each_field("\x1b[1;31m\\1:\x1b[0m \\2"),
    "all on one line": " ".join(CLEAN.split()),
    **{f"reflowed to {width}": textwrap.fill(CLEAN, width, break_on_hyphens=False) for width in range(60, 81, 4)},
    "mail": f"{MAIL}Hi Ben,\nhere is the game I won!\n\n{CLEAN}\nLove,\nToby\n\nSent from my Galaxy A5\n",
    "mail without version": MAIL + without("Watch"),
    "signature": CLEAN + "\n-- \nAna, winner of nothing\nLondon E1 4NS\n020 7946 0000\n",
    "no version": without("Watch"),
    "no headings": without("Round "),
    "no headings or gaps": without("Round ", "\n"),
    "no starters": without("Starter"),
    "no length": without("Rounds"),
    "starter first": re.sub(r"(Layout.*\n)(Starter.*\n)", r"\2\1", without("Round ", "\n")),
    "starter last": re.sub(r"(Starter.*\n)(Moves.*\n)", r"\2\1", without("Round ", "\n")),
    "moves first": re.sub(r"(Layout.*\n)(Starter.*\n)(Moves.*\n)", r"\3\2\1", without("Round ")),
    "no labels in rounds": re.sub("Layout: |Moves: |Result: ", "", CLEAN),
    "header last": CLEAN.replace(HEADER, "") + "\n" + without("Watch", text=HEADER),
    "heading on each line": re.sub(r"Round (\d)\n(.*)\n(.*)\n", r"Round \1 \2\nRound \1 \3\n", CLEAN),
    "dividers": CLEAN.replace("\n\n", "\n--\n=====\n"),
    "remarks": changed("Round 2", "# Ben should have played b3\nNote: a2 c2 was quick\nWhat fun!\nRound 2"),
    "layout above the rounds": changed(f"Round 1\nLayout: {LAYOUT}", f"Layout: {LAYOUT}\nRound 1"),
    "result in the header": changed("Rounds: 2", "Rounds: 2\nResult: Ana wins 25-21"),
}


@pytest.mark.parametrize("text", WHOLE.values(), ids=WHOLE)
def test_whole_records(text: str) -> None:
    assert tidied(text) == CLEAN


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_any_letter_case(case: Callable[[str], str]) -> None:
    for text in (CLEAN, SPANISH):
        assert tidied(case(text)) == CLEAN.replace("Ana", case("Ana")).replace("Ben", case("Ben"))


TITLES = """Christmas at Grandma's | Board game night | Pink Panther cup | Orange vs Pink | Ana vs Ben | Watch record
| Round robin | Rosa, mira qué partida | Date night | Result of our game | Sorry | Watch record 2026 | 3 January 2027
| The day Ana won 25-21 | Match 1 | Players: Ana and Ben | Moves we made | Place: home"""


@pytest.mark.parametrize("title", [title.strip() for title in TITLES.split("|")])
def test_titles(title: str) -> None:
    assert tidied(f"{title}\n{CLEAN}") == CLEAN
    assert tidied(f"{title}\n{without('Watch')}") == CLEAN


SPELLINGS = {
    "Watch record 1": [
        "WATCH RECORD",
        "Watch record: v1",
        "Watch record 1.0",
        "Watch record 1 - Christmas",
        "Registro de Watch 1",
    ],
    "Orange: Ana\nPink: Ben": [
        "Orange: Ana, Pink: Ben",
        "Naranja: Ana   Rosa: Ben",
        "Pink player: Ben\nOrange player: Ana",
        "Ana (orange) vs Ben (pink)",
        "Players: Ben (pink), Ana (orange)",
        "Ana: naranja\nBen: rosa",
        "Ornage: Ana\nPink: Ben",
        "Orange's name: Ana\nPlayer 2 (pink): Ben",
        "Nombre naranja: Ana\nFicha de color rosa: Ben",
        "Orange is Ana\nPink is Ben",
    ],
    "2026-12-25": [
        *("25/12/2026", "12/25/2026", "25.12.2026", "25-12-2026", "2026/12/25", "25/12/26", "20261225", "25-Dec-26"),
        *("25 de diciembre de 2026", "Dec 25, 2026", "Friday 25th December 2026", "the 25th of Dec. 2026"),
        *("25 dic. 2026", "2026-12-25T18:30:00Z", "25/12/2026 6:30 pm", "25 / 12 / 2026 (Christmas)", "2026–12–25"),
        "25 de diciembre de 2.026",
    ],
    "Date: 2026-12-25": [
        "25 December 2026",
        "Played on 25/12/2026",
        "Fecha de la partida: 25/12/2026",
        "Día: 25/12/2026",
    ],
    "Rounds: 2": [
        "Rounds: two",
        "Rounds to play: 2 (agreed)",
        "Rondas: 2 rondas",
        "2 rounds",
        "No. of rounds: 2",
        "Nº de rondas: 2",
        "Rounds: 02.",
    ],
    "Round 2": [
        *("Round 2:", "Round: 2", "ROUND #2", "Round2", "Round two", "Round II", "Second round", "2nd round", "R2"),
        *("Ronda nº 2", "Ronda n.º 2", "Ronda N° 2", "Ronda numero 2", "Segunda ronda", "Round 2 of 2", "Round 2/2"),
        *("--- Round 2 ---", "[Round 2]", "Round 2 (Ben starts)", "Round", "Round 2 - the decider", "Round 2 (of 2)"),
    ],
    LAYOUT: [
        *(separator.join(ROWS) for separator in (" ", "", " / ", ", ", "-", "|", "\\", "\n", "/\n", "\n\n")),
        "\n" + "\n".join(" ".join(row) for row in ROWS),
        "\n" + "\n".join(f"{5 - index} | {' '.join(row)} |" for index, row in enumerate(ROWS)) + "\n  a b c d e",
        "\n  a b c d e\n" + "\n".join(f"Row {5 - index}: {row}" for index, row in enumerate(ROWS)),
        " ".join(LAYOUT),
        textwrap.fill(" ".join(LAYOUT), 15),
        LAYOUT[:14] + "\n" + LAYOUT[14:],
        LAYOUT.replace("O", "0"),
        LAYOUT + ".",
        "\norange purple black grey blue\nblanco, rojo, amarillo, beige, verde\nOPKSB\nWRYOP\nOPKSB",
    ],
    f"Round 2\nLayout: {LAYOUT}": ["Round 2\nLayout: same", "Round 2: Layout: same as round 1", f"Round 2: {LAYOUT}"],
    "Starter: orange": [
        "Starter: Ana",
        "Ana starts",
        "Who went first: Ana",
        "Empieza: naranja",
        "First: ANA (orange)",
        "Setter: Ben",
    ],
    MOVES: [
        *("a1,c3,a2,c2,b2,b2", "a1; c3; a2; c2; b2; b2.", "1. a1 c3 2. a2 c2 3. b2 b2", "1.a1 c3 2.a2 c2 3.b2 b2#"),
        *(
            "1) a1-c3 2) a2-c2 3) b2-b2",
            "a1c3 a2c2 b2b2",
            "a1c3a2c2b2b2",
            "1.a1 2.c3 3.a2 4.c2 5.b2 6.b2",
            "A 1 C 3 A 2 C 2 B 2 B 2",
        ),
        *(
            "a1 c3\na2 c2\nb2 b2",
            "a1 c3 a2\n\nc2 b2 b2",
            "\n1. a1 c3\n2. a2 c2\n3. b2 b2",
            "1. a1 c3 2.\na2 c2 3.\nb2 b2",
        ),
        *(
            "a1 c3 a1-a2 c3-c2 a2-b2 c2xb2",
            "a1 → c3 → a2 → c2 → b2 → b2",
            "a1, c3, a2, c2, b2 y b2",
            "1a 3c 2a 2c 2b 2b",
        ),
        *("a1 c3 a2?! c2 (nice one) b2 xb2!", "a1 c3 a2 c2 b2 b2 (capture)", "a1 c3 a2 c2 b2 b2 - Ben wins"),
        *(
            "\nAna: a1\nBen: c3\nOrange: a2\nPink: c2\nAna b2, Ben b2",
            "a1 c3\nMoves: a2 c2 b2 b2",
            "1 a1 c3 2 a2 c2 3 b2 b2",
        ),
        *("1. a1 1... c3 2. a2 2... c2 3. b2 3... b2", "a1 c3 a2\nand then c2 b2 b2", "a1 c3 2. a2 c2 3. b2 b2"),
    ],
    RESULT: [
        *("gana rosa 21 (captura)", "Ben wins 21 points by capture", "Rosa ganó por captura, 21 puntos", "pink", "Ben"),
        *("pink 21", "21 points to pink", "Ben beat Ana 21-0", "Ana 0, Ben 21", "Ana lost", "won by Ben (pink)", "-"),
        *("pink wins 21\n(capture)", "pink\nwins 21 (capture)", "Ben captured Ana", "¡Ben gana!", "pink wins round 1"),
    ],
    f"Result: {RESULT}": ["Winner: Ben\nPoints: 21", "Ben wins!", "Resutl: pink wins", "Score: 0-21", "Result:"],
    FORFEIT: [
        *("pink resigned", "Ben gave up", "Ana wins, Ben resigned", "se rinde rosa gana naranja", "abandono de Ben"),
        *("gana naranja 25 (abandono)", "orange by resignation", "Ana 25 (resigned)", "Ben resigns (25 for Ana)"),
    ],
    f"Result: {FORFEIT}": [
        "Pink resigned",
        "Pink: resigns",
        "Winner: Ana\nReason: resignation",
        f"Result: {FORFEIT}\n\nTotal: Ana 25, Ben 21\nWinner: Ana",
        f"Result: {FORFEIT}\nAna wins the match 25-21",
        f"Result: {FORFEIT}\n\nFinal score:\nOrange: 25\nPink: 21",
    ],
}


@pytest.mark.parametrize(("clean", "typed"), [(clean, typed) for clean, ways in SPELLINGS.items() for typed in ways])
def test_spellings(clean: str, typed: str) -> None:
    assert tidied(changed(clean, typed)) == CLEAN


@pytest.mark.parametrize("typed", ["Ben ran out of time", "Ana wins on time", "gana Ana (tiempo)", "rosa sin tiempo"])
def test_a_round_lost_on_time(typed: str) -> None:
    assert tidied(changed(FORFEIT, typed)) == changed("resigned", "timeout")


@pytest.mark.parametrize("typed", ["orange wins 24 (color)", "Ana wins, same colour", "gana Ana por color"])
def test_a_round_won_by_colour(typed: str) -> None:

    match = read_record(f"{HEADER}Layout: {LAYOUT}\nMoves: a1 a4 a2\nResult: {typed}").match
    assert match.rounds[0].outcome == Outcome(Seat.ORANGE, Ending.COLOUR, 24)


def test_only_layout_and_moves_are_needed() -> None:
    record = read_record(f"Layout: {LAYOUT}\nMoves: {MOVES}\nLayout: {LAYOUT}\nMoves: e5")
    assert (record.orange, record.pink, record.played_on, record.match.length) == (None, None, None, 2)
    assert (record.match.current.starter, record.match.over) == (Seat.PINK, False)


def test_a_form_with_rounds_left_blank() -> None:
    blank = "Round 2\nLayout: _____\nStarter:\nMoves:\nResult: ?\n"
    assert tidied(f"{HEADER}\n{FIRST}\n{blank}") == f"{HEADER}\n{FIRST}"


def test_a_date_whose_day_and_month_are_equal() -> None:
    assert read_record(changed("2026-12-25", "4/4/2026")).played_on == date(2026, 4, 4)


@pytest.mark.parametrize("line", ["Resigned: pink", "Resigned: Ben", "Abandono: rosa", "Ben resigned the match"])
def test_a_match_resigned_between_rounds(line: str) -> None:
    for text in (f"{HEADER}{line}\n\n{FIRST}", f"{HEADER}\n{FIRST}\n{line}"):
        match = read_record(text).match
        assert (len(match.rounds), match.resigned, match.total(Seat.ORANGE)) == (1, Seat.PINK, 0)


def test_resigning_the_match_ends_the_round_under_way() -> None:
    assert tidied(changed("Rounds: 2", "Resigned: pink", without("Result"))) == changed("2\n", "2\nResigned: pink\n")


def test_a_resigned_match_with_no_length_had_another_round_to_play() -> None:
    match = read_record(f"Resigned: pink\n{FIRST}").match
    assert (match.length, len(match.rounds), match.winner) == (2, 1, Seat.ORANGE)


def test_resigned_under_a_round_that_others_follow_is_about_that_round() -> None:
    match = read_record(changed(f"{MOVES}\nResult: {RESULT}", "a1 c3\nResigned: orange")).match
    assert (match.rounds[0].outcome, match.resigned) == (Outcome(Seat.PINK, Ending.RESIGNED, 25), None)


def test_the_moves_settle_who_rosa_is() -> None:
    text = changed("Ana", "Rosa")
    assert tidied(changed(RESULT, "gana rosa 21", text)) == text


def test_a_player_called_victoria_or_known_by_a_first_name() -> None:
    text = changed("Ben", "Victoria Ruiz")
    assert tidied(changed(RESULT, "gana Victoria 21", text)) == text
