"""How tournaments join the application."""

from app.core.services import Services
from app.tournaments.api import routes
from app.tournaments.director import Director
from app.tournaments.pages import new, projector, tournament
from app.tournaments.views import FORMATS, scores_of
from app.web.feature import Feature


def _start(services: Services) -> None:
    services[Director].start()


TOURNAMENTS = Feature(
    routers=[routes.router, tournament.router, new.router, projector.router],
    template_globals={"formats": FORMATS, "scores_of": scores_of},
    start=_start,
)
