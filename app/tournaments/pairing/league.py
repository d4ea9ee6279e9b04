"""League: all against all, once.

It follows a timetable while that is a shortest way to finish, as it always is for a field that has not changed.
Otherwise each stage pairs as many as possible, and first those with the most opponents left.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations
from math import ceil

from app.tournaments.pairing.history import PairingHistory
from app.tournaments.pairing.matching import Edge, heaviest_matching
from app.tournaments.pairing.results import Pair, Pairing, Stage

LARGEST_COUNTED_FIELD = 40


def league_stage(players: Sequence[str], past: Sequence[Pairing]) -> Stage | None:
    """The next stage for those present, or `None` when they have all been paired with each other."""
    history = PairingHistory(past)
    field = _field(players, history)
    edges = next(_stages(len(field), _unmet(field, players, history)), None)
    if edges is None:
        return None
    seed = {player: position for position, player in enumerate(players)}
    pairs = [_seated(field, edge, history) for edge in edges]
    pairs.sort(key=lambda pair: min(seed[player] for player in pair))
    idle = set(players).difference(*pairs)
    bye = idle.pop() if len(idle) == 1 else None
    return Stage(pairs=tuple(pairs), bye=bye, second_bye=bye in history.byes)


def league_stages_left(players: Sequence[str], past: Sequence[Pairing]) -> int:
    """How many more stages there are if nobody comes or goes. For a large field that has changed, at least how many."""
    history = PairingHistory(past)
    field = _field(players, history)
    unmet = _unmet(field, players, history)
    if len(players) > LARGEST_COUNTED_FIELD:
        return _fewest_stages(Counter(chain.from_iterable(unmet)).values())
    return sum(1 for _ in _stages(len(field), unmet))


def _field(players: Sequence[str], history: PairingHistory) -> list[str]:
    """Everyone who has taken part, in an order that a withdrawal does not disturb."""
    return sorted({*players, *history.met, *history.byes})


def _unmet(field: Sequence[str], players: Sequence[str], history: PairingHistory) -> list[Edge]:
    present = set(players)
    positions = [position for position, player in enumerate(field) if player in present]
    return [(one, other) for one, other in combinations(positions, 2) if not history.meetings(field[one], field[other])]


def _seated(field: Sequence[str], edge: Edge, history: PairingHistory) -> Pair:
    """Whoever has started less starts, and between equals the timetable decides."""
    orange, pink = sorted((field[each] for each in _sides(len(field), edge)), key=history.extra_starts.__getitem__)
    return orange, pink


def _stages(size: int, edges: Sequence[Edge]) -> Iterator[list[Edge]]:
    """Each stage depends only on the edges left, so playing the first leaves the rest as they were foretold."""
    slots = {edge: _slot(size, edge) for edge in edges}
    while slots:
        to_play = Counter(chain.from_iterable(slots))
        timetable = Counter(slots.values())
        if len(timetable) == _fewest_stages(to_play.values()):
            first = max(sorted(timetable), key=timetable.__getitem__)  # a late arrival leaves a thin slot: it waits
            stage = [edge for edge, slot in slots.items() if slot == first]
        else:
            stage = heaviest_matching(size, {(one, other): to_play[one] * to_play[other] for one, other in slots})
        yield stage
        for edge in stage:
            del slots[edge]


def _fewest_stages(to_play: Collection[int]) -> int:
    """A lower bound, from how many opponents each unfinished player has left."""
    return max(*to_play, ceil(sum(to_play) // 2 / (len(to_play) // 2))) if to_play else 0


def _circle(size: int) -> int:
    """The timetable seats an odd number in a circle. In an even field, the last player stands outside it."""
    return size - 1 + size % 2


def _slot(size: int, edge: Edge) -> int:
    """In slot n, those equally far from n on each side meet, and n meets the outsider or has the bye."""
    one, other = edge
    circle = _circle(size)
    return one if other == circle else (one + other) * (circle + 1) // 2 % circle


def _sides(size: int, edge: Edge) -> Edge:
    """Orange first, such that nobody on the timetable is ever more than one start out of balance."""
    one, other = edge
    circle = _circle(size)
    lower_starts = one % 2 == 0 if other == circle else (one - _slot(size, edge)) % circle % 2 == 1
    return edge if lower_starts else (other, one)
