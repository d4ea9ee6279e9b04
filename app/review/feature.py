"""How the review joins the application."""

from app.core.accounting import REQUESTER, SLIGHT
from app.core.jobs import Background
from app.core.services import Services
from app.engine import Engine
from app.engine.coach.sight import HORIZONS
from app.engine.worker import Fairness
from app.matches.appends import result_changed, round_reopened
from app.matches.writer import MatchWriter
from app.review.api import routes
from app.review.pages import analysis, history, pictures, practice, records, replay
from app.review.queries import reviews, totals
from app.review.reviewer import TICK_SECONDS, Reviewer
from app.review.views.themes import TOPICS
from app.web.feature import Feature

round_reopened.add(reviews.drop_accuracy)
result_changed.add(totals.drop_if_counted)


def _connect(services: Services) -> None:
    services[Engine].share(Fairness(REQUESTER.get, SLIGHT))
    services[Reviewer].follow(services[MatchWriter])


def _start(services: Services) -> None:
    services[Background].every(TICK_SECONDS, services[Reviewer].tick)


REVIEW = Feature(
    routers=[
        routes.router,
        replay.router,
        practice.router,
        history.router,
        records.router,
        analysis.router,
        pictures.router,
    ],
    template_globals={"topics": TOPICS, "most_sight": HORIZONS[-1]},
    connect=_connect,
    start=_start,
)
