"""How each entry of the log changes the state."""

from dataclasses import replace
from typing import Any

from app.matches.model.clocks import Clocks
from app.matches.model.log import Entry, EntryKind, Forfeit, OfferType
from app.matches.model.results import Result
from app.matches.model.state import Advice, MatchState, Offer, Ply, Ruling
from app.rules import Ending, Layout, Match, Phase, Seat, parse_square
from app.rules.position import PLACEMENTS


def apply(state: MatchState, entry: Entry) -> MatchState:
    """Raises `Illegal` if the rules forbid the entry."""
    return state.changed(seq=state.seq + 1, acted=_acted(state, entry), **_changes(state, entry))


def _changes(state: MatchState, entry: Entry) -> dict[str, Any]:
    progress, seat, data = state.progress, entry.seat or Seat.ORANGE, entry.data or ""
    index = len(progress.rounds) - 1
    match entry.kind:
        case EntryKind.JOIN:
            return _moved(state, entry, progress, joined=True, draft=state.draft)
        case EntryKind.CANCEL:
            return _moved(state, entry, progress, cancelled=True)
        case EntryKind.DECLINE_INVITE:
            return _moved(state, entry, progress, cancelled=True, invite_declined=True)
        case EntryKind.LAYOUT:
            return _moved(state, entry, progress.lay(Layout.parse(data)), seen=_seen(state, entry.seat, index))
        case EntryKind.PLAY:
            played = progress.play(parse_square(data.partition(" ")[0]))
            movers = state.movers if seat in state.movers else (*state.movers, seat)
            return _moved(state, entry, played, seen=_seen(state, seat, index), movers=movers)
        case EntryKind.RESIGN_ROUND:
            return _moved(state, entry, progress.forfeit_round(seat), seen=_seen(state, seat, index))
        case EntryKind.TIMEOUT:
            return _moved(state, entry, progress.forfeit_round(seat, Ending.TIMEOUT))
        case EntryKind.RESIGN_MATCH:
            return _moved(state, entry, progress.resign(seat))
        case EntryKind.RESIGN_BETWEEN_ROUNDS:
            return _moved(state, entry, progress.resign_between_rounds(seat))
        case EntryKind.FORFEIT:
            return _moved(state, entry, progress.resign(seat), forfeit=Forfeit(data))
        case EntryKind.STOP:
            return _halted(state, entry, forfeit=Forfeit.LEADER)
        case EntryKind.RULING:
            ruling = Ruling.SET if state.playing else Ruling.CORRECTED
            return _halted(state, entry, forfeit=Forfeit.LEADER, ruling=ruling, ruled_result=Result(data))
        case EntryKind.WALKOVER:
            result, forfeit = Result(seat.other) if entry.seat else Result.VOID, Forfeit(data) if data else None
            return _halted(state, entry, forfeit=forfeit, ruling=Ruling.WALKOVER, ruled_result=result)
        case EntryKind.PAUSE:
            return _halted(state, entry, paused_ms=entry.clock_ms or 0, draft=state.draft)
        case EntryKind.RESUME:
            began_ms = state.turn_began_ms + (entry.clock_ms or 0) - (state.paused_ms or 0)
            resumed = _moved(state, entry, progress, paused_ms=None, draft=state.draft)
            return resumed | {"turn_began_ms": began_ms, "reminded": state.reminded}
        case EntryKind.TAKEBACK:
            return _taken_back(state, entry)
        case EntryKind.OFFER:
            kind, _, player_id = data.partition(":")
            return {
                "offer": Offer(OfferType(kind), seat),
                "offered_by": player_id or None,
                "declined": None,
                "lapsed": None,
            }
        case EntryKind.DECLINE:
            return {"offer": None, "declined": state.offer, "refused": state.refused | {state.offer}}
        case EntryKind.REMATCH:
            return {"offer": None, "declined": None, "rematch": data}
        case EntryKind.DRAFT:
            return {"draft": Layout.parse(data), "advice": None}
        case EntryKind.ADVICE:
            value, value_after, *swap = data.split()
            return {"advice": Advice(int(value), int(value_after), tuple(map(parse_square, swap)))}
        case EntryKind.GO_ON:
            return {"seen": _seen(state, seat, int(data))}
        case EntryKind.HINT:
            return {"hint": parse_square(data), "hinted": state.hinted | {state.ply}}
        case EntryKind.IDLE:
            return {"idle": True}
        case EntryKind.REMINDER:
            return {"reminded": True}
        case EntryKind.SEAT_LINK:
            return {"seat_links": state.seat_links | {seat}, "links_unused": state.links_unused | {seat}}
        case EntryKind.SEAT_SHARED:
            return {"seats_shared": state.seats_shared | {seat}, "links_unused": state.links_unused - {seat}}
        case EntryKind.SEAT_REVOKED:
            links = {field: getattr(state, field) - {seat} for field in ("seat_links", "seats_shared", "links_unused")}
            return links | {"offer": None if state.offer and state.offer.by is seat else state.offer}
        case EntryKind.HELP_IF_NEW:
            return {"help_if_new": True}
        case EntryKind.HELP:
            return {"terms": replace(state.terms, beginner_help=True)}
        case EntryKind.SET_UP:
            return {"given": len(state.round.moves)}


_LAPSED: dict[str, Any] = {
    "offer": None,
    "declined": None,
    "refused": frozenset(),
    "took_back": None,
    "idle": False,
    "draft": None,
    "hint": None,
    "advice": None,
}


def _moved(state: MatchState, entry: Entry, progress: Match, **changes: Any) -> dict[str, Any]:
    if state.clocks:
        changes["clocks"], changes["past_clocks"] = _clocks_after(state, state.clocks, entry, progress)
    elif state.terms.days_per_move:
        changes["turn_began_ms"], changes["reminded"] = entry.clock_ms or 0, False
    grown = {"progress": progress, "version": state.version + 1, "changed_ms": entry.at_ms, "lapsed": state.offer}
    return _LAPSED | grown | changes


def _halted(state: MatchState, entry: Entry, **changes: Any) -> dict[str, Any]:
    """The board stays as it is, and its time stands still."""
    clocks = state.clocks and state.clocks.switched(None, entry.clock_ms or 0)
    time = {"clocks": clocks, "turn_began_ms": state.turn_began_ms, "reminded": state.reminded}
    return _moved(state, entry, state.progress, **changes) | time


def _taken_back(state: MatchState, entry: Entry) -> dict[str, Any]:
    index, moves, *refund = (entry.data or "").split(":")
    point = Ply(int(index), int(moves))
    undone = state.rounds[point.round]
    changes = _moved(
        state,
        entry,
        state.progress.rewound(*point),
        took_back=entry.seat,
        lapsed=None,
        seen=tuple(min(count, point.round) for count in state.seen),
        hinted=frozenset(ply for ply in state.hinted if ply <= point),
        undone=state.undone | {Ply(point.round, ply) for ply in range(point.moves, len(undone.moves))},
        given=min(state.given, point.moves),
    )
    if refund and state.terms.clock:
        # Placing earns no increment, and nor does the move that ends a round when another follows.
        for ply in range(max(point.moves, PLACEMENTS), len(undone.moves) - (undone is not state.round)):
            changes["clocks"] = changes["clocks"].refunded(undone.seat_at(ply), state.terms.clock.increment * 1000)
    return changes


def _acted(state: MatchState, entry: Entry) -> tuple[int, int]:
    """A takeback that needs consent, and a round that is claimed, are caused by the seat that they do not name."""
    answered = (
        state.terms.needs_consent
        if entry.kind is EntryKind.TAKEBACK
        else entry.kind is EntryKind.TIMEOUT and state.idle
    )
    seat = entry.seat and (entry.seat.other if answered else entry.seat)
    orange, pink = state.acted
    return state.seq + 1 if seat is Seat.ORANGE else orange, state.seq + 1 if seat is Seat.PINK else pink


def _seen(state: MatchState, seat: Seat | None, count: int) -> tuple[int, int]:
    """Acting in a round is going on from those before it. On one device, either player goes on for both."""
    orange, pink = state.seen
    shared = seat is not None and state.terms.on_one_device
    return (
        max(orange, count) if shared or seat is Seat.ORANGE else orange,
        max(pink, count) if shared or seat is Seat.PINK else pink,
    )


def _clocks_after(state: MatchState, clocks: Clocks, entry: Entry, progress: Match) -> tuple[Clocks, Clocks | None]:
    control, now = state.terms.clock, entry.clock_ms or 0
    assert control
    running = progress.current.to_act if progress.current.phase is Phase.MOVE else None
    if entry.kind is EntryKind.PLAY and (lag_ms := (entry.data or "").partition(" ")[2]):
        clocks = clocks.allowing(int(lag_ms), now)
    if len(progress.rounds) > len(state.rounds):
        return Clocks.full(control).switched(None, now), clocks.switched(None, now)
    if len(progress.rounds) < len(state.rounds):
        return (state.past_clocks or clocks).switched(running, now), None
    increment_ms = control.increment * 1000 if entry.kind is EntryKind.PLAY else 0
    return clocks.switched(running, now, increment_ms), state.past_clocks
