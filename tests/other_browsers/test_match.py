"""WebKit plays Firefox. Each lays a board, by clicks and by drags, and sees the other's moves arrive."""

import os
from pathlib import Path

from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.support.browser import Person
from tests.support.players import CAPTURE, LAYOUT

WATCH_FOR_PROBLEMS = """
    window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
    addEventListener("htmx:error", (event) => problems.push(String(event.detail.error)));
"""
SWAP = """
    const [address, swaps, done] = arguments;
    (async () => {
        for (const [picked, square] of swaps) {
            const body = new URLSearchParams({ picked, square });
            if (!(await fetch(address, { method: "POST", body })).ok) return false;
        }
        return true;
    })().then(done);
"""


class Player:
    swaps_towards = Person.swaps_towards

    def __init__(self, name, driver, url):
        self.name, self.driver = name, driver
        driver.set_window_size(1280, 900)
        driver.get(f"{url}/rules")
        driver.delete_all_cookies()

    def until(self, condition, what):
        passing = [ElementClickInterceptedException, StaleElementReferenceException]
        return WebDriverWait(self.driver, 30, 0.05, passing).until(lambda _: condition(), f"{self.name}: {what}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, selector, by=By.CSS_SELECTOR):
        def clicked():
            settled = (
                "return 'jsOn' in document.documentElement.dataset && !document.querySelector('[data-js-resting]')"
            )
            shown = [each for each in self.driver.find_elements(by, selector) if each.is_displayed()]
            if not shown or not self.driver.execute_script(settled):
                return False
            shown[0].click()
            return True

        self.until(clicked, selector)

    def press(self, name):
        self.click(f'//*[self::button or self::a or self::summary][normalize-space()="{name}"]', By.XPATH)

    def sees(self, text):
        self.until(lambda: text in self.driver.execute_script("return document.body.innerText"), text)

    def layout(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('#squares .tile')].map((tile) => tile.className.at(-1)).join('')"
        )

    def drag(self, start, end):
        self.until(lambda: not self.driver.find_elements(By.CSS_SELECTOR, "[data-js-resting]"), "rested")
        one, other = (self.find(f'[data-square="{name}"]') for name in (start, end))
        hand = ActionChains(self.driver, duration=50)
        hand.click_and_hold(one).move_by_offset(12, 12).move_to_element(other).release().perform()

    def lay(self):
        """The last two swaps are a drag and a pair of clicks. The rest go behind the page's back, which is quicker."""
        address = self.find("[data-swaps]").get_attribute("action")
        *unseen, dragged, clicked = self.swaps_towards(LAYOUT)
        assert self.driver.execute_async_script(SWAP, address, unseen)
        self.drag(*dragged)
        for name in clicked:
            self.click(f'[data-square="{name}"]')
        self.until(lambda: self.layout() == LAYOUT.replace("/", ""), "the board as it was laid")
        self.press("Confirm the board")

    def photograph(self, scene):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.name}-{scene}.png")


def take_turns(starter, setter, moves):
    for ply, square in enumerate(moves):
        mover, other = (setter, starter) if ply % 2 else (starter, setter)
        mover.click(f'.legal[data-square="{square}"]')
        for each in (mover, other):
            each.find(f'.pawn[data-on="{square}"]')


def test_webkit_and_firefox_play_a_match(drivers, server):
    ana, ben = (Player(name, drivers[name], server.url) for name in ("webkit", "firefox"))
    ana.driver.get(server.url)
    ana.press("More options")
    ana.find("[name=name]").send_keys("Ana")
    Select(ana.find("[name=setup]")).select_by_value("setter")
    Select(ana.find("[name=rounds]")).select_by_visible_text("2")
    ana.press("Play a friend")
    ben.driver.get(ana.find("#link").get_attribute("value"))
    ben.find("[name=name]").send_keys("Ben")
    ben.press("Join")
    ben.sees("Ana is laying the tiles.")
    for each in (ana, ben):
        each.driver.execute_script(WATCH_FOR_PROBLEMS)

    ana.lay()
    take_turns(ben, ana, CAPTURE[:4])
    for each in (ana, ben):
        each.photograph("playing")
    ben.drag("a2", "b2")
    ana.click('.legal[data-square="b2"]')
    ben.sees("Ana captured your pawn. Ana scores 21 points.")

    ben.press("Next round: your turn")
    ben.lay()
    ana.press("Next round: your turn")
    take_turns(ana, ben, ["a1", "b3"])
    ana.drag("a1", "b1")
    ben.sees("Ana wins the match, 45–0")
    ana.sees("You win the match, 45–0")
    for each in (ana, ben):
        each.photograph("over")
        # A reload would have lost the list, so every move came live.
        assert each.driver.execute_script("return window.problems") == []
