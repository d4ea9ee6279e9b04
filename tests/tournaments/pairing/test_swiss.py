import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.matches.model.results import Result
from app.tournaments.pairing.results import Pairing, Stage
from app.tournaments.pairing.swiss import swiss_stage
from tests.support.tournaments import (
    any_past,
    complete_pairings,
    field,
    meetings,
    played,
    seeded,
    seeds,
    wins,
    worst_imbalance,
)


def tournament(size, stages, seed, look_ahead=True):
    chance, past = Random(seed), []
    for number in range(1, stages + 1):
        stage = swiss_stage(field(size), past, stages_left=stages - number if look_ahead else 0)
        past += played(stage, number, chance)
    return past


@seeded
@given(seeds, st.integers(0, 4))
@pytest.mark.parametrize("size", range(1, 9))
def test_no_other_pairing_has_fewer_repeats_and_second_byes_and_each_is_told(size, seed, stages_left):
    chance = Random(seed)
    past, present = any_past(field(size + 2), chance), chance.sample(field(size + 2), size)
    met = meetings(past)
    stage = swiss_stage(present, past, stages_left=stages_left)

    assert sorted(sum(stage.pairs, (stage.bye,) if stage.bye else ())) == sorted(present)
    assert stage.repeats == tuple(pair for pair in stage.pairs if frozenset(pair) in met)
    assert stage.second_bye == (frozenset((stage.bye, None)) in met)
    fewest = min(sum(frozenset(pair) in met for pair in each) for each in complete_pairings(present))
    assert len(stage.repeats) + stage.second_bye == fewest


@seeded
@given(st.integers(3, 12), seeds)
def test_a_small_field_can_play_as_many_stages_as_a_league_with_no_repeat(size, seed):
    assert max(meetings(tournament(size, size - 1 + size % 2, seed)).values()) == 1


def test_six_players_can_reach_a_dead_end_without_looking_ahead():
    def most_meetings(look_ahead):
        return max(max(meetings(tournament(6, 5, seed, look_ahead)).values()) for seed in range(30))

    assert (most_meetings(look_ahead=False), most_meetings(look_ahead=True)) == (2, 1)


@seeded
@given(st.integers(6, 32), seeds)
def test_nobody_is_more_than_two_starts_out_of_balance(size, seed):
    assert worst_imbalance(tournament(size, min(7, size // 2), seed)) <= 2


@seeded
@given(st.integers(2, 24), seeds)
def test_the_same_past_gives_the_same_stage(size, seed):
    past = tournament(size, 3, seed)
    assert pickle.loads(pickle.dumps(swiss_stage(field(size), past))) == swiss_stage(field(size), past[::-1])


def test_at_first_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    assert swiss_stage("abcdefg", []) == Stage(pairs=(("a", "d"), ("e", "b"), ("c", "f")), bye="g")


def test_winners_meet_on_the_top_board_and_whoever_has_not_started_does():
    past = [
        Pairing(stage=1, orange="a", pink="c", result=Result.PINK),
        Pairing(stage=1, orange="d", pink="b", result=Result.ORANGE),
    ]
    assert swiss_stage("abcd", past).pairs == (("c", "d"), ("b", "a"))


def test_the_bye_goes_to_a_low_scorer_who_has_played_before_a_late_arrival():
    assert swiss_stage("abcde", wins("ca", "db")).bye == "b"


def test_a_repeat_that_must_be_is_of_those_who_have_met_least():
    past = wins("ab", "cd", "ac", "bd", "ad", "bc", "ab", "ac")
    assert {frozenset(pair) for pair in swiss_stage("abcd", past).repeats} == {frozenset("ad"), frozenset("bc")}


def test_nobody_present_makes_an_empty_stage():
    assert swiss_stage([], wins("ab")) == Stage(pairs=())
