"""How each entry of the log changes the state."""

from dataclasses import replace
from typing import Any

from app.matches.model.clocks import Clocks
from app.matches.model.log import Entry, Kind, OfferType
from app.matches.model.state import MatchState, Offer, Ply
from app.rules import Ending, Layout, Match, Phase, Seat, parse_square


def apply(state: MatchState, entry: Entry) -> MatchState:
    """Raises `Illegal` if the rules forbid the entry."""
    progress, seat, data = state.progress, entry.seat or Seat.ORANGE, entry.data or ""
    index = len(progress.rounds) - 1
    match entry.kind:
        case Kind.JOIN:
            return _moved(state, entry, progress, joined=True, draft=state.draft)
        case Kind.CANCEL:
            return _moved(state, entry, progress, cancelled=True)
        case Kind.LAYOUT:
            return _moved(state, entry, progress.lay(Layout.parse(data)), seen=_seen(state, entry.seat, index))
        case Kind.PLAY:
            return _moved(state, entry, progress.play(parse_square(data)), seen=_seen(state, seat, index))
        case Kind.RESIGN_ROUND:
            return _moved(state, entry, progress.forfeit_round(seat), seen=_seen(state, seat, index))
        case Kind.TIMEOUT:
            return _moved(state, entry, progress.forfeit_round(seat, Ending.TIMEOUT))
        case Kind.RESIGN_MATCH:
            return _moved(state, entry, progress.resign(seat))
        case Kind.RESIGN_BETWEEN_ROUNDS:
            return _moved(state, entry, progress.resign_between_rounds(seat))
        case Kind.TAKEBACK:
            point = Ply(*map(int, data.split(":")))
            seen = tuple(min(count, point.round) for count in state.seen)
            hinted = frozenset(ply for ply in state.hinted if ply <= point)
            return _moved(state, entry, progress.rewound(*point), took_back=seat, seen=seen, hinted=hinted)
        case Kind.OFFER:
            kind, _, player_id = data.partition(":")
            return _noted(state, offer=Offer(OfferType(kind), seat), offered_by=player_id or None, declined=None)
        case Kind.DECLINE:
            return _noted(state, offer=None, declined=state.offer)
        case Kind.REMATCH:
            return _noted(state, offer=None, declined=None, rematch=data)
        case Kind.DRAFT:
            return _noted(state, draft=Layout.parse(data))
        case Kind.GO_ON:
            return _noted(state, seen=_seen(state, seat, int(data)))
        case Kind.HINT:
            return _noted(state, hint=parse_square(data), hinted=state.hinted | {state.ply})
        case Kind.IDLE:
            return _noted(state, idle=True)
        case Kind.SEAT_LINK:
            return _noted(state, seat_links=state.seat_links | {seat})
        case Kind.SEAT_SHARED:
            return _noted(state, seats_shared=state.seats_shared | {seat})


_LAPSED: dict[str, Any] = {
    "offer": None,
    "declined": None,
    "took_back": None,
    "idle": False,
    "draft": None,
    "hint": None,
}


def _noted(state: MatchState, **changes: Any) -> MatchState:
    return replace(state, seq=state.seq + 1, **changes)


def _moved(state: MatchState, entry: Entry, progress: Match, **changes: Any) -> MatchState:
    if state.clocks:
        changes["clocks"], changes["past_clocks"] = _clocks_after(state, state.clocks, entry, progress)
    return _noted(state, progress=progress, version=state.version + 1, changed_ms=entry.at_ms, **(_LAPSED | changes))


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
    if len(progress.rounds) > len(state.rounds):
        return Clocks.full(control).switched(None, now), clocks.switched(None, now)
    if len(progress.rounds) < len(state.rounds):
        return (state.past_clocks or clocks).switched(running, now), None
    increment_ms = control.increment * 1000 if entry.kind is Kind.PLAY else 0
    return clocks.switched(running, now, increment_ms), state.past_clocks
