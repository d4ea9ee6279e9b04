"""Every failure becomes JSON for a program, a note for htmx, or a friendly page."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse, Response

from app.engine import Busy
from app.rules import Malformed, Refusal, phrase
from app.storage.errors import Unavailable
from app.text.refusals import Conflict, Forbidden, NotFound, Unidentified
from app.web.http import answers
from app.web.http.limits import TooLarge, TooMany
from app.web.http.validation import malformed
from app.web.http.visit import Visit

_STATUSES: dict[type[Refusal], int] = {
    Unidentified: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    Busy: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), 422)


def refuse(request: HTTPConnection, refusal: Refusal, status: int | None = None) -> Response:
    visit, status = Visit(request), status or status_of(refusal)
    response: Response
    if visit.for_api or request.scope["type"] == "websocket":
        response = JSONResponse({"error": refusal.code, "message": visit.renderer.say(refusal.reason)}, status)
    else:
        reason = phrase("This browser has not played here yet.") if status == 401 else refusal.reason
        if visit.from_htmx:
            response = answers.fragment(visit, "", status, reason)
        else:
            body = visit.renderer.render("error.html", visit=visit, note=None, status=status, reason=reason)
            response = answers.html(visit, body, status)
    if status in (429, 503):
        response.headers["retry-after"] = str(refusal.retry_seconds if isinstance(refusal, TooMany) else 1)
    if status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


async def _handle(request: HTTPConnection, error: Exception) -> Response:
    match error:
        case Refusal():
            return refuse(request, error)
        case RequestValidationError():
            if any(each["loc"][0] == "path" for each in error.errors()):
                return refuse(request, no_such_page())
            return refuse(request, malformed(error.errors()))
        case HTTPException(status_code=404):
            return refuse(request, no_such_page())
        case HTTPException(status_code=405):
            wrong_method = Refusal("wrong_method", phrase("This address cannot be used in that way."))
            response = refuse(request, wrong_method, 405)
            response.headers.update(error.headers or {})
            return response
        case HTTPException(status_code=400) if isinstance(
            error.__cause__, Refusal
        ):  # FastAPI wraps what reading a body raises
            return refuse(request, error.__cause__)
        case HTTPException(status_code=400) | ClientDisconnect():  # how FastAPI refuses a body that it cannot parse
            return refuse(request, Malformed("invalid_input", phrase("What was sent cannot be read.")))
        case HTTPException():
            response = refuse(request, Refusal("refused", phrase("The server refused that.")), error.status_code)
            response.headers.update(error.headers or {})
            return response
        case _:
            return refuse(request, Refusal("server_error", phrase("Something went wrong on our side.")), 500)


def no_such_page() -> NotFound:
    return NotFound("not_found", phrase("There is no page at this address. The link may have been cut short."))


def install(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _handle)
