import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.groups.ratings.glicko import DEVIATIONS, VALUES, VOLATILITIES, Rating, after_match, updated

ratings = st.builds(Rating, st.floats(*VALUES), st.floats(*DEVIATIONS), st.floats(*VOLATILITIES))


def in_bounds(rating):
    numbers = {VALUES: rating.value, DEVIATIONS: rating.deviation, VOLATILITIES: rating.volatility}
    return all(low <= number <= high for (low, high), number in numbers.items())


def test_the_published_example():
    rating = updated(Rating(1500, 200), [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)])
    assert (rating.value, rating.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_period_without_a_match_only_adds_doubt():
    rating = updated(Rating(1600, 200), [])
    assert (rating.value, rating.deviation, rating.volatility) == pytest.approx((1600, 200.27, 0.06), abs=0.01)


def test_newcomers_who_draw_are_provisional_until_their_fifth_match():
    one, other, provisional = Rating(), Rating(), []
    for _ in range(6):
        one, other = after_match(one, other, 0.5)
        provisional.append(one.provisional)
    assert provisional == [True, True, True, True, False, False]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(ratings, ratings)
def test_a_better_result_never_gives_a_worse_rating_and_the_seat_does_not_matter(one, other):
    lost, drew, won = (after_match(one, other, score) for score in (0, 0.5, 1))
    assert lost[0].value <= drew[0].value <= won[0].value
    assert lost[0].value <= one.value <= won[0].value
    assert after_match(other, one, 0) == won[::-1]
    assert all(map(in_bounds, (*lost, *drew, *won)))


@pytest.mark.parametrize("run", [1, 50, 5000])
def test_thousands_of_results_in_runs_stay_in_bounds(run):
    one, other = Rating(), Rating()
    for number in range(5001):
        one, other = after_match(one, other, number // run % 2)
        assert in_bounds(one)
        assert in_bounds(other)
