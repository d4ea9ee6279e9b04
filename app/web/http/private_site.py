"""Who gets into a private site: any player, a browser that has typed the passphrase, and whoever is on their way in.

Every route is closed unless it is named here.
"""

import hmac
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.matches.model.state import Status
from app.rules import phrase
from app.text.refusals import Forbidden, NotFound
from app.web.http import answers, cookies
from app.web.http.addresses import with_query
from app.web.http.errors import refuse
from app.web.http.mangled_links import tidy_path
from app.web.http.visit import INSIDE, Visit

_PLUMBING = {"/healthz", "/favicon.ico", "/notifier.js", "/offline", "/robots.txt", "/manifest.webmanifest"}
_ABOUT_NOBODY = {"/privacy", "/rules", "/forgotten", "/preferences"}
_WAYS_IN = {"/enter", "/sign-in", "/join", "/link", "/link/confirm", "/home-screen"}
_WAYS_IN_FOR_PROGRAMS = {"/api/v1/enter", "/api/v1/sign-in", "/api/v1/groups/join"}
_OPEN_PAGES = _ABOUT_NOBODY | _WAYS_IN
_OF_AN_INVITE = ("/m/{}", "/m/{}/join", "/api/v1/matches/{}", "/api/v1/matches/{}/join")


class Outsider(Forbidden):
    def __init__(self) -> None:
        reason = phrase("This site is private. You need its passphrase, an invite, a group's code or your key.")
        super().__init__("private_site", reason)


async def require_a_way_in(request: HTTPConnection) -> None:
    visit = Visit(request)
    if visit.path in _PLUMBING | _WAYS_IN_FOR_PROGRAMS or visit.path.startswith("/static/"):
        return
    await visit.identify()
    inside = request.scope[INSIDE] = await is_inside(visit)
    switching = visit.path == "/switch" and visit.has_other_players  # a blocked one, too, can get back to their data
    if not (inside or switching or visit.path in _OPEN_PAGES or await _holds_an_invite(visit)):
        raise Outsider


async def is_inside(visit: Visit) -> bool:
    """A blocked player counts, so as to be told that they are."""
    if visit.device or visit.site.settings.passphrase is None:
        return True
    site, proof = await visit.uses.door.current_pass()
    if hmac.compare_digest(visit.cookies.get(cookies.PASS + site) or "", proof):
        return True
    for tokens in visit.cookies.numbered(cookies.OTHER_PLAYERS).values():  # a shared device, between two players
        if any(not each.blocked for each in await visit.uses.tokens.check_all(tokens.split(".")[:100])):
            return True
    return False


async def give_pass(visit: Visit) -> None:
    site, proof = await visit.uses.door.current_pass()
    visit.cookies.set(cookies.PASS + site, proof)


async def _holds_an_invite(visit: Visit) -> bool:
    """It shows the invitation and takes the seat, for as long as the seat is anyone's."""
    match_id = visit.request.path_params.get("match_id")
    if match_id and any(visit.path == each.format(match_id) for each in _OF_AN_INVITE):
        with suppress(NotFound):
            match = await visit.uses.watching.read(match_id)
            return match.state.status is Status.WAITING and match.invited is None
    return False


async def turn_away(request: HTTPConnection, _: Exception) -> Response:
    visit = Visit(request)
    if visit.for_api or request.scope["type"] == "websocket":
        return refuse(request, Outsider())
    if request.scope["method"] != "GET":
        match_id = request.path_params.get("match_id")
        return answers.redirect(visit, with_query("/enter", then=f"/m/{match_id}" if match_id else ""))
    may_be_an_invite = visit.path.rpartition("/")[0] == "/m"
    if may_be_an_invite and (tidy := tidy_path(visit.path)) != visit.path:
        return answers.redirect(visit, tidy + visit.query)
    return answers.redirect(visit, with_query("/enter", then="" if visit.here == "/" else visit.here))
