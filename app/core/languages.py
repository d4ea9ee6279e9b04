"""The languages of the interface, and which one a request wants."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.core.resources import LOCALES

LANGUAGES = {"en": "English", "es": "Español"}
DEFAULT_LANGUAGE = "en"
_RANGE = re.compile(r"\s*([a-z]+)[a-z0-9-]*\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?\s*")


@cache
def translations(code: str) -> NullTranslations:
    """Compiled in memory, so that the `.po` file is all that is kept or shipped."""
    if code == DEFAULT_LANGUAGE:
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


@lru_cache(maxsize=256)
def negotiate(accept_language: str) -> str:
    """The language that an `Accept-Language` header likes best."""
    ranges = (_RANGE.fullmatch(part) for part in accept_language.lower().split(","))
    wishes = [(float(each[2] or 1), each[1]) for each in ranges if each and each[1] in LANGUAGES]
    weight, code = max(wishes, key=lambda wish: wish[0], default=(0, DEFAULT_LANGUAGE))
    return code if weight else DEFAULT_LANGUAGE


def isolate(name: str) -> str:
    """Keep a right-to-left name from reordering the sentence around it, in markup, attributes and titles alike."""
    if name.isascii() or not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return name
    return f"\u2068{name}\u2069"
