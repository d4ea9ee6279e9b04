"""Every failure becomes JSON for a program, a note for htmx, a form shown again, or a friendly page."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Match
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from app.core.db.errors import Unavailable
from app.core.refusals import BadKey, ByTheOperator, Conflict, Forbidden, NotFound, SignedOut, Unidentified
from app.engine import Busy
from app.rules import Malformed, Phrase, Refusal, phrase
from app.rules.phrases import excerpt
from app.web import answers, cookies, forms
from app.web.client import Client, SomeoneElse
from app.web.kept_forms import NEVER_KEPT
from app.web.limits import TooLarge, TooMany
from app.web.mangled_links import tidy_path

_STATUSES: dict[type[Refusal], int] = {
    Unidentified: 401,
    BadKey: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    SomeoneElse: 409,
    TooLarge: 413,
    TooMany: 429,
    Busy: 429,
    Unavailable: 503,
}


class Detour(Exception):
    """Raised by a page's dependency, to send the visitor to another page first."""

    def __init__(self, path: str) -> None:
        self.path = path


def status_of(refusal: Refusal) -> int:
    return next((_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES), 422)


def refuse(request: HTTPConnection, refusal: Refusal, status: int | None = None) -> Response:
    """Answer at once, without reading the request's body or the database."""
    client, status = Client(request), status or status_of(refusal)
    response: Response
    if client.for_api or request.scope["type"] == "websocket":
        response = JSONResponse({"error": refusal.code, "message": client.renderer.say(refusal.reason)}, status)
    elif client.from_htmx:
        response = answers.fragment(client, "", status, _for_a_person(refusal).reason)
    else:
        response = answers.problem(
            client, _for_a_person(refusal).reason, status, come_back=_a_key_may_help(client, refusal)
        )
    if status in (429, 503):
        response.headers["retry-after"] = str(refusal.retry_seconds if isinstance(refusal, TooMany) else 1)
    if status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


def _a_key_may_help(client: Client, refusal: Refusal) -> bool:
    """A group that is someone else's looks like one that does not exist, so both offer to sign in."""
    if client.request.scope.get("method") != "GET" or isinstance(refusal, ByTheOperator):
        return False
    return isinstance(refusal, Unidentified | Forbidden) or refusal.code == "no_such_group"


def _for_a_person(refusal: Refusal) -> Refusal:
    unknown = Refusal(refusal.code, phrase("This browser has not played here yet."))
    return unknown if isinstance(refusal, Unidentified) else refusal


async def _refuse_or_redirect(request: HTTPConnection, refusal: Refusal) -> Response:
    client, method = Client(request), request.scope.get("method")
    if isinstance(refusal, ByTheOperator) and (contact := client.site.settings.contact):
        refusal.reason = phrase("%(reason)s To ask why: %(contact)s", reason=refusal.reason, contact=contact)
    if client.for_api:
        return refuse(request, refusal)
    if method == "POST" and (not client.from_htmx or isinstance(refusal, SomeoneElse)):
        with suppress(Unavailable):
            await client.visitor.identify()
        if isinstance(refusal, Unavailable):  # keeping the form would be a second wait for the same database
            return answers.problem(client, refusal.reason, status_of(refusal), resend=await client.sent())
        if isinstance(refusal, SignedOut):
            client.cookies.delete(cookies.NEXT_PLAYER)
        return await forms.send_back(client, _for_a_person(refusal), status_of(refusal))
    lost = method == "GET" and isinstance(refusal, NotFound) and not client.path.startswith("/static/")
    if lost and (tidy := tidy_path(client.path)) != client.path:
        return answers.redirect(client, tidy + client.query)
    return refuse(request, refusal)


async def _handle(request: HTTPConnection, error: Exception) -> Response:
    match error:
        case Detour():
            return answers.redirect(Client(request), error.path)
        case Refusal():
            return await _refuse_or_redirect(request, error)
        case RequestValidationError():
            invalid = Malformed("invalid_input", _in_words(error.errors()[0]))
            in_path = any(each["loc"][0] == "path" for each in error.errors())
            return await _refuse_or_redirect(request, no_such_page() if in_path else invalid)
        case HTTPException(status_code=404):
            if request.scope.get("method") == "GET":
                return await _refuse_or_redirect(request, no_such_page())
            return refuse(request, no_such_page())
        case HTTPException(status_code=405):
            wrong_method = Refusal("wrong_method", phrase("This address cannot be used in that way."))
            response = refuse(request, wrong_method, 405)
            response.headers["allow"] = ", ".join(_methods_at(request))
            return response
        case HTTPException(status_code=413):
            return too_large(request)
        case HTTPException(status_code=400) | ClientDisconnect():  # how FastAPI refuses a body that it cannot parse
            return refuse(request, Malformed("invalid_input", phrase("What was sent cannot be read.")))
        case HTTPException():
            refused = Refusal("refused", phrase("The server refused that."))
            response = refuse(request, refused, error.status_code)
            response.headers.update(error.headers or {})
            return response
        case _:
            return refuse(request, Refusal("server_error", phrase("Something went wrong on our side.")), 500)


def _in_words(error: Mapping[str, Any]) -> Phrase:
    """One of Pydantic's complaints, as a sentence that names the field and can be translated."""
    location, limits = list(error["loc"]), error.get("ctx") or {}
    if location and location[0] in ("body", "query", "path"):
        del location[0]
    field = excerpt(".".join(map(str, location)))
    if not field or error["type"] == "json_invalid":
        return phrase("The body must be a JSON object, sent as application/json.")
    match error["type"]:
        case "missing":
            return phrase("“%(field)s” is missing.", field=field)
        case "extra_forbidden":
            return phrase("“%(field)s” is not a field that can be sent here.", field=field)
        case "greater_than_equal":
            return phrase("“%(field)s” must be at least %(least)s.", field=field, least=int(limits["ge"]))
        case "less_than_equal":
            return phrase("“%(field)s” must be at most %(most)s.", field=field, most=int(limits["le"]))
        case "enum" | "literal_error":
            choices = limits["expected"].replace(" or ", ", ")
            return phrase("“%(field)s” must be one of %(choices)s.", field=field, choices=choices)
        case "int_type" | "int_parsing" | "int_from_float" | "int_parsing_size":
            return phrase("“%(field)s” must be a whole number.", field=field)
        case "string_type" | "string_unicode":
            return phrase("“%(field)s” must be text.", field=field)
        case "bool_type" | "bool_parsing":
            return phrase("“%(field)s” must be true or false.", field=field)
        case _:
            return phrase("“%(field)s” does not have the right form.", field=field)


def _methods_at(request: HTTPConnection) -> list[str]:
    """Each method has a route of its own, and the router names only the first."""
    methods = [
        method
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        if any(route.matches({**request.scope, "method": method})[0] is Match.FULL for route in request.app.routes)
    ]
    if "GET" in methods and not getattr(request.scope.get("route"), "is_stream", False):
        methods.insert(1, "HEAD")
    return methods


def too_large(request: HTTPConnection) -> Response:
    """For a body that is over its route's `max_body_size`. It is left unread, so nothing of it can be kept."""
    of_a_list = hasattr(request.scope.get("endpoint"), NEVER_KEPT)
    return refuse(request, TooLarge(request.scope[MAX_BODY_SIZE_SCOPE_KEY], of_a_list=of_a_list))


def no_such_page() -> NotFound:
    return NotFound("not_found", phrase("There is no page at this address. The link may have been cut short."))


async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
    """Answers a request that no route has taken."""
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
    else:
        await (await _handle(Request(scope, receive), HTTPException(404)))(scope, receive, send)


def install(app: FastAPI) -> None:
    for kind in (Refusal, Detour, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _handle)
