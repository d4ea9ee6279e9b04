"""What a match's page says is going on, and what to do about it."""

from dataclasses import dataclass

from app.matches.model.second_tries import Slip
from app.matches.model.state import MatchState, Status
from app.matches.views.names import why_given_up, why_ruled
from app.matches.views.teaching import what_went_wrong
from app.matches.views.viewpoint import Viewpoint
from app.rules import Ending, Phase, Phrase, Round, Seat, counted, phrase
from app.web.board.cells import Names
from app.web.board.words import ending_of


@dataclass(slots=True, kw_only=True)
class Prompt:
    heading: Phrase
    lines: tuple[Phrase, ...]


def _saying(heading: Phrase, *lines: Phrase) -> Prompt:
    return Prompt(heading=heading, lines=lines)


_HOW_TO_LAY = (
    phrase("Tap two tiles to swap them."),
    phrase("A good board lets you win wherever your opponent starts."),
)


def prompt_for(view: Viewpoint, rule: Phrase | None = None, slip: Slip | None = None) -> Prompt:
    """`rule` is the one to teach a newcomer now, and `slip` is where the viewer lost the round on show."""
    state, shown, names, you, acting = view.state, view.shown, view.names, view.you, view.acting
    if state.invite_declined:
        return _saying(phrase("%(name)s cannot play this time", name=names[Seat.PINK]))
    if state.status is Status.CANCELLED and view.match.invited:
        return _saying(phrase("This challenge was withdrawn"))
    if state.status is Status.CANCELLED:
        return _saying(phrase("This invite was cancelled"))
    if state.status is Status.WAITING:
        if acting:
            return _saying(phrase("Lay the tiles while you wait"), *_HOW_TO_LAY)
        if view.match.invited:
            by_name = phrase("Waiting for %(name)s", name=names[Seat.PINK])
            heading = by_name if view.match.names[Seat.PINK] else phrase("Waiting for your friend")
            return _saying(heading, phrase("The match starts as soon as they accept."))
        return _saying(phrase("Waiting for your friend"), phrase("The match starts as soon as they join."))
    if state.ruling:
        void = state.status is Status.UNFINISHED
        heading = phrase("This match counts for nobody") if void else _match_result(state, names, you)
        return _saying(heading, why_ruled(state.ruling, state.resigned and names[state.resigned]))
    if state.paused:
        return _saying(phrase("This match is paused"), phrase("It goes on when the leader brings the group back."))
    if state.status is Status.UNFINISHED and state.forfeit:
        return _saying(phrase("This match was stopped"), phrase("Nobody won it on the board."))
    if state.status is Status.UNFINISHED:
        return _saying(phrase("The record stops here"), phrase("This match was imported before it was finished."))
    if shown.outcome:
        lines = ending_of(shown, names, you)
        if state.resigned:
            scored = lines[1:] if shown.outcome.ending is Ending.RESIGNED else ()
            lines = (why_given_up(names[state.resigned], state.resigned is you, state.forfeit), *scored)
            return _saying(_match_result(state, names, you), *lines)
        if slip and shown.position:
            lines = (*lines, what_went_wrong(slip, shown.position))
        if state.status is Status.FINISHED:
            return _saying(_match_result(state, names, you), phrase("Last round:"), *lines)
        if you and view.calling and state.terms.limits_idling:
            lines = (*lines, phrase("At 0:00, %(name)s may claim the next round.", name=names[you.other]))
        if shown.outcome.winner is you:
            return _saying(phrase("You win the round!"), *lines)
        return _saying(phrase("%(name)s wins the round", name=names[shown.outcome.winner]), *lines)
    assert shown.to_act
    name = names[shown.to_act]
    prompt = _your_turn(shown, name, you is not None, rule) if acting else _their_turn(shown, name)
    if state.took_back:
        took_back = phrase("%(name)s took a move back.", name=names[state.took_back])
        return _saying(
            prompt.heading, phrase("You took a move back.") if state.took_back is you else took_back, prompt.lines[0]
        )
    if you and acting and state.terms.limits_idling and shown.phase is not Phase.MOVE:
        return _saying(
            prompt.heading, prompt.lines[0], phrase("At 0:00, %(name)s may claim the round.", name=names[you.other])
        )
    return prompt


def _match_result(state: MatchState, names: Names, you: Seat | None) -> Phrase:
    winner = state.winner
    if winner is None:
        return phrase("The match is a draw")
    if state.resigned:
        return phrase("You win the match!") if winner is you else phrase("%(name)s wins the match", name=names[winner])
    score = f"{state.total(winner)}–{state.total(winner.other)}"
    if winner is you:
        return phrase("You win the match, %(score)s!", score=score)
    return phrase("%(name)s wins the match, %(score)s", name=names[winner], score=score)


def _your_turn(round_: Round, name: str, as_you: bool, rule: Phrase | None) -> Prompt:
    if round_.phase is Phase.LAYOUT:
        heading = phrase("Lay the tiles") if as_you else phrase("%(name)s, lay the tiles", name=name)
        return _saying(heading, *_HOW_TO_LAY)
    if round_.phase is Phase.PLACE:
        heading = phrase("Place your pawn") if as_you else phrase("%(name)s, place your pawn", name=name)
        if round_.moves:
            return _saying(heading, phrase("Choose a ringed tile: another colour, and not touching the other pawn."))
        return _saying(heading, phrase("Choose any tile."))
    heading = phrase("Your move") if as_you else phrase("%(name)s, your move", name=name)
    return _saying(heading, rule or _worth(round_))


def _their_turn(round_: Round, name: str) -> Prompt:
    heading = phrase("Waiting for %(name)s", name=name)
    if round_.phase is Phase.LAYOUT:
        return _saying(heading, phrase("%(name)s is laying the tiles.", name=name))
    if round_.phase is Phase.PLACE:
        return _saying(heading, phrase("%(name)s is placing a pawn.", name=name))
    return _saying(heading, _worth(round_))


def _worth(round_: Round) -> Phrase:
    assert round_.position
    return counted("A win now scores %(num)s point.", "A win now scores %(num)s points.", round_.position.points - 1)
