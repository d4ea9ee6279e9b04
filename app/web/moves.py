"""A short cut for the two routes that take moves: FastAPI's general handling of arguments costs more than the rules."""

from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import parse_qsl

from fastapi.params import Form
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from app.web.http.visit import identified

_JSON = "application/json"
_FORM = "application/x-www-form-urlencoded"


class MoveRoute(APIRoute):
    """For an endpoint that takes a visit, a match's id and one model, from JSON or a form.

    A body that is not plainly valid goes the general way, so refusals and the OpenAPI document are FastAPI's own.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general = super().get_route_handler()
        [field] = self.dependant.body_params
        model = field.field_info.annotation
        assert isinstance(model, type) and issubclass(model, BaseModel)
        form = isinstance(field.field_info, Form)

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type", "").partition(";")[0] != (_FORM if form else _JSON):
                return await general(request)
            try:
                sent = await request.body()
                body = model.model_validate(dict(parse_qsl(sent.decode()))) if form else model.model_validate_json(sent)
            except ValueError:
                return await general(request)
            response: Response = await self.endpoint(await identified(request), request.path_params["match_id"], body)
            return response

        return handle
