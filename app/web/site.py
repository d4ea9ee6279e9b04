"""What all requests share."""

from app.matches.service import Service
from app.settings import Settings
from app.web.api.shapes import State
from app.web.http.limits import Limits
from app.web.recent import Recent
from app.web.render.assets import Assets
from app.web.render.languages import LANGUAGES
from app.web.render.templates import Renderer


class Site:
    service: Service
    """Set when the server starts."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.root = settings.root
        self.assets = Assets()
        self.limits = Limits(settings.rate_limits)
        self.renderers = {code: Renderer(code, self.root, self.assets.version) for code in LANGUAGES}
        self.drawn_tables: Recent[str] = Recent()
        self.encoded_states: Recent[tuple[State, str]] = Recent()
