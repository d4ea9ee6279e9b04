"""What all requests share."""

from collections.abc import Hashable

from cachetools import FIFOCache

from app.core.languages import LANGUAGES
from app.core.settings import Settings
from app.main import UseCases
from app.matches.api.shapes import State
from app.review.pages.pictures import Previews
from app.web.assets import Assets
from app.web.guesses import Guesses
from app.web.limits import Limits
from app.web.rendering import Renderer
from app.web.scheduler import Scheduler

_JUST_SENT = 256
"""What was made for one viewer a moment ago is kept for the others who are about to be sent the same."""


class Site:
    use_cases: UseCases
    """Set when the server starts."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.root = settings.root
        self.assets = Assets()
        self.previews = Previews()
        self.limits = Limits(settings.rate_limits)
        self.turns = Scheduler(settings.rate_limits)
        self.guesses = Guesses(settings.rate_limits)
        self.renderers = {code: Renderer(code, self.root, self.assets.version) for code in LANGUAGES}
        self.drawn_panels: FIFOCache[Hashable, str] = FIFOCache(_JUST_SENT)
        self.encoded_states: FIFOCache[Hashable, tuple[State, str]] = FIFOCache(_JUST_SENT)
