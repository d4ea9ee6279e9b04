"""What every route under /api/v1 has in common."""

from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.responses import Response

from app.web.api import shapes
from app.web.http.routing import Router

TOKEN: dict[str, Any] = {"security": [{"token": []}]}
OPTIONAL_TOKEN: dict[str, Any] = {"security": [{"token": []}, {}]}
_REFUSED = {
    "description": "Refused. Nothing was changed.",
    "content": {"application/json": {"schema": TypeAdapter(shapes.Error).json_schema()}},
}


def api_router() -> Router:
    return Router(prefix="/api/v1", strict_content_type=False, responses={"4XX": _REFUSED, 503: _REFUSED})


def json_answer(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")
