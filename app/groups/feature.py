"""How groups join the application."""

from app.core.jobs import Background
from app.core.services import Services
from app.groups.api import pupils as pupils_api
from app.groups.api import routes
from app.groups.dead_ends import DeadEndsInGroups
from app.groups.homework import api as homework_api
from app.groups.homework import pages as homework_pages
from app.groups.homework import queries as homework_queries
from app.groups.pages import class_list, joining, lobby, managing, next_year, pupils
from app.groups.presence import RECORD_SECONDS, GroupPresence
from app.groups.queries import groups, labels, members, pupil_names
from app.groups.refereeing import Referee
from app.inbox.api import Attendance
from app.matches.appends import lock_groups
from app.matches.challenges.challenges import know_each_other
from app.matches.challenges.people import groups_with_own_names
from app.matches.pages.dead_ends import GroupDeadEnds
from app.matches.writer import MatchWriter
from app.players.queries import players
from app.training.training import exercise_tried
from app.web.feature import Feature

players.leaders_among.add(members.leaders_among)
players.renamed.add(members.rename_seats)
players.name_chosen.add(labels.give)
players.name_chosen.add(pupil_names.hide_after_renaming)
players.erased.add(labels.retire)
lock_groups.add(groups.lock_all)
groups_with_own_names.add(members.groups_with_own_names)
know_each_other.add(members.share_a_group)
exercise_tried.add(homework_queries.note_try)


def _connect(services: Services) -> None:
    services[Attendance] = services[GroupPresence]
    services[GroupDeadEnds] = services[DeadEndsInGroups]
    services[Referee].follow(services[MatchWriter])


def _start(services: Services) -> None:
    services[Background].every(RECORD_SECONDS, services[GroupPresence].record_who_is_here)


GROUPS = Feature(
    routers=[
        routes.router,
        pupils_api.router,
        lobby.router,
        joining.router,
        managing.router,
        pupils.router,
        next_year.router,
        class_list.router,
        homework_pages.router,
        homework_api.router,
    ],
    connect=_connect,
    start=_start,
)
