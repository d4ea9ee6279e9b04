"""How little stands between a newcomer and their first move, and how few ways there are to learn."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

pytestmark = pytest.mark.still

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}
_WORDS_ON_SCREEN = """() => {
    scrollTo(0, 0); // Playwright scrolls when it tries a tap again
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    for (let node; (node = walker.nextNode()); ) {
        const chosen = node.parentElement.closest("option:checked")?.closest("select");
        const element = chosen ?? node.parentElement, {top, width} = element.getBoundingClientRect();
        const shown = element.checkVisibility({visibilityProperty: true}) && width > 1 && top < innerHeight;
        if (shown && !element.closest(".board, .unseen")) words.push(...(node.data.match(/[\\p{L}\\d’]+/gu) ?? []));
    }
    return words.filter((word) => !/\\d/.test(word));
}"""
_LEARNING = ("learn", "path", "puzzles", "train", "run")


def test_a_newcomer_moves_after_three_taps_and_sixty_words(person):
    """The taps are Play, a start and a step. What stays on the screen is read once, and c3 is no word."""
    child = person(**TALL_PHONE).open("/")
    home = child.page.evaluate(_WORDS_ON_SCREEN)
    child.press("Play the computer")
    legal = child.page.locator(".legal[data-square]")
    expect(legal.first).to_be_visible()
    placing = child.page.evaluate(_WORDS_ON_SCREEN)
    child.move("c3")
    expect(child.page.locator("#pawn-pink")).to_be_attached()
    expect(legal).to_have_count(4)
    moving = [word for word in child.page.evaluate(_WORDS_ON_SCREEN) if word not in placing]
    child.move(legal.first.get_attribute("data-square"))
    masthead = child.page.locator(".masthead").inner_text().split()
    read = home + [word for word in placing if word not in masthead] + moving
    assert len(read) <= 60, " ".join(read)


def test_a_tap_on_the_home_board_plays(person):
    child = person(**TALL_PHONE).open("/")
    child.move("d2")
    child.sees("Same colour: you win the round!")


def test_there_are_three_doors_to_learning(person, seats):
    for child in (person(**TALL_PHONE), person(**TALL_PHONE).sit(seats[0])):
        links = child.open("/").page.locator("a[href]").evaluate_all("links => links.map(link => link.pathname)")
        assert {link.split("/")[1] for link in links}.intersection(_LEARNING) == {"path", "puzzles", "train"}
