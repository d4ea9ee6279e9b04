from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.groups.tournaments.model.results import Format, Pairing, Result
from app.groups.tournaments.model.standings import league_standings, standings
from tests.support.tournaments import any_past, field, seeded, seeds, wins


@seeded
@given(st.integers(0, 9), seeds)
@pytest.mark.parametrize("format", Format)
def test_the_table_adds_up_and_is_in_order(format, size, seed):
    chance = Random(seed)
    players = chance.sample(field(size), size)
    past = any_past(players, chance)
    decided = [each for each in past if each.pink and each.result not in (None, Result.VOID)]
    rows = standings(format, players, past)
    scores = {row.player: row.score for row in rows}
    swiss = format is Format.SWISS

    def merit(row):
        return row.score, row.opponents_score if swiss else 0, row.points_for - row.points_against

    assert sorted(row.player for row in rows) == sorted(players)
    assert rows == sorted(rows, key=lambda row: (row.place, players.index(row.player)))
    assert rows == standings(format, players, decided[::-1] + [each for each in past if not each.pink])
    for row in rows:
        matches = [(each.pink, each.orange_points, each.pink_points) for each in decided if each.orange == row.player]
        matches += [(each.orange, each.pink_points, each.orange_points) for each in decided if each.pink == row.player]
        assert row.place == 1 + sum(merit(other) > merit(row) for other in rows)
        assert row.score == 2 * row.won + row.drawn + (2 * row.byes if swiss else 0)
        assert row.won + row.drawn + row.lost == len(matches)
        assert row.opponents_score == sum(scores[opponent] for opponent, _, _ in matches)
        assert (row.points_for, row.points_against) == (sum(m[1] for m in matches), sum(m[2] for m in matches))


@pytest.mark.parametrize(
    ("result", "scores"),
    [(Result.ORANGE, (2, 0)), (Result.PINK, (0, 2)), (Result.DRAW, (1, 1)), (Result.VOID, (0, 0)), (None, (0, 0))],
)
def test_what_a_result_scores(result, scores):
    rows = standings(Format.LEAGUE, "ab", [Pairing(stage=1, orange="a", pink="b", result=result)])
    assert {row.player: row.score for row in rows} == dict(zip("ab", scores, strict=True))


@pytest.mark.parametrize(("format", "score"), [(Format.SWISS, 2), (Format.LEAGUE, 0)])
def test_what_a_bye_scores(format, score):
    [row] = standings(format, "a", [Pairing(stage=1, orange="a", pink=None)])
    assert (row.score, row.byes, row.won) == (score, 1, 0)


def test_full_ties_share_a_place_in_seed_order():
    rows = standings(Format.SWISS, "dcba", wins("ab", "cd"))
    assert [(row.place, row.player) for row in rows] == [(1, "c"), (1, "a"), (3, "d"), (3, "b")]


def test_someone_left_out_of_the_table_still_counts_as_an_opponent():
    rows = standings(Format.SWISS, "ba", wins("ax", "by", "xy"))
    assert [(row.player, row.opponents_score) for row in rows] == [("a", 2), ("b", 0)]


def league_table(pairings, gone, **options):
    return {each.player: (each.place, each.score) for each in league_standings("abcde", pairings, gone, **options)}


@pytest.mark.parametrize("met", "abcd")
def test_it_is_no_gain_to_have_met_someone_who_left_a_league_early(met):
    rest = wins(("a", "b"), ("b", "c"), ("c", "d"))
    tables = [league_table(rest + wins(pair), ["e"]) for pair in ((met, "e"), ("e", met))]
    assert tables == [{"a": (1, 2), "b": (1, 2), "c": (1, 2), "d": (4, 0), "e": (5, 0)}] * 2


def test_whoever_leaves_a_league_after_half_of_it_loses_the_rest():
    played = wins(("e", "a"), ("b", "e"))
    assert league_table(played, ["e"]) == {"b": (1, 2), "c": (1, 2), "d": (1, 2), "e": (1, 2), "a": (5, 0)}
    assert league_table(played, ["e"], cut_short=True)["c"] == (3, 0)


def test_the_match_that_someone_left_is_not_one_that_they_completed():
    left = Pairing(stage=2, orange="b", pink="e", result=Result.ORANGE, walkover=True)
    assert {score for _, score in league_table([*wins(("e", "a")), left], ["e"]).values()} == {0}
