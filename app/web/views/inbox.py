"""The inbox as a list with one line for each match."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.inbox.words import sentence_of
from app.rules import Phrase
from app.web.views.board import Say


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    item: Item
    heading: Phrase
    also: tuple[Phrase, ...]
    asks: bool


def lines_of(items: Sequence[Item], say: Say) -> list[Line]:
    """Each is headed by the most pressing thing in its match."""
    by_match: dict[str, list[Item]] = {}
    for item in items:
        by_match.setdefault(item.match_id, []).append(item)
    lines = []
    for together in by_match.values():
        heading, *also = (sentence_of(item, say(item.their_name)) for item in together)
        first = next((item for item in together if item.deadline), together[0])
        asks = together[0].kind in (Kind.PAIRING, Kind.TAKEBACK, Kind.TURN, Kind.CHALLENGE, Kind.REMATCH)
        lines.append(Line(item=first, heading=heading, also=tuple(also), asks=asks))
    return lines
