"""Holding what a record says about results and scores against what its moves give."""

from app.records.typed.fields.claims import Claim, read_claim
from app.records.typed.fields.sides import Sides, only, seat_word
from app.records.typed.fields.words import FORFEITS
from app.rules import Ending, Illegal, Malformed, Match, Outcome, Phrase, Round, Seat, counted, phrase
from app.rules.phrases import excerpt

_HOW = {
    Ending.CAPTURE: phrase("by capture"),
    Ending.COLOUR: phrase("by colour"),
    Ending.BLOCKED: phrase("by blocking"),
    Ending.RESIGNED: phrase("by resignation"),
    Ending.TIMEOUT: phrase("on time"),
}


def understood(text: str, sides: Sides) -> Claim:
    claim = read_claim(text, sides)
    if claim is None:
        raise Malformed(
            "bad_result",
            phrase(
                "“%(text)s” is not clear as a result. Write it like “pink wins 21 (capture)”.",
                text=excerpt(text.strip()),
            ),
        )
    return claim


def forfeit_in(claim: Claim) -> tuple[Seat, Ending] | None:
    """Who lost a round that its moves do not finish, and how."""
    if claim.ending is None or claim.ending not in FORFEITS:
        return None
    if claim.winner is None:
        raise Malformed("bad_result", phrase("Say who won the round, like “pink wins 25 (resigned)”."))
    return only(claim.winner).other, claim.ending


def check_result(claim: Claim, played: Round) -> None:
    if _fits_round(claim, played.outcome):
        return
    if played.outcome is None:
        raise Illegal(
            "wrong_result",
            phrase(
                "The result says that the round is over, but the moves do not finish it. Add the missing moves, or"
                " “(resigned)” if a player gave up."
            ),
        )
    raise Illegal(
        "wrong_result",
        phrase("The result disagrees with the moves, by which %(outcome)s.", outcome=_told(played.outcome)),
    )


def check_score(claim: Claim, match: Match, played: Round | None) -> None:
    """A score may be that of the round it stands under, or that of the match so far."""
    if _fits_tally(claim, match, played):
        return
    if _fits_match(claim, match) or (played and not claim.about_match and _fits_round(claim, played.outcome)):
        return
    if played and claim.ending:
        check_result(claim, played)
    raise Illegal(
        "wrong_result",
        phrase(
            "The score disagrees with the moves, by which orange has %(orange)s in all and pink has %(pink)s.",
            orange=match.total(Seat.ORANGE),
            pink=match.total(Seat.PINK),
        ),
    )


def _fits_tally(claim: Claim, match: Match, played: Round | None) -> bool:
    outcome = played.outcome if played else None
    return any(
        claim.tally == match.total(seat) or (claim.tally == 0 and outcome is not None and outcome.winner is not seat)
        for seat in claim.winner or ()
    )


def _fits_round(claim: Claim, outcome: Outcome | None) -> bool:
    if outcome is None:
        return not (claim.winner or claim.ending or claim.points or claim.drawn)
    return (
        not (claim.drawn or claim.unfinished)
        and (claim.winner is None or outcome.winner in claim.winner)
        and claim.ending in (None, outcome.ending)
        and claim.points in ((), (outcome.points,))
    )


def _fits_match(claim: Claim, match: Match) -> bool:
    totals = sorted({match.total(seat) for seat in Seat} - {0}, reverse=True)
    level = match.total(Seat.ORANGE) == match.total(Seat.PINK)
    leader = match.winner or (None if level else max(Seat, key=match.total))
    return (
        (claim.ending is None or (claim.ending is Ending.RESIGNED and match.resigned is not None))
        and (claim.winner is None or leader in claim.winner)
        and not (claim.drawn and (leader or not match.over))
        and not (claim.unfinished and match.over)
        and list(claim.points) == totals[: len(claim.points)]
    )


def _told(outcome: Outcome) -> Phrase:
    return counted(
        "%(winner)s wins %(num)s point %(how)s",
        "%(winner)s wins %(num)s points %(how)s",
        outcome.points,
        winner=seat_word(outcome.winner),
        how=_HOW[outcome.ending],
    )
