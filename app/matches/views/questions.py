"""What a player is being asked or told, apart from whose turn it is, and the row of buttons that answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from app.engine.levels import Level
from app.matches.model.log import OfferType
from app.matches.model.rematches import can_rematch
from app.matches.model.second_tries import Slip
from app.matches.model.state import Advice, Offer, Status
from app.matches.model.takebacks import takeback_point
from app.matches.model.terms import Opponent
from app.matches.model.turns import reviewable
from app.matches.views.viewpoint import Viewpoint
from app.rules import Phase, Phrase, Position, phrase, square_name


def advice_on_draft(advice: Advice, starter: str) -> Phrase:
    """For the setter, while they lay."""
    if advice.value < 0:
        return phrase("A fine board! Wherever %(name)s starts, you can win.", name=starter)
    if not advice.swap:
        return phrase("%(name)s can win on this board, and no swap helps. Try a shuffle.", name=starter)
    named = {"square": square_name(advice.swap[0]), "better": square_name(advice.swap[1]), "name": starter}
    if advice.value_after < 0:
        return phrase("Swap %(square)s and %(better)s. Then you can win wherever %(name)s starts.", **named)
    return phrase(
        "Swap %(square)s and %(better)s. Then the best win for %(name)s is %(after)s points, not %(before)s.",
        after=advice.value_after,
        before=advice.value,
        **named,
    )


Question: TypeAlias = Literal["lay", "go_on", "over", "cancelled", "takeback", "claim", "lost_seat"]
Rematch: TypeAlias = Literal["open", "asked", "waiting", "made"]


@dataclass(frozen=True, slots=True, kw_only=True)
class NextMatch:
    """What to play next against the computer, besides a rematch: the rival above, or the same practice again."""

    path: str
    fields: tuple[tuple[str, object], ...]
    above: Level | None = None


def _practice(position: Position, rival: Level, waits: bool = False) -> NextMatch:
    moves = ",".join(map(square_name, position.moves))
    fields = {"layout": position.layout, "moves": moves, "rival": rival, "waits": waits}
    return NextMatch(path="/practise", fields=tuple(fields.items()))


def second_try_of(view: Viewpoint, slip: Slip | None) -> Literal["undo"] | NextMatch | None:
    """Against the computer the match itself goes back. A round lost to a friend is tried again as a practice."""
    state, terms = view.state, view.state.terms
    if slip is None or view.you is None or not terms.allows_rematch or state.offer or state.rematch:
        return None
    if terms.computer and (point := takeback_point(state, view.you)) and point.round == view.index:
        return "undo"
    return _practice(slip.before, terms.computer or Level.RABBIT) if reviewable(state, view.index) else None


def next_match_of(view: Viewpoint) -> NextMatch | None:
    state, terms, rival, position = view.state, view.state.terms, view.state.terms.computer, view.shown.position
    if rival is None or view.you is None or state.status is not Status.FINISHED:
        return None
    if position and not terms.allows_rematch:
        return _practice(position.rewound(state.given), rival, view.shown.seat_at(state.given) is not view.you)
    if state.winner is view.you and (above := rival.above):
        fields = {"opponent": Opponent.COMPUTER, "rival": above, "rounds": terms.rounds, "setup": terms.setup}
        return NextMatch(path="/", fields=tuple(fields.items()), above=above)
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Answers:
    """Holds all that its template needs, so its markup is kept."""

    question: Question
    match_id: str
    number: int
    seated: bool
    calling: bool
    reviewable: bool
    rematch: Rematch | None
    rematch_id: str | None
    tournament: str | None
    next_match: NextMatch | None
    second_try: Literal["undo"] | NextMatch | None


def answers_of(view: Viewpoint, lost_seat: bool, slip: Slip | None) -> Answers | None:
    question = _question(view, lost_seat)
    if question is None:
        return None
    return Answers(
        question=question,
        match_id=view.match.id,
        number=view.index + 1,
        seated=view.held is not None,
        calling=view.calling,
        reviewable=question == "go_on" and reviewable(view.state, view.index),
        rematch=_rematch(view),
        rematch_id=view.state.rematch,
        tournament=view.state.terms.tournament,
        next_match=next_match_of(view),
        second_try=second_try_of(view, slip),
    )


def _question(view: Viewpoint, lost_seat: bool) -> Question | None:
    """One at a time. Those about the next round wait until the viewer has gone on to it."""
    state, you = view.state, view.you
    if state.status in (Status.FINISHED, Status.UNFINISHED):
        return "over"
    if state.status is Status.CANCELLED:
        return "cancelled"
    if view.shown.outcome:
        return "go_on"
    if view.laying:
        return "lay"
    if you and state.offer == Offer(OfferType.TAKEBACK, you.other):
        return "takeback"
    if you and state.idle and not view.calling:
        return "claim"
    return "lost_seat" if lost_seat else None


def _rematch(view: Viewpoint) -> Rematch | None:
    state = view.state
    if state.rematch:
        return "made"
    if view.held is None or not can_rematch(view.match):
        return None
    if state.offer is None:
        return "open"
    return "waiting" if state.offer.by is view.held else "asked"


def notices_of(view: Viewpoint, answers: Answers | None) -> Iterator[Phrase]:
    """The most pressing first. Only that one is shown, in place of the usual advice."""
    state, you = view.state, view.you
    if you and state.terms.played_apart:
        yield from _between_friends(view, view.names[you.other], answers)
    if view.acting and state.hint is not None:
        yield phrase("Hint: try %(square)s, the tile with the tick.", square=square_name(state.hint))
    if view.laying and state.advice:
        yield advice_on_draft(state.advice, view.names[view.shown.starter])


def _between_friends(view: Viewpoint, them: str, answers: Answers | None) -> Iterator[Phrase]:
    state, question, rematch = view.state, answers and answers.question, answers and answers.rematch
    if question == "takeback":
        yield phrase("%(name)s asks to take a move back.", name=them)
    if rematch == "asked":
        yield phrase("%(name)s wants a rematch.", name=them)
    if question == "claim" and state.phase is Phase.LAYOUT:
        yield phrase("%(name)s has taken over two minutes to lay the tiles.", name=them)
    elif question == "claim":
        yield phrase("%(name)s has taken over two minutes to place a pawn.", name=them)
    if question == "lost_seat":
        yield phrase("Someone on another browser says that they are %(name)s.", name=them)
    if state.idle and view.calling:
        yield phrase(
            "Your two minutes are up, so %(name)s may now claim round %(round)s.", name=them, round=len(state.rounds)
        )
    if state.offer and state.offer.by is view.you and (state.playing or rematch):
        yield phrase("Waiting for %(name)s to answer.", name=them)
    if state.declined and state.declined.by is view.you:
        yield phrase("%(name)s said no this time.", name=them)
    if state.lapsed and state.lapsed.by is view.you and not view.shown.outcome:
        yield phrase("The match has moved on, so your request to take a move back has lapsed.")
