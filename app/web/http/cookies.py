"""The site's cookies. Their names and contents outlive releases."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.web.site import Site

PLAYER = "watch_player"
NEXT_PLAYER = "watch_next"
OTHER_PLAYERS = "watch_others"
"""The tokens of the others who play on this device, joined by dots."""
LANGUAGE = "watch_language"
THEME = "watch_theme"
ZONE = "watch_zone"
"""Set by the page's script, which alone knows the time zone."""

RENEWED = (OTHER_PLAYERS, LANGUAGE, THEME)
LIFETIME_SECONDS = 400 * 24 * 3600  # the most that browsers allow


class Jar:
    """A request's cookies, with the changes that its answer will make."""

    def __init__(self, request: HTTPConnection, site: Site) -> None:
        self._request, self._site = request, site
        self._changes: dict[str, str | None] = {}

    def get(self, name: str) -> str | None:
        value = self._changes[name] if name in self._changes else self._request.cookies.get(name)
        return value if value and value.isascii() and value.isprintable() else None

    def set(self, name: str, value: str) -> None:
        self._changes[name] = value

    def delete(self, name: str) -> None:
        if self.get(name):
            self._changes[name] = None

    def write_to(self, response: Response) -> None:
        for name, value in self._changes.items():
            response.set_cookie(
                name,
                value or "",
                max_age=LIFETIME_SECONDS if value else 0,
                path=self._site.root or "/",
                secure=self._secure,
                httponly=True,
                samesite="lax",
            )

    @property
    def _secure(self) -> bool:
        return self._request.scope["scheme"] == "https" or (self._site.settings.public_url or "").startswith("https:")
