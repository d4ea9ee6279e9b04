"""No move says who won a round that was given up, so the words must leave no doubt."""

import pytest

from app.records import read_record
from app.rules import Ending, Outcome, Refusal, Seat
from tests.records.samples import CLEAN, FIRST, FORFEIT, HEADER, LAYOUT, RESULT, changed, without


def sentences(text: str) -> list[str]:
    return [" ".join(sentence.split()) for sentence in text.split("|")]


def named(orange: str, pink: str, result: str) -> str:
    return changed(FORFEIT, result, changed("Ana\nPink: Ben", f"{orange}\nPink: {pink}"))


def refusal_of(text: str) -> Refusal:
    with pytest.raises(Refusal) as refused:
        read_record(text)
    return refused.value


BEN_GAVE_UP = sentences(
    """Ben abandonó, 25 puntos | BEN ABANDONÓ | Ben abandono\u0301, 25 | Abandonó Ben, 25 puntos
    | Ben se rindió, 25 puntos | 25-0 to Ana (resigned) | Ana with 25 points (resigned) | resigned: Ben.
    | se retiró Ben, 25 puntos | Ben renunció | Ben ha abandonado | Ben perdió por abandono | Ben has given up
    | Ben gave up, 25 points | Ben's resignation, 25 points | rendición de Ben, 25 puntos | resignation by Ben
    | Ben resigned to Ana | Ben conceded 25 points to Ana | Ana beat Ben 25-0 (resigned) | won by Ana (resigned)
    | gana Ana por abandonó | Ana le gana a Ben por abandono | a Ben le gana Ana por abandono | Ana por abandono
    | victoria de Ana por abandono de Ben | 25 points to Ana (resigned) | Ana, 25 puntos (abandono)
    | Ana 25, opponent resigned | Ana 25-0 Ben (resigned) | Ben 0, Ana 25 (resigned) | Ben - gana Ana por abandono
    | Ana - se rinde Ben | Ben (pink) resigned | the round was conceded by Ben | gana Ana y Ben abandona
    | Ben resigned in round 2 | Ana 25 tiles left (resigned) | Winner: Ana - Ben: 25-0 (resigned)"""
)
BEN_RAN_OUT = sentences(
    """Ben se quedó sin tiempo, 25 puntos | Ben se ha quedado sin tiempo | a Ben se le acabó el tiempo
    | se le acabó el tiempo a Ben | Ben perdió por tiempo | Ben lost to Ana on time | lost on time by Ben
    | Ben ran out of time, 25 points | timeout by Ben | tiempo agotado de Ben, 25 | Ana on time | Ana 25 (timed out)"""
)
UNCLEAR = sentences(
    """Ben abandono, 25 puntos | Ben abandono 25 | abandono Ben 25 | abandono - Ben, 25 puntos | Ben renuncia, 25 puntos
    | Ben retirada 25 | Ben forfeit, 25 points | Ben resign 25 | Ben timeout, 25 | Ben tiempo agotado, 25 puntos
    | Ben (resigned), 25 points | Ben, gave up, 25 | Ben, 25 puntos, se rindió | Ben 25 (ran out of time)
    | Ben with 25 tiles left resigned | Ben con 25 piezas abandonó | Ben -25 (resigned) | Ben 0-25 (resigned)
    | timeout for Ben, 25 | lost to Ana on time | resigned to Ana | perdió contra Ana por tiempo | gave up against Ana
    | perdió con Ana por abandono | ganó a Ben por abandono | won against Ben on time | beat Ben by resignation
    | 25 points against Ben (resigned) | Ben was beat on time | Ana was conceded the round | Ana's opponent resigned
    | el rival de Ana se rindió | gana el rival de Ben por abandono | victoria por tiempo de Ana | Ben resigned?
    | Ana and Ben resigned | Ana vs Ben: resigned | Ana se rinde Ben | resigned Ana wins | Ben resigned and won
    | Ben resigned, 25 points to Ben | Ben did not resign | Ben didn't give up | Ben no abandonó | Ben never resigned
    | no se rindió Ben | Ben almost resigned | Ben's brother resigned | Ben fled, 25 points (resigned)
    | Ben fue derrotado por tiempo | Ana made Ben resign"""
)


@pytest.mark.parametrize("typed", BEN_GAVE_UP + BEN_RAN_OUT)
def test_plain_wording(typed: str) -> None:
    outcome = Outcome(Seat.ORANGE, Ending.RESIGNED if typed in BEN_GAVE_UP else Ending.TIMEOUT, 25)
    match = read_record(changed(FORFEIT, typed)).match
    assert (match.rounds[1].outcome, match.resigned) == (outcome, None)


@pytest.mark.parametrize(
    "lines",
    [
        "Winner: Ana (resigned)",
        "Winner: Ana, 25 points, opponent gave up",
        "Reason: resigned\nWinner: Ana",
        "Ben (pink) surrendered to Ana (orange)",
    ],
)
def test_plain_wording_without_a_result_line(lines: str) -> None:
    assert read_record(changed(f"Result: {FORFEIT}", lines)) == read_record(CLEAN)


@pytest.mark.parametrize("typed", UNCLEAR)
def test_unclear_wording(typed: str) -> None:
    refusal = refusal_of(changed(FORFEIT, typed))
    assert refusal.code == "bad_result"
    assert str(refusal).startswith("Line 17, round 2: ")
    refusal_of(changed(f"Result: {FORFEIT}", typed))


def test_the_other_lines_of_a_result_lend_it_no_verb() -> None:
    assert refusal_of(changed(FORFEIT, "Ana\nReason: resigned")).code == "bad_result"
    assert refusal_of(changed(f"Result: {FORFEIT}", "Winner: Ana resigned")).code == "bad_result"


@pytest.mark.parametrize("typed", ["Ana was captured", "Ana was captured by Ben", "Ana fue capturada", "Ana got beat"])
def test_the_passive_is_held_against_the_moves(typed: str) -> None:
    assert read_record(changed(RESULT, typed)) == read_record(CLEAN)
    refusal_of(changed(RESULT, typed.replace("Ana", "pink").replace("Ben", "orange")))


@pytest.mark.parametrize(
    ("orange", "pink", "typed"),
    [
        ("Rosa", "Ben", "gana Rosa, Ben abandona"),
        ("Ana", "Ana", "Ana (pink) resigned"),
        ("Ana Gil", "Ana Ruiz", "Ana Ruiz abandonó"),
        ("Victoria", "Ben", "gana Victoria por abandono"),
        ("Ana", "Victoria", "Victoria abandonó, 25 puntos"),
    ],
)
def test_awkward_names_that_leave_no_doubt(orange: str, pink: str, typed: str) -> None:
    assert read_record(named(orange, pink, typed)).match == read_record(CLEAN).match


@pytest.mark.parametrize(
    ("orange", "pink", "typed"),
    [
        ("Ana", "Ana", "Ana abandonó, 25 puntos"),
        ("Ana Gil", "Ana Ruiz", "Ana gave up"),
        ("Ana", "Ha", "ha ganado Ana por abandono"),
        ("Ha", "Ben", "se ha rendido Ben, 25"),
        ("No", "Ben", "Ben no abandona"),
        ("Ana", "Victoria", "victoria de Ana por abandono"),
    ],
)
def test_awkward_names_that_leave_a_doubt(orange: str, pink: str, typed: str) -> None:
    assert str(refusal_of(named(orange, pink, typed))).startswith("Line 17, round 2: ")


@pytest.mark.parametrize(
    "line", ["Ben abandonó la partida", "Abandonó: Ben", "Abandono: de Ben", "Resigned: Ana wins by resignation"]
)
def test_who_resigned_the_match(line: str) -> None:
    assert read_record(f"{HEADER}{line}\n{FIRST}").match.resigned is Seat.PINK


@pytest.mark.parametrize(
    "line",
    sentences(
        """Resigned: to Ana | Resigned: Ana's opponent | Abandono: contra Ana | Abandono: el rival de Ana
        | Resigned: Ben? | Resigned: not Ana | Ben abandono la partida, 21 puntos | conceded the match to Ana
        | Ben resigned round 2 | Ana 21 (resigned the match)"""
    ),
)
def test_unclear_who_resigned_the_match(line: str) -> None:
    assert str(refusal_of(f"{HEADER}{line}\n{FIRST}")).startswith("Line 6")


@pytest.mark.parametrize(
    "text",
    [
        changed(FORFEIT, "Ana resigned round 1"),
        changed("Rounds: 2", "Resigned: Ben, round 1", without("Result")),
        f"Layout: {LAYOUT}\nMoves: e5 a4\nResult: {FORFEIT}\nPink gave up",
    ],
)
def test_unclear_which_round_was_given_up(text: str) -> None:
    assert "It is not clear which round" in str(refusal_of(text))


def test_the_opponent_of_a_player_is_not_taken_for_the_starter() -> None:
    assert refusal_of(changed("Starter: orange", "Starter: Ben's opponent")).code == "unclear_player"
