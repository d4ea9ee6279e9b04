"""Made-up tournaments for the tests of pairing, and every way to pair a small field."""

from collections import Counter
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st

from app.matches.model.results import Result
from app.tournaments.pairing.results import Pairing

seeded = settings(derandomize=True, max_examples=60, deadline=None)
seeds = st.integers(0, 2**32)


def field(size):
    return [f"p{number}" for number in range(size)]


def played(stage, number, chance):
    """The pairings of a stage, with results drawn by lot."""
    results = chance.choices(list(Result), weights=(8, 8, 3, 1), k=len(stage.pairs))
    pairings = [
        Pairing(stage=number, orange=orange, pink=pink, result=result)
        for (orange, pink), result in zip(stage.pairs, results, strict=True)
    ]
    return pairings + ([Pairing(stage=number, orange=stage.bye, pink=None)] if stage.bye else [])


def wins(*pairs):
    """One stage for each pair, won by orange."""
    return [
        Pairing(stage=number, orange=orange, pink=pink, result=Result.ORANGE)
        for number, (orange, pink) in enumerate(pairs, 1)
    ]


def any_past(players, chance):
    """Pairings and byes that follow no system, from a few to most of those possible."""
    share = chance.random()
    pairs = [chance.sample(pair, 2) for pair in combinations(players, 2)] + [(player, None) for player in players]
    return [
        Pairing(
            stage=chance.randint(1, 9),
            orange=orange,
            pink=pink,
            result=chance.choice([*Result, None]) if pink else None,
            orange_points=chance.randrange(4),
            pink_points=chance.randrange(4),
        )
        for orange, pink in pairs + chance.sample(pairs, len(pairs) // 4)
        if chance.random() < share
    ]


def meetings(past):
    """How often each two were paired. A bye is a meeting with `None`."""
    return Counter(frozenset((each.orange, each.pink)) for each in past)


def worst_imbalance(past):
    starts = Counter(each.orange for each in past if each.pink)
    starts.subtract(each.pink for each in past if each.pink)
    return max(map(abs, starts.values()), default=0)


def complete_pairings(players):
    """In an odd field, one is paired with `None`."""
    if not players:
        yield []
        return
    first, *rest = [*players, None] if len(players) % 2 else players
    for other in rest:
        for others in complete_pairings([each for each in rest if each != other]):
            yield [(first, other), *others]
