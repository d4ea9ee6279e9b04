"""Names as they are shown: two that read the same are told apart."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from app.matches.model.seats import SeatedMatch
from app.players.profiles import Someone
from app.rules import Phrase, Seat, phrase
from app.text.name_rules import look_of
from app.web.views.board import Names, Say


def names_in(match: SeatedMatch, say: Say) -> Names:
    pink = match.name(Seat.PINK) if match.state.joined or match.names[Seat.PINK] else phrase("Your friend")
    return pair_of_names(say(match.name(Seat.ORANGE)), say(pink), say)


@lru_cache(maxsize=1024)
def pair_of_names(orange: str, pink: str, say: Say) -> Names:
    """They are compared once translated, since a player called Rosa may meet the pink pawn."""
    if look_of(orange) == look_of(pink):
        orange, pink = say(phrase("%(name)s (orange)", name=orange)), say(phrase("%(name)s (pink)", name=pink))
    return {Seat.ORANGE: orange, Seat.PINK: pink}


def names_of_people(people: Iterable[Someone], say: Say) -> dict[str, str]:
    return told_apart({each.id: each.name or phrase("Player") for each in people}, say)


def told_apart(names: Mapping[str, str | Phrase], say: Say) -> dict[str, str]:
    """Namesakes are numbered by their keys, so a label stays the same whatever the order of the list."""
    shown = {key: say(name) for key, name in names.items()}
    total, so_far = Counter(map(look_of, shown.values())), Counter[str]()
    for key, name in sorted(shown.items()):
        look = look_of(name)
        so_far[look] += 1
        if total[look] > 1:
            shown[key] = f"{name} ({so_far[look]})"
    return shown
