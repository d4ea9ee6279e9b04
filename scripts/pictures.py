"""Draw the project's pictures with the real pages, in Chromium.

python -m scripts.pictures          the README's pictures, the app's icons and the link preview
python -m scripts.pictures --all    every page and phase, in screenshots/, to look through
"""

import itertools
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from app.resources import STATIC
from tests.support.browser import DESKTOP, PHONE, Person, launch
from tests.support.players import pair, play_round
from tests.support.server import Server
from tests.support.tour import BLOCKED, tour

HOME = Path(__file__).parents[1]
SCREENS: dict[str, Any] = {"phone": PHONE, "desktop": DESKTOP}

# The pages' own styles draw the icon and the preview; these only crop and arrange them.
_ICON = """
html { scrollbar-gutter: auto; }
.masthead, footer, .pitch, .start, .doors, .ranks, .files, .board::before { display: none; }
.hero .show { position: fixed; inset: -70.9vw auto auto -35.9vw; width: 200vw; margin: 0; }
.board { border-radius: 0; background: #5d3720; } .tile { background: var(--fill); }
.square::after, .pawn.f3 { display: none; }
.square { visibility: hidden; } .square > .tile { visibility: inherit; }
.squares > :is(:nth-child(3), :nth-child(4)) > :is(:nth-child(2), :nth-child(3)) > .square { visibility: visible; }
"""
_PREVIEW = """
.masthead nav, footer, .start, .doors { display: none; } html { scrollbar-gutter: auto; }
.logo { position: fixed; top: 150px; left: 660px; font-size: 7rem; }
.hero .show { position: fixed; top: 40px; left: 50px; width: 550px; }
.hero .pitch { position: fixed; top: 290px; left: 664px; width: 480px; } .pitch h1 { display: none; }
.pitch p { font-size: 1.9rem; line-height: 1.3; }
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
    shoot(desktop.open(f"/m/{ana.id}/replay/1/1"), HOME / "docs/pictures/review.jpg")


def icons(browser: Browser, server: Server) -> None:
    square, wide = {"width": 512, "height": 512}, {"width": 1200, "height": 630}
    for name, size, scale, style in (
        ("192.png", square, 3 / 8, _ICON),
        ("512.png", square, 1, _ICON),
        ("preview.jpg", wide, 1, _PREVIEW),
    ):
        person = Person(browser, server.url, viewport=size, device_scale_factor=scale, bypass_csp=True)
        person.open("/").page.add_style_tag(content=style)
        shoot(person, STATIC / "icons" / name)
        if name.endswith(".png"):  # a phone may fetch an icon on its first visit
            with Image.open(STATIC / "icons" / name) as icon:
                icon.convert("RGB").quantize(64).save(STATIC / "icons" / name, optimize=True)


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        with Server(f"sqlite:///{folder}/watch.db", Path(folder), rate_limits="off") as server:
            server.client().get("/puzzles").raise_for_status()  # answers once the solver has loaded
            for draw in (everything,) if "--all" in sys.argv else (readme, icons):
                draw(browser, server)


if __name__ == "__main__":
    main()
