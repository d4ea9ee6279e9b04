"""A match's state as JSON, made once for the mover's answer and for every stream."""

import json

from app.matches.table import Table
from app.web.api import shapes
from app.web.api.states import state_of
from app.web.visit import Visit

_ENCODED_STATES = 256
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
"""A state is full of enums, which pydantic's encoder takes apart in Python and this one takes as strings."""


def encode_state(visit: Visit, table: Table) -> tuple[shapes.State, str]:
    room, kept = visit.service.rooms.find(table.id), visit.site.encoded_states
    now_ms = visit.service.time.peek() if table.game.clocks else 0
    if room is None or room.table is not table:
        return _encode(visit, table, now_ms)
    key = (room.stamp, visit.base_url, now_ms)
    if key not in kept:
        if len(kept) >= _ENCODED_STATES:
            kept.popitem(last=False)
        kept[key] = _encode(visit, table, now_ms)
    return kept[key]


def _encode(visit: Visit, table: Table, now_ms: int) -> tuple[shapes.State, str]:
    state = state_of(table, visit.base_url, now_ms)
    return state, _to_json(state)
