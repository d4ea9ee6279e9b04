"""A player with no name goes by their animal on a shared device, and is never given a made-up name."""

import pytest

from tests.support.pages import press, text_of
from tests.support.players import pair


@pytest.mark.parametrize(("language", "animal"), [("en", "Penguin"), ("es", "Pingüino")])
@pytest.mark.parametrize("path", ["/switch", "/one-device"])
@pytest.mark.sqlite_only
def test_the_lists_of_who_is_here_name_the_animal(browser, path, language, animal):
    tablet = browser()
    press(tablet, tablet.get("/"), "Play a friend")
    tablet.post("/face", data={"face": "penguin"})
    press(tablet, tablet.get("/switch"), "Someone new")
    assert animal in text_of(tablet.get(path, headers={"Accept-Language": language}))


@pytest.mark.parametrize(
    ("name", "heading", "prompt"),
    [
        (None, "Your challenge is sent", "Waiting for your friend"),
        ("Ana", "You have challenged Ana", "Waiting for Ana"),
    ],
)
def test_a_waiting_challenge_reads_well_with_or_without_a_name(client, browser, name, heading, prompt):
    me = browser(pair(client, name=name, setup="random")[1])
    said = text_of(press(me, me.get("/people"), "Challenge"))
    assert (heading in said, prompt in said) == (True, True)
