"""Pydantic's complaints, as sentences that name the field and can be translated."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.rules import Malformed, Phrase, phrase
from app.rules.phrases import excerpt

_PLACES = ("body", "query", "path")


def malformed(errors: Sequence[Mapping[str, Any]]) -> Malformed:
    return Malformed("invalid_input", _sentence(errors[0]))


def _sentence(error: Mapping[str, Any]) -> Phrase:
    location, limits = list(error["loc"]), error.get("ctx") or {}
    field = excerpt(".".join(map(str, location[1:] if location and location[0] in _PLACES else location)))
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
