"""Swiss: each stage pairs those with like scores who have not met."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from app.tournaments.pairing.history import PairingHistory
from app.tournaments.pairing.lookahead import with_a_way_on
from app.tournaments.pairing.matching import Edge, heaviest_matching, weigh
from app.tournaments.pairing.results import WIN_SCORE, Format, Pairing, Stage
from app.tournaments.pairing.standings import RunningScore, tallies

MOST_EXTRA_STARTS = 2


class _Cost(NamedTuple):
    """What is wrong with a pair or a bye, gravest first."""

    repeated: bool
    times_before: int
    unkind: bool
    """Someone's starts get too far out of balance, or a late arrival sits out before they have played."""
    score_gap: int
    start_clash: int
    out_of_order: int


def swiss_stage(players: Sequence[str], past: Sequence[Pairing], *, stages_left: int = 0) -> Stage:
    """Pairs those present, given in seed order. `stages_left` is how many stages are to follow this one."""
    if not players:
        return Stage(pairs=())
    history, tally = PairingHistory(past), tallies(Format.SWISS, past)
    ranked = sorted(players, key=lambda player: -tally[player].score)
    costs = _pair_costs(ranked, tally, history)
    nobody = size = len(ranked)
    if size % 2:
        costs |= _bye_costs(ranked, tally, history)
        size += 1
    weights = weigh(size, costs)
    fresh = {edge for edge, cost in costs.items() if not cost.repeated}
    matching = with_a_way_on(size, heaviest_matching(size, weights), weights, fresh, stages_left)

    boards = [(ranked[one], ranked[other]) for one, other in matching if other != nobody]
    pairs = tuple(history.seated(*(pair[::-1] if board % 2 else pair)) for board, pair in enumerate(boards))
    bye = next((ranked[one] for one, other in matching if other == nobody), None)
    return Stage(
        pairs=pairs,
        bye=bye,
        repeats=tuple(pair for pair in pairs if history.meetings(*pair)),
        second_bye=bye in history.byes,
    )


def _pair_costs(ranked: Sequence[str], tally: Mapping[str, RunningScore], history: PairingHistory) -> dict[Edge, _Cost]:
    """Other things being equal, the top half of those on one score meets the bottom half."""
    scores = [tally[player].score for player in ranked]
    level = Counter(scores)
    costs = {}
    for (upper, one), (lower, other) in combinations(enumerate(ranked), 2):
        meetings, clash = history.meetings(one, other), history.start_clash(one, other)
        lopsided = clash > 0 and min(abs(history.extra_starts[each]) for each in (one, other)) >= MOST_EXTRA_STARTS
        gap = scores[upper] - scores[lower]
        ideal_distance = 1 if gap else level[scores[upper]] // 2
        out_of_order = (lower - upper - ideal_distance) ** 2
        costs[upper, lower] = _Cost(meetings > 0, meetings, lopsided, gap**2, clash, out_of_order)
    return costs


def _bye_costs(ranked: Sequence[str], tally: Mapping[str, RunningScore], history: PairingHistory) -> dict[Edge, _Cost]:
    """The bye is one more opponent, a win below the lowest score.

    Among equals it goes to whoever has played most, and then to the last seed.
    """
    nobody = len(ranked)
    score = tally[ranked[-1]].score - WIN_SCORE
    queue = sorted(ranked, key=lambda player: (-tally[player].score, len(tally[player].opponents)))[::-1]
    costs, anyone_has_played = {}, any(tally[player].opponents for player in ranked)
    for position, player in enumerate(ranked):
        byes, gap = history.byes[player], tally[player].score - score
        costs[position, nobody] = _Cost(
            byes > 0,
            byes,
            anyone_has_played and not tally[player].opponents,
            gap**2,
            0,
            queue.index(player) * nobody**2,
        )
    return costs
