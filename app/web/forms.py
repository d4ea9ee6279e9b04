"""A form that is refused goes back to an ordinary page, which shows the reason and what was typed.

It travels there in a cookie, through a redirect, so that reloading and Back are harmless. If no cookie can carry it,
that page is drawn as the answer to the POST.
"""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar
from urllib.parse import quote, unquote

from pydantic import BaseModel, ValidationError
from starlette.formparsers import MultiPartParser
from starlette.responses import Response
from starlette.routing import Match
from starlette.types import Message

from app.core.db.errors import Unavailable
from app.rules import Refusal
from app.web import answers, cookies, limits
from app.web.addresses import own_path, with_query
from app.web.client import DRAWN_FOR, KEPT, Client, SomeoneElse
from app.web.kept_forms import IN_THE_ANSWER, KEPT_MINUTES, NEVER_KEPT, FormCookies, KeptForm

Model = TypeVar("Model", bound=BaseModel)

_SECRETS = ("link", "key")
_OF_THE_CONNECTION = ("type", "asgi", "http_version", "scheme", "server", "client", "root_path", "watch.site")
_NOT_FOR_THE_PAGE = (b"content-length", b"content-type", b"transfer-encoding", b"accept-encoding", b"hx-request")

MultiPartParser.spool_max_size = limits.IMPORT_FORM_BYTES  # so that no upload goes to a temporary file


async def send_back(client: Client, refusal: Refusal, status: int, to: str | None = None, **instead: str) -> Response:
    """To the form's `back`, or else to its match, group or tournament, or else to where it was sent.

    A form that asks "Are you sure?" names in `away` where to go if it was drawn for someone else: asked again, the
    question would be about whoever plays now.
    """
    sent = await client.sent() | instead
    if hasattr(client.request.scope.get("endpoint"), NEVER_KEPT):
        return _offer_to_resend(client, refusal, status, sent)
    sent = {name: text for name, text in sent.items() if name not in _SECRETS}
    form = KeptForm(
        id=secrets.token_hex(12),
        typist=refusal.typist if isinstance(refusal, SomeoneElse) else client.visitor.own_id,
        path=client.path,
        typed={name: text for name, text in sent.items() if name != DRAWN_FOR},
        status=status,
        code=refusal.code,
        reason=refusal.reason,
    )
    away = sent.get("away") if isinstance(refusal, SomeoneElse) else None
    to = with_query(
        to or own_path(away or sent.get("back", ""), otherwise=_page_of_the_form(client)), **{KEPT: form.id}
    )
    with suppress(Unavailable):
        if refusal.code != "no_cookies" and (cookie := await client.site.services[FormCookies].seal(form)):
            client.cookies.set(cookies.FORM, cookie, KEPT_MINUTES * 60)
            return answers.redirect(client, to)
    if client.from_htmx:  # the page is still open, with all that was typed
        return answers.fragment(client, "", status, refusal.reason)
    return await _draw(client, to, form) or _offer_to_resend(client, refusal, status, sent)


async def page_to_return_to(client: Client) -> str:
    """The page that the posted form is on."""
    return own_path((await client.sent()).get("back", ""), otherwise=_page_of_the_form(client))


async def recall(client: Client) -> KeptForm | None:
    """The refused form that this request's address names, if it is the visitor's to see."""
    form_id = client.request.query_params.get(KEPT)
    form: KeptForm | None = client.request.scope.get(IN_THE_ANSWER)
    if form_id and form is None and (cookie := client.cookies.get(cookies.FORM)):
        form = await client.site.services[FormCookies].open(cookie)
    return form.as_seen_by(client.visitor.own_id) if form and form.id == form_id else None


async def _draw(client: Client, address: str, form: KeptForm) -> Response | None:
    """The page that a redirect would have led to, or `None` if there is no page at that address to show the form."""
    posted, messages = client.request.scope, list[Message]()
    path, _, query = address.partition("?")
    scope = {key: posted[key] for key in _OF_THE_CONNECTION if key in posted} | {
        "method": "GET",
        "path": client.site.root + unquote(path),
        "query_string": query.encode(),
        "headers": [each for each in posted["headers"] if each[0] not in _NOT_FOR_THE_PAGE],
        IN_THE_ANSWER: form,
    }

    async def receive() -> Message:
        return {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        messages.append(message)

    if not _is_page(client, unquote(path)):
        return None
    await client.request.app(scope, receive, send)
    if not messages or messages[0]["status"] not in (200, form.status):
        return None
    response = Response(b"".join(each["body"] for each in messages[1:]), messages[0]["status"])
    response.raw_headers = list(messages[0]["headers"])
    client.cookies.write_to(response)
    return response if response.headers.get("content-type", "").startswith("text/html") else None


def _offer_to_resend(client: Client, refusal: Refusal, status: int, sent: Mapping[str, str]) -> Response:
    """The answer itself holds the form."""
    return answers.problem(client, refusal.reason, status, resend=None if status == 409 else sent)


def _page_of_the_form(client: Client) -> str:
    """The route `/m/{match_id}/act` belongs to the page `/m/{match_id}`. Some addresses belong to no page."""
    paths = [client.path]
    if getattr(client.request.scope.get("route"), "path", "").partition("{")[0].count("/") == 2:
        paths.insert(0, "/".join(client.path.split("/")[:3]))
    return next((quote(path, errors="replace") for path in paths if _is_page(client, path)), "/")


def _is_page(client: Client, path: str) -> bool:
    if path.startswith("/api/"):
        return False
    asked = {**client.request.scope, "method": "GET", "path": client.site.root + path}
    return any(route.matches(asked)[0] is Match.FULL for route in client.request.app.routes)


def refilled(model: type[Model], values: Mapping[str, object]) -> Model:
    """A form with these values, and its defaults in place of any that it cannot hold."""
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        wrong = {error["loc"][0] for error in invalid.errors()}
        return model.model_validate({name: value for name, value in values.items() if name not in wrong})
