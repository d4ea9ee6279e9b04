"""How the operator's side joins the application."""

from app.admin import api
from app.admin.backups import Backups
from app.admin.forgetting import Forgetting
from app.admin.pages import access, merge, privacy, pupils, returning
from app.admin.pupils import SWEEP_SECONDS, PupilData
from app.admin.retention import Retention
from app.core.jobs import Background
from app.core.services import Services
from app.web import manual
from app.web.feature import Feature
from app.web.shared_address import SharedAddress


def _start(services: Services) -> None:
    services[Forgetting].start()
    services[Retention].start(services[Background])
    services[Background].every(SWEEP_SECONDS, services[PupilData].erase_overdue)
    services[Backups].start(services[Background])
    services[SharedAddress].start(services[Background])


ADMIN = Feature(
    routers=[access.router, privacy.router, merge.router, pupils.router, returning.router, manual.router, api.router],
    start=_start,
)
