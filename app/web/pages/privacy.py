"""What this site stores, and a player's own copy of it."""

from starlette.responses import Response

from app.operating.backups import longest_days
from app.players.kept_forms import KEPT_MINUTES
from app.web.http import answers
from app.web.http.own_data import own_data_file
from app.web.http.routing import Router
from app.web.http.visit import Visitor

router = Router(include_in_schema=False)

_SAID = {"contact", "access_log", "backup_hours", "backup_keep"} | {
    f"keep_{what}_days" for what in ("invites", "matches", "players")
}


@router.get("/privacy")
async def privacy(visit: Visitor) -> Response:
    settings = visit.site.settings
    return answers.page(
        visit,
        "privacy.html",
        private=settings.passphrase is not None,
        own_push_services=settings.push_origins.replace(",", ", "),
        kept_minutes=KEPT_MINUTES,
        backup_days=longest_days(settings),
        **settings.model_dump(include=_SAID),
    )


@router.get("/my-data.json")
async def download(visit: Visitor) -> Response:
    return await own_data_file(visit)
