"""What the coach says of a move or a board, in words for an eight-year-old."""

from app.engine import Mark, explain
from app.engine.analysis import moves_to_win, turns_to_end
from app.engine.review import SolvedRound, Verdict
from app.rules import Phrase, Square, counted, phrase, square_name

_TAGS = {
    Verdict.FOUND: phrase("well spotted"),
    Verdict.HIDDEN: phrase("hard to see"),
    Verdict.MISTAKE: phrase("mistake"),
    Verdict.BLUNDER: phrase("oops"),
}


def verdict_of(solved: SolvedRound, ply: int, aided: bool) -> Verdict:
    """A move that was hinted, or a second try, earns no praise."""
    verdict = solved.review.moves[ply].verdict
    return Verdict.FINE if aided and verdict is Verdict.FOUND else verdict


def tag_of(solved: SolvedRound, ply: int, verdict: Verdict) -> Phrase:
    move = solved.review.moves[ply]
    plain = phrase("best") if move.mark is Mark.BEST else phrase("slower") if move.after > 0 else phrase("loses sooner")
    return _TAGS.get(verdict, plain)


def comment_on(solved: SolvedRound, ply: int, verdict: Verdict, opponent: str) -> Phrase:
    move, before = solved.review.moves[ply], solved.positions[ply]
    named = {"square": square_name(move.square), "better": square_name((*move.better, move.square)[0])}
    if verdict is Verdict.FOUND:
        return phrase("Well spotted! %(square)s was the only way to win, and it was not easy to see.", **named)
    if verdict is Verdict.HIDDEN:
        return phrase(
            "This one was very hard. %(better)s could have won, but that win was %(turns)s turns away.",
            turns=turns_to_end(before, move.before),
            **named,
        )
    if move.missed_win and move.turns == 1:
        return phrase("%(square)s missed %(better)s, which wins at once.", **named)
    if move.missed_win:
        return counted(
            "%(square)s missed a chance: after %(better)s, a win was sure in %(num)s more move.",
            "%(square)s missed a chance: after %(better)s, a win was sure in %(num)s more moves.",
            moves_to_win(before.play(move.better[0]), move.before),
            **named,
        )
    if verdict is Verdict.MISTAKE and move.mark is not Mark.LOSING:
        return counted(
            "%(square)s let %(name)s force a win in %(num)s move. %(better)s was safe for longer.",
            "%(square)s let %(name)s force a win in %(num)s moves. %(better)s was safe for longer.",
            moves_to_win(solved.positions[ply + 1], move.after),
            name=opponent,
            **named,
        )
    return explain(solved.positions[-1], move, opponent)


def worth_of_board(value: int, beaten_from: tuple[Square, ...], starter: str, setter: str) -> Phrase:
    if value < 0:
        return counted(
            "No first square beats this board: with perfect play, %(name)s wins %(num)s point.",
            "No first square beats this board: with perfect play, %(name)s wins %(num)s points.",
            -value,
            name=setter,
        )
    return phrase(
        "With perfect play, %(name)s wins %(points)s points here. First squares that win: %(square)s.",
        name=starter,
        points=value,
        square=", ".join(map(square_name, beaten_from)),
    )


def best_swap(value_after: int, swap: tuple[Square, ...] | None, starter: str, setter: str) -> Phrase:
    if not swap:
        return phrase("No single swap makes this board better for %(name)s.", name=setter)
    named = {"square": square_name(swap[0]), "better": square_name(swap[1])}
    if value_after > 0:
        return phrase(
            "Swapping %(square)s and %(better)s is best: %(name)s then wins only %(points)s points.",
            name=starter,
            points=value_after,
            **named,
        )
    return counted(
        "Swap %(square)s and %(better)s, and %(name)s can win %(num)s point from any start.",
        "Swap %(square)s and %(better)s, and %(name)s can win %(num)s points from any start.",
        -value_after,
        name=setter,
        **named,
    )
