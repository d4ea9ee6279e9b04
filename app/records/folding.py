"""Text without the differences that carry no meaning: case, accents, width and kinds of dash or quote."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_LOOKALIKES = {"→": "->", "⇒": "->", "−": "-", "×": "x", "⁄": "/", "∕": "/", "’": "'", "‘": "'", "“": '"', "”": '"'}
_LONGEST_EXPANSION = 3


@lru_cache(maxsize=4096)
def _fold_char(char: str) -> str:
    category = unicodedata.category(char)
    if category in ("Cf", "Mn"):
        return ""
    if category == "Pd":
        return "-"
    parts = unicodedata.normalize("NFKD", _LOOKALIKES.get(char, char).casefold()).casefold()
    folded = "".join(part for part in parts if not unicodedata.combining(part))
    return folded if len(folded) <= _LONGEST_EXPANSION else char


def fold(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_fold_char, text))


class Folded:
    """Folded text that remembers how each part of it was typed."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self.text = fold(typed)
        self._ends: Sequence[int] = (
            range(len(typed) + 1)
            if typed.isascii()
            else [0, *(index + 1 for index, char in enumerate(typed) for _ in _fold_char(char))]
        )

    def offset(self, index: int) -> int:
        """Where this index of `text` falls in what was typed."""
        return self._ends[index]

    def typed(self, start: int = 0, end: int | None = None) -> str:
        """What was typed for `text[start:end]`."""
        return self._typed[self._ends[start] : None if end is None else self._ends[end]]


def says_nothing(text: str) -> bool:
    """Whether there is only spacing and punctuation."""
    return not any(char.isalnum() for char in text)


def left_blank(text: str) -> bool:
    """Whether a field is empty or holds a mere placeholder. Unlike `says_nothing`, it spares a name such as "🙂"."""
    return not fold(text).strip(" -?_.")


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of these folded phrases that ends where a word ends."""
    longest_first = sorted(phrases, key=lambda words: (-len(words), words))
    choices = "|".join(r"[ _-]{0,3}".join(map(re.escape, words.split())) for words in longest_first)
    return f"(?:{choices})(?![^\\W\\d_])"


def listed(text: str) -> list[str]:
    """The items of a vocabulary that is written with commas."""
    return [item.strip() for item in text.split(",")]
