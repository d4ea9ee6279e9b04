"""A match as server-sent events."""

from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from app.web.api.encoding import encode_state
from app.web.api.states import presence_of
from app.web.http.streams import stream
from app.web.http.visit import Visit

_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class EventStream(Response):
    """A refusal, such as an unknown match, is raised before anything has been sent."""

    media_type = "text/event-stream"

    def __init__(self, visit: Visit, match_id: str, with_presence: bool, status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self._visit, self._match_id, self._with_presence = visit, match_id, with_presence

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visit, uses, match_id = self._visit, self._visit.uses, self._match_id
        last: object = None

        def news() -> str | None:
            nonlocal last
            shared, text = encode_state(visit, following.match)
            state: dict[str, object] = {**shared}
            if self._with_presence:
                state["presence"] = presence_of(uses.watching.presence(match_id), uses.remarks.showing(match_id))
                text = to_json(state).decode()
            told, last = last, state | {"clocks": None}  # a running clock is not news
            return None if told == last else f"data: {text}\n\n"

        async def send_text(text: str) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        with visit.site.limits.stream(visit.address):
            async with uses.watching.follow(match_id, visit.player_id) as following:
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                await stream(following.watcher, receive, send_text, news, heartbeat=lambda: ":\n\n")
        if following.watcher.closed:  # otherwise the client has stopped reading, and this would wait for ever
            await send({"type": "http.response.body"})
