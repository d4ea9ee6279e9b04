from random import Random

import pytest
from hypothesis import given

from app.tournaments.pairing.arena import arena_pairs
from tests.support.tournaments import any_past, complete_pairings, field, meetings, seeded, seeds, wins


def sets(*pairs):
    return set(map(frozenset, pairs))


@seeded
@given(seeds)
@pytest.mark.parametrize("size", range(8))
def test_all_but_one_are_paired_with_the_fewest_repeats_and_then_the_longest_waits(size, seed):
    chance = Random(seed)
    past, waiting = any_past(field(size + 2), chance), chance.sample(field(size + 2), size)
    met = meetings(past)

    def faults(pairs):
        pairs = [pair for pair in pairs if None not in pair]
        times = [met[frozenset(pair)] for pair in pairs]
        return sum(map(bool, times)), sum(times), sum(map(waiting.index, sum(pairs, ())))

    pairs = arena_pairs(waiting, [], past)
    assert len(pairs) * 2 == len(set(sum(pairs, ()))) == size - size % 2
    assert faults(pairs) == min(map(faults, complete_pairings(waiting)))


def test_like_scores_meet():
    assert sets(*arena_pairs("abcd", [], wins("ax", "cy"))) == sets("ac", "bd")


def test_the_longest_waiter_plays_however_far_off_the_scores_are():
    assert sets(*arena_pairs("abc", [], wins("ax", "ay", "az"))) == sets("ab")


def test_whoever_has_started_less_starts():
    assert arena_pairs("ab", [], wins("ax", "yb")) == (("b", "a"),)


def test_two_who_have_just_played_wait_for_a_new_opponent_while_patient():
    assert arena_pairs("ab", "cd", wins("ab")) == ()
    assert arena_pairs("ab", "cd", wins("ab"), patient=False) == (("b", "a"),)


def test_they_play_again_when_waiting_would_bring_nobody_new():
    assert sets(*arena_pairs("ab", [], wins("ab"))) == sets("ab")
    assert sets(*arena_pairs("ab", "cd", wins("ac", "bd", "ad", "bc", "ab"))) == sets("ab")


def test_once_all_have_met_they_wait_for_someone_met_less_often():
    assert arena_pairs("ab", "cd", wins("ac", "bd", "ad", "bc", "ab", "ba")) == ()


def test_among_repeats_the_match_just_played_comes_last():
    past = wins("ac", "bd", "da", "cb", "ab", "cd")
    assert not sets(*arena_pairs("abcd", [], past)) & sets("ab", "cd")
