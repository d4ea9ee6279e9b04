"""How class tablets join the application."""

from app.core.services import Services
from app.groups import hooks
from app.groups.cards import cards_replaced
from app.players.keys import PictureSignIn
from app.players.visitor import TabletVisitors
from app.tablets import api, queries
from app.tablets.pages import asking, cards, leading, tablet
from app.tablets.pictures import PICTURES
from app.tablets.sitting import Sitting
from app.tablets.visitors import Recogniser
from app.tournaments.places import tablet_tables
from app.web.feature import Feature

tablet_tables.add(queries.tables)
hooks.tablet_news.add(queries.news)
hooks.archived.add(queries.drop_if_pupils_have_gone)
cards_replaced.add(queries.drop_cards)
hooks.pupil_released.add(
    lambda session, player_id, moved_to: queries.drop_cards(session, [] if moved_to else [player_id])
)


def _connect(services: Services) -> None:
    services[PictureSignIn] = services[Sitting]
    services[TabletVisitors] = services[Recogniser]


TABLETS = Feature(
    routers=[api.router, tablet.router, asking.router, cards.router, leading.router],
    template_globals={"pictures": PICTURES},
    connect=_connect,
)
