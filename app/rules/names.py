"""What a player may be called. A name is judged by what a person sees."""

import unicodedata

import regex

from app.rules.phrases import Malformed, Phrase, phrase

MAX_NAME = 30
MAX_TITLE = 60
_CODE_POINTS_EACH = 12  # the longest emoji has ten
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}  # control codes, lone surrogates, line and paragraph breaks
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_GRAPHEME = regex.compile(r"\X")
# The last four are not classed as blank, and draw nothing: a Braille cell, an object's place, and two fillers.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800\ufffc\U0001d159\U00016fe4]")
_ONLY_MARKS = regex.compile(r"[\s\p{Mn}\p{Me}]*")
_FACES = ("Panda", "Pig", "Mouse", "Dog", "Monkey", "Penguin", "Lion", "Koala", "Cow", "Sheep", "Tiger", "Robot")


def as_shown(name: str) -> str | Phrase:
    """Outside their class a pupil is stored under the name of their face, which is read in the viewer's language."""
    return Phrase(name) if name in _FACES else name


def clean_name(typed: str | None, most: int = MAX_NAME) -> str | None:
    """The name as typed, with its spaces tidied, or `None` if it shows nothing. It always fits on one line."""
    text = (typed or "").replace("\t", " ").strip()
    if any(unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_OVERRIDES for char in text):
        raise Malformed("bad_name", phrase("A name must fit on one line, with no control characters."))
    name = " ".join(text.split())
    if shows_nothing(name):
        return None
    seen = sum(1 for each in _GRAPHEME.findall(name) if without_invisibles(each))
    if seen > most:
        reason = phrase("A name can have up to %(most)s characters, and this has %(found)s.", most=most, found=seen)
        raise Malformed("name_too_long", reason)
    if len(name) > most * _CODE_POINTS_EACH:
        raise Malformed("name_too_long", phrase("This name has too many accents or hidden characters."))
    return name


def clean_title(typed: str) -> str:
    """The name of a group or a tournament, which must have one."""
    if title := clean_name(typed, MAX_TITLE):
        return title
    raise Malformed("bad_name", phrase("Type a name."))


def without_invisibles(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def shows_nothing(name: str) -> bool:
    return _ONLY_MARKS.fullmatch(without_invisibles(name)) is not None


def look_of(name: str) -> str:
    """The same for two names that a reader would take for one: case, width and invisible characters are left out."""
    return " ".join(unicodedata.normalize("NFKC", without_invisibles(name)).casefold().split())


def if_visible(name: str | None) -> str | None:
    """A stored name that shows nothing counts as none."""
    return None if name is None or shows_nothing(name) else name
