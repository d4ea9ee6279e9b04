"""A match's state as JSON, made once for the mover's answer and for every stream."""

import json

from app.matches.model.seats import SeatedMatch
from app.web.api import shapes
from app.web.api.states import state_of
from app.web.http.visit import Visit

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
"""A state is full of enums, which pydantic's encoder takes apart in Python and this one takes as strings."""


def shown_state(visit: Visit, match: SeatedMatch) -> shapes.State:
    watching = visit.uses.watching
    return state_of(match, visit.base_url, watching.now_ms(match), watching.deadline(match))


def encode_state(visit: Visit, match: SeatedMatch) -> tuple[shapes.State, str]:
    stamp, kept = visit.uses.watching.stamp(match), visit.site.encoded_states
    key = (stamp, visit.base_url, visit.uses.watching.now_ms(match))
    if key in kept:
        return kept[key]
    state = shown_state(visit, match)
    encoded = state, _to_json(state)
    if stamp:
        kept[key] = encoded
    return encoded
