"""Turning templates into responses."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Mapping
from typing import Any

from pydantic_core import to_json
from starlette.responses import RedirectResponse, Response, StreamingResponse

from app.rules import Phrase
from app.web.assets import accepts_gzip
from app.web.client import Client

_GZIP = 31


def page(client: Client, template: str, /, status: int = 200, note: Phrase | None = None, **context: Any) -> Response:
    """A whole page. Each one renews the visitor's cookies, and shows why a form that led back to it was refused."""
    if client.kept and note is None:
        status, note = client.kept.status, client.kept.reason
    client.visitor.renew_cookies()
    return html(client, client.render(template, note=note, **context), status)


def problem(
    client: Client, reason: Phrase, status: int, resend: Mapping[str, str] | None = None, *, come_back: bool = False
) -> Response:
    """A page that says only what went wrong. It may offer to `resend` a form, or to sign in and `come_back`."""
    context = {"status": status, "reason": reason, "resend": resend, "come_back": come_back}
    return html(client, client.render("web/error.html", note=None, **context), status)


def fragment(client: Client, body: str, status: int = 200, note: Phrase | None = None) -> Response:
    """Markup for htmx to swap in, with a note for the page's note area."""
    return html(client, body + client.render("web/parts/note.html", note=note) if note else body, status)


def page_or_panel(
    client: Client, folder: str, /, status: int = 200, note: Phrase | None = None, **context: Any
) -> Response:
    """A folder's `panel.html` for htmx, or else its `page.html`, which includes the panel."""
    if client.from_htmx:
        return fragment(client, client.render(f"{folder}/panel.html", **context), status, note)
    return page(client, f"{folder}/page.html", status, note, **context)


def html(client: Client, body: str, status: int = 200) -> Response:
    return _compressed(client, body.encode(), status, "text/html")


async def panels(client: Client, folder: str, contexts: AsyncIterator[tuple[str, dict[str, Any]]]) -> Response:
    """Many of a folder's panels at once, each under its address, for a page to step through without asking."""
    drawn = {}
    async for path, context in contexts:
        drawn[client.site.root + path] = client.render(f"{folder}/panel.html", **context)
        await asyncio.sleep(0)
    return _compressed(client, to_json(drawn), 200, "application/json")


def _compressed(client: Client, content: bytes, status: int, media_type: str) -> Response:
    """Compressing a secret beside a visitor's text can leak it. A whole page that answers a form may hold one."""
    headers = {"content-language": client.renderer.language}
    safe = not client.holds_secret and (client.request.scope["method"] == "GET" or client.from_htmx)
    if safe and accepts_gzip(client.request.headers.get("accept-encoding", "")):
        content, headers["content-encoding"] = zlib.compress(content, 5, wbits=_GZIP), "gzip"
    response = Response(content, status, headers, media_type)
    client.cookies.write_to(response)
    return response


def redirect(client: Client, path: str) -> Response:
    """To a path within the site. The address is relative, so no proxy's inner host or port can show."""
    url = client.site.root + path
    response = Response(headers={"hx-redirect": url}) if client.from_htmx else RedirectResponse(url, 303)
    client.cookies.write_to(response)
    return response


def download(content: str | bytes | AsyncIterator[bytes], media_type: str, file_name: str) -> Response:
    kind = Response if isinstance(content, str | bytes) else StreamingResponse
    return kind(
        content,  # type: ignore[arg-type]
        media_type=media_type,
        headers={"content-disposition": f'attachment; filename="{file_name}"'},
    )
