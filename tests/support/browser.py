"""People at real Chromium windows."""

import os
import shutil
import time
from pathlib import Path

import httpx
from playwright.sync_api import Error, expect

from tests.support.players import LAYOUT, Seated
from tests.support.server import until

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 553}}
PLAIN_HOST = "watch.test"
"""Resolves to the loopback address inside the browser. Unlike `localhost`, it is not a secure context."""
_WHOLE = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]
_REPORTS_OF_THE_LINK = (
    "Failed to load resource",
    "WebSocket connection to",
    "An unknown error occurred when fetching the script",
    "htmx: htmx:ws:error: [object Event]",
    "htmx: htmx:error: Failed to fetch",
)
_IN_VIEW = """(element) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const points = [top + 3, (top + bottom) / 2, bottom - 3].map((y) => [(left + right) / 2, y]);
    const uncovered = points.every((point) => element.contains(document.elementFromPoint(...point)));
    return uncovered && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 0.5;
}"""
_HOLD_TIME = Path(__file__).with_name("page_time.js").read_text()

expect.set_options(timeout=15_000)


def launch(playwright, *flags, whole=False):
    """The Chromium that CHROMIUM names, or one on the PATH, or else Playwright's own.

    Its headless shell draws the same pages for half the work. Only the `whole` browser has notifications.
    """
    found = filter(None, map(shutil.which, _WHOLE if whole else ("chromium-headless-shell", *_WHOLE)))
    path = os.environ.get("CHROMIUM") or next(found, None)
    channel = "chromium" if whole and not path else None
    try:
        return playwright.chromium.launch(executable_path=path, channel=channel, args=[*_FLAGS, *flags])
    except Error as error:
        raise RuntimeError(
            "The browser tests need Chromium: install it, or run `playwright install chromium`."
        ) from error


class HeldRequests:
    """A page's requests to such addresses wait for the test. At the end of a `with` block, they all go on."""

    def __init__(self, page, pattern):
        self._page, self._waiting, self._holding = page, [], True
        page.route(pattern, lambda route: self._waiting.append(route) if self._holding else route.continue_())

    def next(self):
        """Waits for the next request, and returns Playwright's route, to continue or abort."""
        until(lambda: self._page.wait_for_timeout(1) or self._waiting)  # Playwright hears only while it is called
        return self._waiting.pop(0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._holding = False
        while self._waiting:
            self._waiting.pop(0).continue_()


class Person:
    """One browser, with its own cookies. `problems` collects console errors and requests to other hosts."""

    def __init__(self, browser, url, **options):
        self.url, self.touch, self.problems = url, options.get("has_touch", False), []
        self.context = browser.new_context(base_url=url, **({"locale": "en-GB"} | options))
        self.context.set_default_timeout(15_000)
        self.context.on("weberror", lambda error: self.problems.append(error.error))
        self.context.on("console", self._logged)
        self.context.on("request", self._requested)
        self.page = self.context.new_page()

    def _logged(self, message):
        """Chromium also logs each refusal's status, and htmx each connection that a test breaks."""
        if message.type == "error" and not message.text.startswith(_REPORTS_OF_THE_LINK):
            self.problems.append(message.text)

    def _requested(self, request):
        if httpx.URL(request.url).host not in ("127.0.0.1", "localhost", PLAIN_HOST, ""):
            self.problems.append(request.url)

    def open(self, path):
        self.page.goto(path)
        return self

    def sit(self, seated):
        """Be the player that the API made, at their match."""
        self.context.add_cookies([{"name": "watch_player", "value": seated.token, "url": self.url}])
        return self.open(f"/m/{seated.id}")

    def seated(self, client):
        token = next(cookie["value"] for cookie in self.context.cookies() if cookie["name"] == "watch_player")
        return Seated(client, token, self.page.url.split("/m/")[1][:16])

    def control(self, name):
        pressable = self.page.locator("button, a, summary").filter(visible=True)
        return pressable.filter(has=self.page.locator(f'xpath=self::*[normalize-space()="{name}"]')).first

    def hit(self, locator):
        locator.tap() if self.touch else locator.click()

    def press(self, *names):
        for name in names:
            self.hit(self.control(name))

    def give_name(self, name):
        """On the home page, where it is one of the options."""
        if not self.page.get_by_label("Your name").is_visible():
            self.press("More options")
        self.page.get_by_label("Your name").fill(name)

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def move(self, name):
        """Wait until the square is ringed, choose it, and see the pawn there."""
        self.hit(self.page.locator(f'.legal[data-square="{name}"]'))
        self.sees_pawn(name)

    def sees_pawn(self, name):
        expect(self.page.locator(f'.pawn[data-on="{name}"]').first).to_be_attached()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def layout(self):
        letters = self.page.locator("#squares .tile").evaluate_all("tiles => tiles.map(tile => tile.className.at(-1))")
        return "/".join("".join(letters[start : start + 5]) for start in range(0, 25, 5))

    def swaps_towards(self, wanted=LAYOUT):
        """Pairs of squares that turn the draft into `wanted`."""
        names = [file + rank for rank in "54321" for file in "abcde"]
        tiles, wanted = list(self.layout().replace("/", "")), wanted.replace("/", "")
        for index, letter in enumerate(wanted):
            if tiles[index] != letter:
                other = tiles.index(letter, index + 1)
                tiles[index], tiles[other] = tiles[other], tiles[index]
                yield names[index], names[other]

    def drag(self, start, end):
        self.square(start).hover()
        one, other = (self.square(name).bounding_box() for name in (start, end))
        self.page.mouse.move(one["x"] + 20, one["y"] + 20)
        self.page.mouse.down()
        self.page.mouse.move(other["x"] + 25, other["y"] + 25, steps=4)
        self.page.mouse.up()

    def spot(self, locator):
        """The middle of a control that is ready to be pressed, on the screen."""
        locator.click(trial=True)
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_at(self, x, y):
        """A finger does not wait for anything to be ready."""
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def tap_twice(self, locator, gap_ms=250):
        self.tap_twice_at(self.spot(locator), gap_ms)

    def tap_twice_at(self, spot, gap_ms):
        self.page.evaluate(_HOLD_TIME, gap_ms)
        self.tap_at(*spot)
        time.sleep(gap_ms / 1000)
        self.tap_at(*spot)

    def hold(self, pattern="**/*"):
        return HeldRequests(self.page, pattern)

    def in_view(self, locator):
        """Whether all of it is on the screen, with nothing on top of it."""
        expect(locator).to_be_visible()
        expect(self.page.locator("[data-js-resting]")).to_have_count(0)
        return locator.evaluate(_IN_VIEW)

    @property
    def heading(self):
        return self.page.locator("h1")

    @property
    def note(self):
        return self.page.locator("#note")
