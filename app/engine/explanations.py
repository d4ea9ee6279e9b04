"""One plain sentence about a reviewed move."""

from app.engine.analysis import moves_to_win
from app.engine.review import Mark, MoveReview
from app.rules import Ending, Phrase, Position, counted, phrase, square_name


def explain(position: Position, move: MoveReview, opponent: str) -> Phrase:
    """`position` holds the whole round, and `opponent` is the name of the player who did not make this move."""
    played = position.rewound(move.ply + 1)
    if move.mark is Mark.BEST:
        return _win(played, opponent) if played.ending else _best(played, move, opponent)
    if move.punished_at is not None:
        return _punishment(played.play(move.punished_at), opponent)
    return _mistake(played, move, opponent)


def _win(won: Position, name: str) -> Phrase:
    square = square_name(won.mover)
    if won.ending is Ending.CAPTURE:
        return phrase("%(square)s won the round by catching %(name)s.", square=square, name=name)
    if won.ending is Ending.COLOUR:
        colour = won.layout[won.mover].word
        return phrase("%(square)s won the round by landing on %(colour)s.", square=square, colour=colour)
    return phrase("%(square)s won the round by leaving %(name)s nowhere to go.", square=square, name=name)


def _best(played: Position, move: MoveReview, name: str) -> Phrase:
    square = square_name(move.square)
    if move.after > 0:
        return counted(
            "%(square)s was best: it can force a win in %(num)s more move.",
            "%(square)s was best: it can force a win in %(num)s more moves.",
            moves_to_win(played, move.after),
            square=square,
        )
    if move.punished_at is not None:
        return phrase("No move could stop %(name)s from winning next turn.", name=name)
    return phrase("%(square)s was the best try: no move holds out longer.", square=square)


def _punishment(lost: Position, name: str) -> Phrase:
    square = square_name(lost.waiter)
    if lost.ending is Ending.CAPTURE:
        return phrase("%(square)s let %(name)s catch the pawn.", square=square, name=name)
    if lost.ending is Ending.COLOUR:
        colour = lost.layout[lost.mover].word
        return phrase("%(square)s let %(name)s land on %(colour)s.", square=square, name=name, colour=colour)
    return phrase("%(square)s let %(name)s leave the pawn with nowhere to go.", square=square, name=name)


def _mistake(played: Position, move: MoveReview, name: str) -> Phrase:
    square, better = square_name(move.square), square_name(move.better[0])
    if move.before == played.points:
        return phrase("%(square)s missed %(better)s, which wins at once.", square=square, better=better)
    if move.mark is Mark.LOSING:
        return counted(
            "%(square)s let %(name)s force a win in %(num)s move, but %(better)s could have won.",
            "%(square)s let %(name)s force a win in %(num)s moves, but %(better)s could have won.",
            moves_to_win(played, move.after),
            square=square,
            name=name,
            better=better,
        )
    if move.after > 0:
        return counted(
            "%(square)s still wins, but %(better)s wins sooner, for %(num)s more point.",
            "%(square)s still wins, but %(better)s wins sooner, for %(num)s more points.",
            move.cost,
            square=square,
            better=better,
        )
    return counted(
        "%(square)s let %(name)s win sooner than %(better)s would, for %(num)s more point.",
        "%(square)s let %(name)s win sooner than %(better)s would, for %(num)s more points.",
        move.cost,
        square=square,
        name=name,
        better=better,
    )
