"""How tournaments join the application."""

from app.core.services import Services
from app.groups import hooks
from app.groups.cleanup import Cleanup
from app.tournaments import group_events, progress, queries
from app.tournaments.api import routes
from app.tournaments.director import Director
from app.tournaments.pages import new, tournament
from app.tournaments.views import FORMATS, scores_of
from app.web.feature import Feature

hooks.tournaments_of.add(group_events.listed)
hooks.member_left.add(group_events.withdraw_from_all)
hooks.members_merged.add(queries.give_to)
hooks.archived.add(group_events.pause_all)
hooks.closed.add(progress.close_all)
hooks.match_ended.add(group_events.count_match)
hooks.was_paired.add(queries.was_paired)
hooks.paired_results.add(group_events.results_in)


def _connect(services: Services) -> None:
    services[Cleanup].on_tidy(services[Director].after_group_change)


def _start(services: Services) -> None:
    services[Director].start()


TOURNAMENTS = Feature(
    routers=[routes.router, tournament.router, new.router],
    template_globals={"formats": FORMATS, "scores_of": scores_of},
    connect=_connect,
    start=_start,
)
