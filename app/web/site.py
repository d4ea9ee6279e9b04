"""What all requests share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from app.core.languages import LANGUAGES
from app.core.services import Services
from app.core.settings import Settings
from app.web.assets import Assets
from app.web.limits import Limiter
from app.web.rendering import Renderer
from app.web.scheduler import Scheduler

if TYPE_CHECKING:
    from app.web.client import Client, Identity


class Site:
    services: Services
    """Set when the server starts."""

    def __init__(
        self, settings: Settings, new_visitor: "Callable[[Client], Identity]", template_globals: Mapping[str, object]
    ) -> None:
        self.settings, self.root, self.new_visitor = settings, settings.root, new_visitor
        self.assets = Assets()
        self.limiter = Limiter(settings.rate_limits)
        self.scheduler = Scheduler(settings.rate_limits)
        template_globals = {**template_globals, "has_tunnel": settings.shared}
        self.renderers = {code: Renderer(code, self.root, self.assets.version, template_globals) for code in LANGUAGES}
