"""Sentences about a round, shared by the table, the replay and the screen reader."""

from app.rules import Ending, Phrase, Round, counted, phrase, square_name
from app.web.views.board import Names

ENDINGS = {
    Ending.CAPTURE: phrase("capture"),
    Ending.COLOUR: phrase("same colour"),
    Ending.BLOCKED: phrase("blocked"),
    Ending.RESIGNED: phrase("resigned"),
    Ending.TIMEOUT: phrase("out of time"),
}


def last_move(round_: Round, names: Names) -> Phrase | None:
    position = round_.position
    if position is None or not position.moves:
        return None
    name, square = names[round_.seat_at(len(position.moves) - 1)], square_name(position.mover)
    colour = position.layout[position.mover].word
    if len(position.moves) <= 2:
        return phrase("%(name)s starts on %(square)s, %(colour)s.", name=name, square=square, colour=colour)
    return phrase("%(name)s moved to %(square)s, %(colour)s.", name=name, square=square, colour=colour)


def why_it_ended(round_: Round, names: Names) -> Phrase:
    outcome, position = round_.outcome, round_.position
    assert outcome
    winner, loser = names[outcome.winner], names[outcome.winner.other]
    if outcome.ending is Ending.COLOUR and position:
        colour = position.layout[position.mover].word
        return phrase("%(winner)s landed on %(colour)s, like %(loser)s.", winner=winner, loser=loser, colour=colour)
    if outcome.ending is Ending.CAPTURE:
        return phrase("%(winner)s captured %(loser)s’s pawn.", winner=winner, loser=loser)
    if outcome.ending is Ending.BLOCKED:
        return phrase("%(loser)s has no tile left to move to.", loser=loser)
    if outcome.ending is Ending.TIMEOUT:
        return phrase("%(loser)s ran out of time.", loser=loser)
    return phrase("%(loser)s resigned.", loser=loser)


def what_it_scored(round_: Round, names: Names) -> Phrase:
    assert round_.outcome
    name, points = names[round_.outcome.winner], round_.outcome.points
    return counted("%(name)s scores %(num)s point.", "%(name)s scores %(num)s points.", points, name=name)
