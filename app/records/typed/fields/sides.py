"""Which player a word means: a pawn's colour in either language, or a name from the header."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeAlias

from app.records.folding import fold, says_nothing
from app.rules import Malformed, Phrase, Seat, phrase

Who: TypeAlias = frozenset[Seat]
"""One seat, or both when the word could mean either: two players called Ana, or an orange player called Rosa."""

SEAT_WORDS = {"orange": Seat.ORANGE, "naranja": Seat.ORANGE, "pink": Seat.PINK, "rosa": Seat.PINK}
_SHORTEST_FIRST_NAME = 3
_NAME_THEN_COLOUR = re.compile(
    r"(?P<name>[^\W\d_][^:(),;]{0,40}?)(?: ?\(| ?[:=] ?| [-–—] | (?:is|was|plays|played|es|juega con) )"
    rf"(?P<colour>(?a:{'|'.join(SEAT_WORDS)}))\b\)?[ ,;./-]*+(?:(?:vs?|versus|against|and|y|contra)\b\.? )?",
    re.IGNORECASE,
)
_LONGEST_PLAYERS_LINE = 120


class Sides:
    def __init__(self, names: Mapping[Seat, str | None]) -> None:
        self.named = any(names.values())
        meanings: dict[str, set[Seat]] = defaultdict(set)
        for word, seat in SEAT_WORDS.items():
            meanings[word].add(seat)
        for seat, name in names.items():
            for word in _ways_to_say(name or ""):
                if word not in tuple(Seat):  # the format's own words always mean the pawns
                    meanings[word].add(seat)
        self._meanings = {word: frozenset(seats) for word, seats in meanings.items()}
        longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W\d_])({longest_first})(?:'s)?(?![^\W\d_])")

    def at(self, folded: str, start: int) -> tuple[Who, int] | None:
        """The player mentioned at this index, and where the mention ends."""
        found = self._pattern.match(folded, start)
        return (self._meanings[found[1]], found.end()) if found else None

    def mentioned_in(self, folded: str) -> bool:
        return self._pattern.search(folded) is not None


def _ways_to_say(name: str) -> set[str]:
    words = re.findall(r"[^\W_]+", fold(name))
    ways = {" ".join(fold(name).split()), " ".join(words)}
    if words and len(words[0]) >= _SHORTEST_FIRST_NAME and words[0] != "the":
        ways.add(words[0])
    return ways - {""}


NAMELESS = Sides({})


def names_with_colours(text: str) -> list[tuple[Seat, str]]:
    """The players in a line such as "Ana (orange) vs Ben (pink)", if it holds nothing else."""
    if len(text) > _LONGEST_PLAYERS_LINE or not says_nothing(_NAME_THEN_COLOUR.sub("", text)):
        return []
    return [(SEAT_WORDS[found["colour"].lower()], found["name"]) for found in _NAME_THEN_COLOUR.finditer(text)]


def opponent(who: Who) -> Who:
    return frozenset(seat.other for seat in who)


def only(who: Who) -> Seat:
    if len(who) != 1:
        raise Malformed("unclear_player", phrase("That name could mean either player. Write “orange” or “pink”."))
    return next(iter(who))


def seat_word(seat: Seat) -> Phrase:
    return phrase("orange") if seat is Seat.ORANGE else phrase("pink")
