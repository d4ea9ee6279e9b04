"""A form that is refused goes back to an ordinary page, which shows the reason and what was typed.

So no page is the answer to a POST, and reloading and Back are harmless. The forms of a class list are the exception,
since nothing of one may be stored before it is approved.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.formparsers import MultiPartParser
from starlette.responses import Response
from starlette.routing import Match

from app.players.kept_forms import KeptForm
from app.rules import Refusal
from app.storage.errors import Unavailable
from app.web.http import answers, limits
from app.web.http.addresses import own_path, with_query
from app.web.http.visit import DRAWN_FOR, KEPT, SomeoneElse, Visit

Model = TypeVar("Model", bound=BaseModel)

_OF_A_PAGE = re.compile(r"/[mgt]/[a-z0-9]+")
_NEVER_KEPT = (DRAWN_FOR, "link", "key")  # a private link and a key are secrets
_OF_A_CLASS_LIST = re.compile(r"/g/[^/]+/(add|names|cards)")
_MOST_CHARACTERS = 256 * 1024

MultiPartParser.spool_max_size = limits.IMPORT_FORM_BYTES  # so that no upload goes to a temporary file


async def send_back(visit: Visit, refusal: Refusal, status: int, to: str | None = None, **instead: str) -> Response:
    """To the form's `back`, or else to its match, group or tournament, or else to where it was sent.

    A form that asks "Are you sure?" names in `away` where to go if it was drawn for someone else: asked again, the
    question would be about whoever plays now.
    """
    sent = await visit.sent() | instead
    if _OF_A_CLASS_LIST.fullmatch(visit.path):
        return _not_kept(visit, refusal, status, sent)
    typed = {name: text for name, text in sent.items() if name not in _NEVER_KEPT and len(text) <= _MOST_CHARACTERS}
    form = KeptForm(path=visit.path, typed=typed, status=status, code=refusal.code, reason=refusal.reason)
    try:
        visit.limit(limits.KEPT_KILOBYTES, cost=4 + sum(len(name) + len(text) for name, text in typed.items()) // 1024)
        typist = refusal.typist if isinstance(refusal, SomeoneElse) else visit.own_id
        form_id = await visit.uses.kept_forms.keep(typist, form)
    except (Unavailable, limits.TooMany):
        return _not_kept(visit, refusal, status, sent)
    match = _OF_A_PAGE.match(visit.path)
    away = sent.get("away") if isinstance(refusal, SomeoneElse) else None
    to = to or own_path(away or sent.get("back", ""), otherwise=match[0] if match else _page_or_home(visit))
    return answers.redirect(visit, with_query(to, **{KEPT: form_id}))


def _not_kept(visit: Visit, refusal: Refusal, status: int, sent: Mapping[str, str]) -> Response:
    """The answer itself holds the form."""
    return answers.problem(visit, refusal.reason, status, resend=None if status == 409 else sent)


def _page_or_home(visit: Visit) -> str:
    """Some addresses only take forms."""
    as_page = {**visit.request.scope, "method": "GET"}
    return visit.path if any(route.matches(as_page)[0] is Match.FULL for route in visit.request.app.routes) else "/"


def refilled(model: type[Model], values: Mapping[str, object]) -> Model:
    """A form with these values, and its defaults in place of any that it cannot hold."""
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        wrong = {error["loc"][0] for error in invalid.errors()}
        return model.model_validate({name: value for name, value in values.items() if name not in wrong})
