"""What every route under /api/v1 has in common."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic_core import to_json
from starlette.responses import Response
from typing_extensions import TypedDict

from app.rules.names import MAX_NAME
from app.web.routing import Router


class Key(TypedDict):
    key: str


class Token(TypedDict):
    token: str


class Error(TypedDict):
    error: str
    message: str


TOKEN: dict[str, Any] = {"security": [{"token": []}]}
OPTIONAL_TOKEN: dict[str, Any] = {"security": [{"token": []}, {}]}
_REFUSED = {
    "description": "Refused. Nothing was changed.",
    "content": {"application/json": {"schema": TypeAdapter(Error).json_schema()}},
}


def api_router() -> Router:
    return Router(prefix="/api/v1", strict_content_type=False, responses={"4XX": _REFUSED, 503: _REFUSED})


def json_answer(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


LAYOUT_EXAMPLE = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
Name = Annotated[str | None, Field(description=f"Up to {MAX_NAME} characters, on one line.", examples=["Ana"])]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


def timestamp(when: datetime) -> str:
    return when.isoformat(timespec="seconds").replace("+00:00", "Z")
