"""The site's cookies. Their names and contents outlive releases.

Installations on one host share cookies whatever their ports. So a cookie that holds tokens is never overwritten
unless this installation knows them: it takes the next free name of `watch_player`, `watch_player_2` and so on.
"""

from itertools import chain, count

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.web.site import Site

PLAYER = "watch_player"
NEXT_PLAYER = "watch_next"
OTHER_PLAYERS = "watch_others"
"""The tokens of the others who play on this device, joined by dots."""
TABLET = "watch_tablet"
"""The token of a class's tablet or projector."""
LANGUAGE = "watch_language"
THEME = "watch_theme"
ZONE = "watch_zone"
"""Set by the page's script, which alone knows the time zone."""
TOUCH = "watch_touch"
"""Set by the page's script on a touch screen that says it is a Mac, which is an iPad."""
CHOICES = "watch_choices"
"""The options of the last match that was started here, and whose they were."""
OPENED_LINK = "watch_link"
"""A private link's secret, on its way to the page that asks whether to use it."""
FORM = "watch_form"
"""The last form that was refused, on its way back to its page."""

PASS = "watch_pass_"
"""With the installation's own ending: proof that a private site's passphrase was typed here."""

TOGETHER = "watch_together"
"""The id of a group's match whose two players are both at this device."""

RENEWED = (LANGUAGE, THEME)
LIFETIME_SECONDS = 400 * 24 * 3600  # the most that browsers allow
CLASSROOM_SECONDS = 3600
"""How long after their last page a browser still knows someone who is not to stay signed in there."""


class Jar:
    """A request's cookies, with the changes that its answer will make."""

    def __init__(self, request: HTTPConnection, site: Site) -> None:
        self._request, self._site = request, site
        self._changes: dict[str, str | None] = {}
        self._lifetimes: dict[str, int] = {}

    def get(self, name: str) -> str | None:
        value = self._changes[name] if name in self._changes else self._request.cookies.get(name)
        return value if value and value.isascii() and value.isprintable() else None

    def numbered(self, first: str) -> dict[str, str]:
        """Each installation's cookie of one kind, by name."""
        names = (
            name for name in self._request.cookies | self._changes if name.rstrip("0123456789") in (first, f"{first}_")
        )
        return {name: value for name in names if (value := self.get(name))}

    def vacant(self, first: str) -> str:
        names = chain([first], (f"{first}_{number}" for number in count(2)))
        return next(name for name in names if not self.get(name))

    def set(self, name: str, value: str, seconds: int = LIFETIME_SECONDS) -> None:
        self._changes[name], self._lifetimes[name] = value, seconds

    def delete(self, name: str) -> None:
        if self.get(name):
            self._changes[name] = None

    def write_to(self, response: Response) -> None:
        for name, value in self._changes.items():
            response.set_cookie(
                name,
                value or "",
                max_age=self._lifetimes[name] if value else 0,
                path=self._site.root or "/",
                secure=self._secure,
                httponly=True,
                samesite="lax",
            )

    @property
    def _secure(self) -> bool:
        return self._request.scope["scheme"] == "https" or (self._site.settings.public_url or "").startswith("https:")
