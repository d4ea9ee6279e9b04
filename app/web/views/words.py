"""Sentences about a round, shared by the match's page, the replay and the screen reader."""

from dataclasses import replace

from app.matches.model.log import Forfeit
from app.matches.model.state import Ruling
from app.rules import Ending, Phrase, Round, Seat, counted, phrase, square_name
from app.web.views.board import Names

ENDINGS = {
    Ending.CAPTURE: phrase("capture"),
    Ending.COLOUR: phrase("same colour"),
    Ending.BLOCKED: phrase("blocked"),
    Ending.RESIGNED: phrase("resigned"),
    Ending.TIMEOUT: phrase("out of time"),
}

# As told to an onlooker, to the winner and to the loser.
_WHY = {
    Ending.COLOUR: (
        phrase("%(winner)s landed on %(colour)s, like %(loser)s."),
        phrase("You landed on %(colour)s, like %(loser)s."),
        phrase("%(winner)s landed on %(colour)s, your colour."),
    ),
    Ending.CAPTURE: (
        phrase("%(winner)s captured %(loser)s’s pawn."),
        phrase("You captured %(loser)s’s pawn."),
        phrase("%(winner)s captured your pawn."),
    ),
    Ending.BLOCKED: (
        *[phrase("%(loser)s has no tile left to move to.")] * 2,
        phrase("You have no tile left to move to."),
    ),
    Ending.TIMEOUT: (*[phrase("%(loser)s ran out of time.")] * 2, phrase("You ran out of time.")),
    Ending.RESIGNED: (*[phrase("%(loser)s resigned.")] * 2, phrase("You resigned.")),
}
_TOO_IDLE = (
    *[phrase("%(loser)s ran out of time before the first move.")] * 2,
    phrase("You ran out of time before the first move."),
)


def why_given_up(name: str, is_you: bool, forfeit: Forfeit | None) -> Phrase:
    if forfeit is Forfeit.LEADER:
        return phrase("The group's leader decided the match.")
    if forfeit is Forfeit.DEADLINE:
        late = phrase("%(name)s did not move before the deadline.", name=name)
        return phrase("You did not move before the deadline.") if is_you else late
    return phrase("You gave up the match.") if is_you else phrase("%(name)s gave up the match.", name=name)


def why_ruled(ruling: Ruling, loser: str | None) -> Phrase:
    if ruling is Ruling.SET:
        return phrase("The group's leader decided the match.")
    if ruling is Ruling.CORRECTED:
        return phrase("The group's leader corrected the result.")
    return phrase("%(name)s did not stay to finish it.", name=loser) if loser else phrase("Neither player stayed.")


def last_move(round_: Round, names: Names) -> Phrase | None:
    position = round_.position
    if position is None or not position.moves:
        return None
    name, square = names[round_.seat_at(len(position.moves) - 1)], square_name(position.mover)
    colour = position.layout[position.mover].word
    if len(position.moves) <= 2:
        return phrase("%(name)s starts on %(square)s, %(colour)s.", name=name, square=square, colour=colour)
    return phrase("%(name)s moved to %(square)s, %(colour)s.", name=name, square=square, colour=colour)


def ending_of(round_: Round, names: Names, you: Seat | None = None) -> tuple[Phrase, ...]:
    """Why the round ended and what it scored, or nothing while it goes on."""
    return (_why_it_ended(round_, names, you), _what_it_scored(round_, names, you)) if round_.outcome else ()


def _why_it_ended(round_: Round, names: Names, you: Seat | None) -> Phrase:
    outcome, position = round_.outcome, round_.position
    assert outcome
    values: dict[str, object] = {"winner": names[outcome.winner], "loser": names[outcome.winner.other]}
    if position and position.moves:
        values["colour"] = position.layout[position.mover].word
    idle = outcome.ending is Ending.TIMEOUT and (position is None or position.placing)
    to_others, to_winner, to_loser = _TOO_IDLE if idle else _WHY[outcome.ending]
    return replace(to_others if you is None else to_winner if you is outcome.winner else to_loser, values=values)


def _what_it_scored(round_: Round, names: Names, you: Seat | None) -> Phrase:
    assert round_.outcome
    name, points = names[round_.outcome.winner], round_.outcome.points
    if you is round_.outcome.winner:
        return counted("You score %(num)s point.", "You score %(num)s points.", points)
    return counted("%(name)s scores %(num)s point.", "%(name)s scores %(num)s points.", points, name=name)
