"""Playing a record's outline through the rules, to get its match or the first thing that is wrong with it."""

from dataclasses import replace

from app.records.folding import fold, left_blank, says_nothing
from app.records.typed.fields.claims import Claim, read_player, read_resigner, round_named
from app.records.typed.fields.labels import Field
from app.records.typed.fields.layouts import read_layout
from app.records.typed.fields.moves import Move, read_moves
from app.records.typed.fields.sides import Sides, Who, only, opponent, seat_word
from app.records.typed.header import Header
from app.records.typed.outline import Outline, RoundOutline
from app.records.typed.places import Place, unclear_round
from app.records.typed.results import check_result, check_score, forfeit_in, understood
from app.records.typed.statements import Statement
from app.rules import MAX_ROUNDS, Ending, Illegal, Malformed, Match, Phase, Seat, counted, phrase, square_name
from app.rules.phrases import excerpt

_NOBODY = ("no", "none", "nobody", "no one", "nadie", "ninguno")


def play_through(outline: Outline, header: Header, sides: Sides) -> Match:
    rounds = outline.rounds
    if header.length and header.length < len(rounds):
        extra = rounds[header.length]
        raise extra.place().illegal(
            "bad_rounds",
            counted(
                "Line %(line)s says that the match has %(num)s round, but the record goes on.",
                "Line %(line)s says that the match has %(num)s rounds, but the record goes on.",
                header.length,
                line=header.length_line,
            ),
        )
    match = Match.start(header.length or len(rounds), starter=_first_starter(rounds[0], sides))
    last = max((round_.number for round_ in rounds if not round_.blank), default=1)
    scores: list[tuple[Place, Statement]] = []
    for round_ in rounds:
        _check_starter(round_, match.rounds[0].starter, sides)
        if round_.number <= last:
            match = _play_round(match, round_, sides)
        if round_.number < last:
            _require_finished(match, round_)
            _check_scores([(round_.place(statement), statement) for statement in round_.scores], match, sides)
        else:
            scores += [(Place(statement.line, last), statement) for statement in round_.scores]
    match = _resigned(match, outline, sides, agreed=header.length is not None)
    _check_scores([*scores, *((Place(statement.line), statement) for statement in outline.scores)], match, sides)
    return match


def _who_starts(statement: Statement, sides: Sides) -> Who:
    who = read_player(statement.value, sides)
    if who is None:
        raise _not_a_player(statement)
    return who if statement.field is Field.STARTER else opponent(who)


def _first_starter(first: RoundOutline, sides: Sides) -> Seat:
    if not first.starts:
        return Seat.ORANGE
    with first.place(first.starts[0]).blamed():
        return only(_who_starts(first.starts[0], sides))


def _check_starter(round_: RoundOutline, first: Seat, sides: Sides) -> None:
    starter = first if round_.number % 2 else first.other
    for statement in round_.starts:
        with round_.place(statement).blamed():
            if starter not in _who_starts(statement, sides):
                raise Illegal(
                    "wrong_starter",
                    phrase(
                        "The players take turns to start. Round 1 is started by %(first)s, so %(starter)s starts this"
                        " round.",
                        first=seat_word(first),
                        starter=seat_word(starter),
                    ),
                )


def _play_round(match: Match, round_: RoundOutline, sides: Sides) -> Match:
    index = round_.number - 1
    if tiles := [(statement.line, statement.value) for statement in round_.layout if not says_nothing(statement.value)]:
        match = match.lay(read_layout(tiles, [earlier.layout for earlier in match.rounds[:index]]))
    match, remarks = _play_moves(match, round_, sides)
    if said := round_.result or remarks:
        text = ", ".join(
            statement.value.rstrip(",") for statement in said
        )  # a word on one line takes no subject from another
        if not match.rounds[index].outcome and round_named(text) in range(1, round_.number):
            raise unclear_round(round_.place(said[0]))
        with round_.place(said[0]).blamed():
            match = _with_result(match, index, understood(text, sides))
    for remark in remarks if round_.result else ():
        with round_.place(remark).blamed():
            check_result(understood(remark.value, sides), match.rounds[index])
    if tiles and not round_.moves and not match.rounds[index].outcome:
        raise round_.place().malformed(
            "incomplete_round", phrase("The round has no “Moves:” line. Leave it empty if nobody has moved yet.")
        )
    return match


def _with_result(match: Match, index: int, claim: Claim) -> Match:
    if not match.rounds[index].outcome and (forfeit := forfeit_in(claim)):
        match = match.forfeit_round(*forfeit)
    if match.rounds[index].layout is None and not match.rounds[index].outcome and not claim.unfinished:
        raise _no_layout()
    if claim.about_match and claim.ending is Ending.RESIGNED:
        raise Malformed(
            "bad_result", phrase("To say that a player gave up the whole match, write a line like “Resigned: pink”.")
        )
    check_result(claim, match.rounds[index])
    return match


def _play_moves(match: Match, round_: RoundOutline, sides: Sides) -> tuple[Match, list[Statement]]:
    """The match after the round's moves, and any words about the result that stand among them."""
    remarks = []
    number = 0
    for statement in round_.moves:
        with round_.place(statement).blamed():
            line = read_moves(statement.value, sides)
            played = len(match.rounds[round_.number - 1].moves)
            for following, moves_before in line.numbers:
                if following > (number or played + moves_before) + 1:
                    raise Malformed(
                        "bad_square",
                        phrase("The number %(number)s is out of order. Is a move missing?", number=following),
                    )
                number = following
            for move in line.moves:
                match = _play_move(match, round_.number - 1, move)
            if line.result:
                remarks.append(replace(statement, value=line.result))
    return match, remarks


def _play_move(match: Match, index: int, move: Move) -> Match:
    played = match.rounds[index]
    if played.position is None:
        raise _no_layout()
    if move.leads_on and played.phase is Phase.MOVE and move.square == played.position.waiter:
        return match  # the square that the pawn leaves, in "a1-a2"
    try:
        played.position.after([move.square])
    except Illegal as refusal:
        raise Illegal("illegal_move", refusal.reason) from None
    if move.by and played.to_act and played.to_act not in move.by:
        raise Illegal(
            "illegal_move",
            phrase(
                "Move %(number)s (%(square)s) is not allowed. %(reason)s",
                number=len(played.moves) + 1,
                square=square_name(move.square),
                reason=phrase("It is the turn of %(player)s.", player=seat_word(played.to_act)),
            ),
        )
    return match.play(move.square)


def _require_finished(match: Match, round_: RoundOutline) -> None:
    played = match.rounds[round_.number - 1]
    if played.outcome:
        return
    with round_.place(round_.moves[-1] if round_.moves else None).blamed():
        if played.layout is None:
            raise _no_layout()
        raise Illegal(
            "incomplete_round",
            phrase(
                "The round is not finished, but another follows it. Add the missing moves, or a line like"
                " “Result: pink wins (resigned)”."
            ),
        )


def _check_scores(scores: list[tuple[Place, Statement]], match: Match, sides: Sides) -> None:
    for place, statement in scores:
        with place.blamed():
            check_score(
                understood(statement.value, sides), match, match.rounds[place.round - 1] if place.round else None
            )


def _resigned(match: Match, outline: Outline, sides: Sides, *, agreed: bool) -> Match:
    for statement in outline.resigned:
        if left_blank(statement.value) or (
            fold(statement.value) in _NOBODY and not read_player(statement.value, sides)
        ):
            continue
        who = read_resigner(statement.value, sides)
        if not statement.sure and not (who and _adds_to(match, who, agreed=agreed)):
            continue
        if round_named(statement.value) in range(1, len(outline.rounds)):
            raise unclear_round(Place(statement.line))
        with Place(statement.line).blamed():
            if who is None:
                raise _not_a_player(statement)
            loser = only(who)
            if match.resigned is not loser:
                match = _resign(match, loser, agreed=agreed)
    return match


def _adds_to(match: Match, who: Who, *, agreed: bool) -> bool:
    """Whether a title's "Ben gave up" can only mean the match: it was not played out, and he gave up no round."""
    outcomes = [played.outcome for played in match.rounds if played.outcome]
    retold = any(outcome.ending is Ending.RESIGNED and outcome.winner.other in who for outcome in outcomes)
    return len(who) == 1 and not (retold or match.resigned or (agreed and match.over))


def _resign(match: Match, loser: Seat, *, agreed: bool) -> Match:
    outcome = match.current.outcome
    if outcome is None:
        return match.resign_between_rounds(loser)
    if not match.resigned:
        if outcome.ending is Ending.RESIGNED and outcome.winner is loser.other:
            return replace(match, resigned=loser)
        if not agreed and match.length < MAX_ROUNDS:  # there was at least one more round to give up
            return replace(match, length=match.length + 1, resigned=loser)
    raise Illegal(
        "wrong_result",
        phrase("The match was already over, so %(player)s could not resign it.", player=seat_word(loser)),
    )


def _no_layout() -> Malformed:
    return Malformed("incomplete_round", phrase("The round has no “Layout:” line to say where the tiles were."))


def _not_a_player(statement: Statement) -> Malformed:
    return Malformed(
        "unclear_player",
        phrase("“%(text)s” is not one of the players. Write “orange” or “pink”.", text=excerpt(statement.value)),
    )
