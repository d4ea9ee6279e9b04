from itertools import permutations

from app.rules import SQUARES
from app.web.views.arrows import link_between
from tests.support.pages import Page
from tests.support.people import friends


def test_the_equals_sign_is_never_on_a_tiles_symbol():
    for one, other in permutations(SQUARES, 2):
        link = link_between(one, other)
        assert 0 in (link.x % 100, link.y % 100)


def test_find_the_better_move_marks_the_move_that_was_played(client, browser):
    ana, _ = friends(client)
    page = browser(ana).get(f"/m/{ana.id}/mistakes/pink/1")
    (marked,) = (each for _, each in Page(page).tags if "played in the match" in each.get("aria-label", ""))
    assert f'chose <bdi translate="no">{marked["data-square"]}' in page.text
