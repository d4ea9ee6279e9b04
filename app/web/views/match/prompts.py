"""What the table says is going on, and what to do about it."""

from typing import NamedTuple

from app.matches.game import Game, Status
from app.rules import Phase, Phrase, Round, Seat, counted, phrase
from app.web.views.board import Names
from app.web.views.words import ending_of


class Prompt(NamedTuple):
    heading: Phrase
    lines: tuple[Phrase, ...] = ()


_HOW_TO_LAY = phrase("Tap two tiles to swap them, or drag one onto another.")


def prompt_for(game: Game, shown: Round, names: Names, you: Seat | None, acting: bool) -> Prompt:
    """`you` is the seat to address as "you": none for a spectator, or for two players on one device."""
    if game.status is Status.CANCELLED:
        return Prompt(phrase("This invite was cancelled"))
    if game.status is Status.WAITING:
        if acting:
            return Prompt(phrase("Lay the tiles while you wait"), (_HOW_TO_LAY,))
        return Prompt(phrase("Waiting for your friend"), (phrase("The match starts as soon as they join."),))
    if game.status is Status.UNFINISHED:
        return Prompt(phrase("The record stops here"), (phrase("This match was imported before it was finished."),))
    if shown.outcome:
        lines = ending_of(shown, names, you)
        if game.match.resigned:
            gave_up = phrase("%(name)s gave up the match.", name=names[game.match.resigned])
            lines = (phrase("You gave up the match.") if game.match.resigned is you else gave_up,)
            return Prompt(_match_result(game, names, you), lines)
        if game.status is Status.FINISHED:
            return Prompt(_match_result(game, names, you), (phrase("Last round:"), *lines))
        if shown.outcome.winner is you:
            return Prompt(phrase("You win the round!"), lines)
        return Prompt(phrase("%(name)s wins the round", name=names[shown.outcome.winner]), lines)
    assert shown.to_act
    name = names[shown.to_act]
    return _your_turn(shown, name, you is not None) if acting else _their_turn(shown, name)


def _match_result(game: Game, names: Names, you: Seat | None) -> Phrase:
    match, winner = game.match, game.match.winner
    if winner is None:
        return phrase("The match is a draw")
    if match.resigned:
        return phrase("You win the match!") if winner is you else phrase("%(name)s wins the match", name=names[winner])
    score = f"{match.total(winner)}–{match.total(winner.other)}"
    if winner is you:
        return phrase("You win the match, %(score)s!", score=score)
    return phrase("%(name)s wins the match, %(score)s", name=names[winner], score=score)


def _your_turn(round_: Round, name: str, as_you: bool) -> Prompt:
    if round_.phase is Phase.LAYOUT:
        heading = phrase("Lay the tiles") if as_you else phrase("%(name)s, lay the tiles", name=name)
        return Prompt(heading, (_HOW_TO_LAY,))
    if round_.phase is Phase.PLACE:
        heading = phrase("Place your pawn") if as_you else phrase("%(name)s, place your pawn", name=name)
        if round_.moves:
            return Prompt(heading, (phrase("Choose a ringed tile: another colour, and not touching the other pawn."),))
        return Prompt(heading, (phrase("Choose any tile. You also move first."),))
    heading = phrase("Your move") if as_you else phrase("%(name)s, your move", name=name)
    return Prompt(heading, (phrase("Step to a ringed tile."), _worth(round_)))


def _their_turn(round_: Round, name: str) -> Prompt:
    heading = phrase("Waiting for %(name)s", name=name)
    if round_.phase is Phase.LAYOUT:
        return Prompt(heading, (phrase("%(name)s is laying the tiles.", name=name),))
    if round_.phase is Phase.PLACE:
        return Prompt(heading, (phrase("%(name)s is placing a pawn.", name=name),))
    return Prompt(heading, (_worth(round_),))


def _worth(round_: Round) -> Phrase:
    assert round_.position
    return counted("A win now scores %(num)s point.", "A win now scores %(num)s points.", round_.position.points - 1)
