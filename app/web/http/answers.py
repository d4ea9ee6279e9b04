"""Turning templates into responses."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Mapping
from typing import Any

from pydantic_core import to_json
from starlette.responses import RedirectResponse, Response, StreamingResponse

from app.players.device import new_secret
from app.rules import Phrase
from app.web.http import cookies
from app.web.http.visit import Visit
from app.web.render.assets import accepts_gzip


def page(visit: Visit, template: str, /, status: int = 200, note: Phrase | None = None, **context: Any) -> Response:
    """A whole page. Each one renews the visitor's cookies, and shows why a form that led back to it was refused."""
    if visit.kept and note is None:
        status, note = visit.kept.status, visit.kept.reason
    if visit.device:
        visit.become(visit.device)
    elif not visit.cookies.get(cookies.NEXT_PLAYER):
        visit.cookies.set(cookies.NEXT_PLAYER, new_secret())
    for name in (*cookies.RENEWED, *visit.cookies.numbered(cookies.OTHER_PLAYERS)):
        if value := visit.cookies.get(name):
            visit.cookies.set(name, value)
    return html(visit, visit.renderer.render(template, visit=visit, note=note, **context), status)


def problem(
    visit: Visit, reason: Phrase, status: int, resend: Mapping[str, str] | None = None, *, come_back: bool = False
) -> Response:
    """A page that says only what went wrong. It may offer to `resend` a form, or to sign in and `come_back`."""
    context = {"status": status, "reason": reason, "resend": resend, "come_back": come_back}
    return html(visit, visit.renderer.render("error.html", visit=visit, note=None, **context), status)


def fragment(visit: Visit, body: str, status: int = 200, note: Phrase | None = None) -> Response:
    """Markup for htmx to swap in, with a note for the page's note area."""
    return html(visit, body + visit.renderer.render("parts/note.html", note=note) if note else body, status)


def page_or_panel(
    visit: Visit, folder: str, /, status: int = 200, note: Phrase | None = None, **context: Any
) -> Response:
    """A folder's `panel.html` for htmx, or else its `page.html`, which includes the panel."""
    if visit.from_htmx:
        return fragment(visit, visit.renderer.render(f"{folder}/panel.html", visit=visit, **context), status, note)
    return page(visit, f"{folder}/page.html", status, note, **context)


def html(visit: Visit, body: str, status: int = 200) -> Response:
    return _compressed(visit, body.encode(), status, "text/html")


async def panels(visit: Visit, folder: str, contexts: AsyncIterator[tuple[str, dict[str, Any]]]) -> Response:
    """Many of a folder's panels at once, each under its address, for a page to step through without asking."""
    drawn = {}
    async for path, context in contexts:
        drawn[visit.site.root + path] = visit.renderer.render(f"{folder}/panel.html", visit=visit, **context)
        await asyncio.sleep(0)
    return _compressed(visit, to_json(drawn), 200, "application/json")


def _compressed(visit: Visit, content: bytes, status: int, media_type: str) -> Response:
    """Compressing a secret beside a visitor's text can leak it. A whole page that answers a form may hold one."""
    headers = {"content-language": visit.renderer.language}
    safe = not visit.holds_secret and (visit.request.scope["method"] == "GET" or visit.from_htmx)
    if safe and accepts_gzip(visit.request.headers.get("accept-encoding", "")):
        content, headers["content-encoding"] = gzip.compress(content, 5), "gzip"
    response = Response(content, status, headers, media_type)
    visit.cookies.write_to(response)
    return response


def redirect(visit: Visit, path: str) -> Response:
    """To a path within the site. The address is relative, so no proxy's inner host or port can show."""
    url = visit.site.root + path
    response = Response(headers={"hx-redirect": url}) if visit.from_htmx else RedirectResponse(url, 303)
    visit.cookies.write_to(response)
    return response


def download(content: str | bytes | AsyncIterator[bytes], media_type: str, file_name: str) -> Response:
    kind = Response if isinstance(content, str | bytes) else StreamingResponse
    return kind(
        content,  # type: ignore[arg-type]
        media_type=media_type,
        headers={"content-disposition": f'attachment; filename="{file_name}"'},
    )
