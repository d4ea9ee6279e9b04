"""How players join the application."""

from app.core.jobs import Background
from app.core.services import Services
from app.players import api
from app.players.devices import EXPIRY_SECONDS, NOTE_SECONDS, Devices
from app.players.names import pair_of_names
from app.players.pages import devices, keys, settings
from app.players.tokens import STREAM_CHECK_SECONDS, Tokens
from app.web.feature import Feature


def _start(services: Services) -> None:
    services[Background].every(STREAM_CHECK_SECONDS, services[Tokens].check_streams)
    services[Background].every(NOTE_SECONDS, services[Devices].store_uses)
    services[Background].every(EXPIRY_SECONDS, services[Devices].remove_expired)


PLAYERS = Feature(
    routers=[api.router, settings.router, keys.router, devices.router],
    template_globals={"pair_of_names": pair_of_names},
    start=_start,
)
