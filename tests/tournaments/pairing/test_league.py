from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.tournaments.pairing.league import LARGEST_COUNTED_FIELD, league_stage, league_stages_left
from tests.support.tournaments import field, meetings, played, seeded, seeds, wins, worst_imbalance


def play_stage(present, past, chance):
    stage = league_stage(present, past)
    paired = sum(stage.pairs, ())
    idle = set(present) - set(paired)
    assert paired
    assert len(paired) + len(idle) == len(present)
    assert stage.bye == (idle.pop() if len(idle) == 1 else None)
    return past + played(stage, past[-1].stage + 1 if past else 1, chance)


@pytest.mark.parametrize("size", [*range(2, 18), 31, 32, LARGEST_COUNTED_FIELD + 1, LARGEST_COUNTED_FIELD + 2])
def test_an_unchanged_field_meets_once_each_in_the_fewest_stages_with_starts_always_balanced(size):
    chance, past = Random(size), []
    players = chance.sample(field(size), size)
    for left in range(size - 1 + size % 2, 0, -1):
        assert league_stages_left(players, past) == left
        past = play_stage(players, past, chance)
        assert worst_imbalance(past) <= 1

    assert (league_stage(players, past), league_stages_left(players, past)) == (None, 0)
    everyone = [*players, None] if size % 2 else players
    assert meetings(past) == dict.fromkeys(map(frozenset, combinations(everyone, 2)), 1)


@seeded
@given(st.integers(2, 16), st.integers(0, 10), seeds)
def test_whoever_comes_and_goes_nobody_meets_twice_and_it_ends_when_foretold(size, unsettled_stages, seed):
    chance, past = Random(seed), []
    for _ in range(unsettled_stages):
        present = [player for player in field(size) if chance.random() < 0.8]
        if league_stages_left(present, past):
            past = play_stage(present, past, chance)
    present = chance.sample(field(size), chance.randint(max(2, size - 2), size))
    met = meetings(past)
    most_to_play = max(sum(frozenset((one, other)) not in met for other in present) - 1 for one in present)
    stages = league_stages_left(present, past)
    assert most_to_play <= stages <= most_to_play + 2

    for left in range(stages, 0, -1):
        assert league_stages_left(present, past) == left
        past = play_stage(present, past, chance)
    assert league_stage(present, past) is None
    met = meetings([each for each in past if each.pink])
    assert set(met.values()) == {1}
    assert set(map(frozenset, combinations(present, 2))) <= set(met)


@seeded
@given(st.integers(3, 16), seeds)
def test_a_withdrawal_does_not_lengthen_the_league(size, seed):
    chance, past = Random(seed), []
    for _ in range(chance.randint(1, size - 2)):
        past = play_stage(field(size), past, chance)
    assert league_stages_left(chance.sample(field(size), size - 1), past) <= league_stages_left(field(size), past)


@pytest.mark.parametrize("present", ["", "a", "ab"])
def test_there_is_no_stage_without_two_who_have_not_met(present):
    assert (league_stage(present, wins("ab")), league_stages_left(present, wins("ab"))) == (None, 0)


@pytest.mark.parametrize("size", [4, 6, 8, 12])
def test_everyone_plays_in_the_stage_after_a_late_arrival_makes_the_field_even(size):
    players = list(field(size))
    for late in players:
        past = play_stage([each for each in players if each != late], [], Random(size))
        assert len(league_stage(players, past).pairs) == size // 2, late
