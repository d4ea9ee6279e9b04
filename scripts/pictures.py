"""Draw the project's pictures with the real pages, in Chromium.

python -m scripts.pictures          the README's pictures, the app's icons and the link preview
python -m scripts.pictures --all    every page and phase, in screenshots/, to look through
"""

import io
import itertools
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright
from resvg_py import svg_to_bytes

from app.core.resources import STATIC
from tests.support.browser import DESKTOP, PHONE, Person, launch
from tests.support.players import pair, play_round
from tests.support.server import Server
from tests.support.tour import BLOCKED, tour

HOME = Path(__file__).parents[1]
SCREENS: dict[str, Any] = {"phone": PHONE, "desktop": DESKTOP}

# The pages' own styles draw the preview; this only arranges them.
_PREVIEW = """
.masthead nav, footer, .start, .doors, .slogan, main a { display: none !important; } html { scrollbar-gutter: auto; }
.logo { position: fixed; top: 150px; left: 660px; font-size: 7rem; } .logo img { width: 110px; height: 110px; }
.first-lesson > div { position: fixed; top: 40px; left: 50px; width: 550px; }
.first-lesson p { position: fixed; top: 310px; left: 664px; width: 480px; gap: 1.2rem; font-size: 2.4rem; }
.first-lesson .chip { width: 88px; height: 88px; }
"""


def shoot(person: Person, path: Path, full_page: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    person.page.screenshot(
        path=path, animations="disabled", full_page=full_page, quality=90 if path.suffix == ".jpg" else None
    )


def everything(browser: Browser, server: Server) -> None:
    for screen, language, theme in itertools.product(SCREENS, ("en", "es"), ("light", "dark")):
        person = Person(browser, server.url, locale=language, color_scheme=theme, **SCREENS[screen])
        for stop in tour(person, server.client()):
            shoot(person, HOME / "screenshots" / f"{screen}-{language}-{theme}" / f"{stop}.png", full_page=True)
        person.context.close()


def readme(browser: Browser, server: Server) -> None:
    ana, ben = pair(server.client())
    play_round(ana, ben)
    ben.lay(BLOCKED[0])
    play_round(ana, ben, ["b1", "e3", "b2", "d3", "c2", "d4"])
    phone = Person(browser, server.url, locale="es", color_scheme="dark", device_scale_factor=1.25, **PHONE).sit(ben)
    desktop = Person(browser, server.url, **DESKTOP).sit(ana)
    phone.page.locator(".presence.here").wait_for()
    shoot(desktop, HOME / "docs/pictures/match.jpg")
    shoot(phone, HOME / "docs/pictures/phone.jpg")
    shoot(desktop.open(f"/m/{ana.id}/replay"), HOME / "docs/pictures/review.jpg")


def icons(browser: Browser, server: Server) -> None:
    logo = (STATIC / "icons/tab.svg").read_text().replace("<svg ", '<svg x="9" y="9" width="30" height="30" ', 1)
    # A launcher may crop the icon to a circle.
    icon = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">{logo}</svg>'
    for size in (192, 512):
        drawn = svg_to_bytes(svg_string=icon, width=size, height=size, background="#5d3720")
        with Image.open(io.BytesIO(drawn)) as image:  # few colours, since a phone may fetch it on its first visit
            image.convert("RGB").quantize(32).save(STATIC / f"icons/{size}.png", optimize=True)
    person = Person(browser, server.url, viewport={"width": 1200, "height": 630}, bypass_csp=True)
    person.open("/").page.add_style_tag(content=_PREVIEW)
    shoot(person, STATIC / "icons/preview.jpg")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright, whole=True)
        with Server(f"sqlite:///{folder}/watch.db", Path(folder), rate_limits="off") as server:
            server.client().get("/puzzles").raise_for_status()  # answers once the solver has loaded
            for draw in (everything,) if "--all" in sys.argv else (readme, icons):
                draw(browser, server)


if __name__ == "__main__":
    main()
