"""How each entry of the log changes the state."""

from dataclasses import replace
from typing import Any

from app.matches.clocks import Clocks
from app.matches.game import Game, Offer, Ply
from app.matches.log import Entry, Kind, OfferType
from app.matches.terms import Opponent
from app.rules import Ending, Layout, Match, Phase, Seat, parse_square


def apply(game: Game, entry: Entry) -> Game:
    """Raises `Illegal` if the rules forbid the entry."""
    match, seat, data = game.match, entry.seat or Seat.ORANGE, entry.data or ""
    index = len(match.rounds) - 1
    match entry.kind:
        case Kind.JOIN:
            return _moved(game, entry, match, joined=True, draft=game.draft)
        case Kind.CANCEL:
            return _moved(game, entry, match, cancelled=True)
        case Kind.LAYOUT:
            return _moved(game, entry, match.lay(Layout.parse(data)), seen=_seen(game, entry.seat, index))
        case Kind.PLAY:
            return _moved(game, entry, match.play(parse_square(data)), seen=_seen(game, seat, index))
        case Kind.RESIGN_ROUND:
            return _moved(game, entry, match.forfeit_round(seat), seen=_seen(game, seat, index))
        case Kind.TIMEOUT:
            return _moved(game, entry, match.forfeit_round(seat, Ending.TIMEOUT))
        case Kind.RESIGN_MATCH:
            return _moved(game, entry, match.resign(seat))
        case Kind.RESIGN_BETWEEN_ROUNDS:
            return _moved(game, entry, match.resign_between_rounds(seat))
        case Kind.TAKEBACK:
            point = Ply(*map(int, data.split(":")))
            seen = tuple(min(count, point.round) for count in game.seen)
            hinted = frozenset(ply for ply in game.hinted if ply <= point)
            return _moved(game, entry, match.rewound(*point), took_back=seat, seen=seen, hinted=hinted)
        case Kind.OFFER:
            kind, _, player_id = data.partition(":")
            return _noted(game, offer=Offer(OfferType(kind), seat), offered_by=player_id or None, declined=None)
        case Kind.DECLINE:
            return _noted(game, offer=None, declined=game.offer)
        case Kind.REMATCH:
            return _noted(game, offer=None, declined=None, rematch=data)
        case Kind.DRAFT:
            return _noted(game, draft=Layout.parse(data))
        case Kind.GO_ON:
            return _noted(game, seen=_seen(game, seat, int(data)))
        case Kind.HINT:
            return _noted(game, hint=parse_square(data), hinted=game.hinted | {game.ply})
        case Kind.IDLE:
            return _noted(game, idle=True)
        case Kind.SEAT_LINK:
            return _noted(game, seat_links=game.seat_links | {seat})
        case Kind.SEAT_SHARED:
            return _noted(game, seats_shared=game.seats_shared | {seat})


_LAPSED: dict[str, Any] = {
    "offer": None,
    "declined": None,
    "took_back": None,
    "idle": False,
    "draft": None,
    "hint": None,
}


def _noted(game: Game, **changes: Any) -> Game:
    return replace(game, seq=game.seq + 1, **changes)


def _moved(game: Game, entry: Entry, match: Match, **changes: Any) -> Game:
    if game.clocks:
        changes["clocks"], changes["past_clocks"] = _clocks_after(game, game.clocks, entry, match)
    return _noted(game, match=match, version=game.version + 1, changed_ms=entry.at_ms, **(_LAPSED | changes))


def _seen(game: Game, seat: Seat | None, count: int) -> tuple[int, int]:
    """Acting in a round is going on from those before it. On one device, either player goes on for both."""
    orange, pink = game.seen
    shared = seat is not None and game.terms.opponent is Opponent.LOCAL
    return (
        max(orange, count) if shared or seat is Seat.ORANGE else orange,
        max(pink, count) if shared or seat is Seat.PINK else pink,
    )


def _clocks_after(game: Game, clocks: Clocks, entry: Entry, match: Match) -> tuple[Clocks, Clocks | None]:
    control, now = game.terms.clock, entry.clock_ms or 0
    assert control
    running = match.current.to_act if match.current.phase is Phase.MOVE else None
    if len(match.rounds) > len(game.match.rounds):
        return Clocks.full(control).switched(None, now), clocks.switched(None, now)
    if len(match.rounds) < len(game.match.rounds):
        return (game.past_clocks or clocks).switched(running, now), None
    increment_ms = control.increment * 1000 if entry.kind is Kind.PLAY else 0
    return clocks.switched(running, now, increment_ms), game.past_clocks
