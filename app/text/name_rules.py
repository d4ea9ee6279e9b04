"""What a player may be called."""

import unicodedata

from app.text.phrases import phrase
from app.text.refusals import Malformed

MAX_NAME = 30
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}  # control codes, lone surrogates, line and paragraph breaks
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(typed: str | None) -> str | None:
    """The name as typed, with its spaces tidied, or `None` if it shows nothing. It always fits on one line."""
    text = (typed or "").replace("\t", " ").strip()
    if any(unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_OVERRIDES for char in text):
        raise Malformed("bad_name", phrase("A name must fit on one line, with no control characters."))
    name = " ".join(text.split())
    if len(name) > MAX_NAME:
        raise Malformed(
            "name_too_long",
            phrase(
                "A name can have up to %(most)s characters, and this has %(found)s.", most=MAX_NAME, found=len(name)
            ),
        )
    return name if any(unicodedata.category(char) not in ("Cf", "Zs") for char in name) else None
