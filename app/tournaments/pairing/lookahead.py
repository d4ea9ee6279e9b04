"""Keeps a small Swiss field out of dead ends.

Six players can be paired for three stages so that those yet to meet form two triangles, and the fourth must repeat.
"""

from collections.abc import Collection, Mapping

from app.tournaments.pairing.matching import Edge, heaviest_matching

LARGEST_FIELD = 20
SEARCH_STEPS = 3_000


def with_a_way_on(
    size: int, best: list[Edge], weights: Mapping[Edge, int], fresh: set[Edge], stages_left: int
) -> list[Edge]:
    """`best`, or a matching near it after which more of the stages left can be made of `fresh` edges alone."""
    if size > LARGEST_FIELD or not fresh.issuperset(best):
        return best
    fewest_opponents = min(sum(player in edge for edge in fresh) for player in range(size))
    # Dirac's theorem: there is a complete pairing while everyone can still meet half of the field.
    if fewest_opponents - stages_left >= size // 2:
        return best
    for ahead in range(min(stages_left, fewest_opponents - 1), 0, -1):
        if _plan(size, fresh.difference(best), ahead):
            return best
        if plan := _plan(size, fresh, ahead + 1):
            near = [heaviest_matching(size, {edge: weights[edge] for edge in weights if edge != out}) for out in best]
            for each in sorted(near + plan, key=lambda matching: -sum(weights[edge] for edge in matching)):
                if each in plan or (fresh.issuperset(each) and _plan(size, fresh.difference(each), ahead)):
                    return each
    return best


def _plan(size: int, edges: Collection[Edge], stages: int) -> list[list[Edge]] | None:
    """So many complete pairings with no edge in common, if a search of bounded length finds them."""
    everyone, boards = (1 << size) - 1, size // 2
    unmet = [0] * size  # Sets of players are bits of a number.
    chosen: list[Edge] = []
    steps = 0

    def flip(one: int, other: int) -> None:
        unmet[one] ^= 1 << other
        unmet[other] ^= 1 << one

    def extend(free: int) -> bool:
        nonlocal steps
        if len(chosen) == stages * boards:
            return True
        steps += 1
        free = free or everyone
        waiting = [player for player in range(size) if free >> player & 1]
        one = min(waiting, key=lambda player: (unmet[player] & free).bit_count())
        # Stages can come in any order, so one first choice is enough for a player who needs every opponent left.
        needs_all = free == everyone and unmet[one].bit_count() == stages - len(chosen) // boards
        for other in [player for player in waiting if unmet[one] >> player & 1][: 1 if needs_all else None]:
            if steps > SEARCH_STEPS:
                break
            flip(one, other)
            chosen.append((min(one, other), max(one, other)))
            if extend(free ^ (1 << one) ^ (1 << other)):
                return True
            chosen.pop()
            flip(one, other)
        return False

    for edge in edges:
        flip(*edge)
    if not extend(everyone):
        return None
    return [sorted(chosen[first : first + boards]) for first in range(0, len(chosen), boards)]
