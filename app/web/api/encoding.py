"""A match's state as JSON, made once for the mover's answer and for every stream."""

import json

from app.matches.table import Table
from app.web.api import shapes
from app.web.api.states import state_of
from app.web.http.visit import Visit

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
"""A state is full of enums, which pydantic's encoder takes apart in Python and this one takes as strings."""


def encode_state(visit: Visit, table: Table) -> tuple[shapes.State, str]:
    room = visit.service.rooms.find(table.id)
    now_ms = visit.service.time.peek() if table.game.clocks else 0
    if room is None or room.table is not table:
        return _encode(visit, table, now_ms)
    return visit.site.encoded_states.get((room.stamp, visit.base_url, now_ms), lambda: _encode(visit, table, now_ms))


def _encode(visit: Visit, table: Table, now_ms: int) -> tuple[shapes.State, str]:
    state = state_of(table, visit.base_url, now_ms)
    return state, _to_json(state)
