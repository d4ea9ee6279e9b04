"""The names in a title of the form "Ana vs Ben". Any other title is free text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from app.records.folding import fold, listed
from app.records.typed.fields.dates import date_readings
from app.records.typed.fields.labels import NAMES, Field
from app.records.typed.fields.layouts import resembles_tiles
from app.records.typed.fields.moves import count_squares
from app.records.typed.fields.sides import SEAT_WORDS
from app.records.typed.fields.words import speaks_of_play
from app.records.typed.statements import Statement
from app.rules import Refusal, Seat
from app.rules.names import clean_name

_VERSUS = re.compile(r" (?:- )?(?:(?i:vs\.?|versus|contra|against|v/s)|v\.?) (?:- )?| (?i:vs)\.")
_APART = re.compile(r"[,:;|()]| [-–—] ")
_LABELS = frozenset(listed("title, titulo, match, game, partida, watch"))
_PARTICLES = frozenset(listed("de, del, la, las, los, da, di, van, von, der, bin, al"))
_NOT_IN_A_NAME = frozenset(
    listed(
        """orange, pink, naranja, and, y, e, or, the, of, at, on, in, for, with, en, con, por, para, watch, record,
        match, rematch, game, round, rounds, final, semifinal, cup, again, today, tonight, yesterday, christmas,
        partida, partido, juego, revancha, ronda, rondas, copa, torneo, otra, hoy, ayer, navidad"""
    )
)
_LONGEST_TITLE = 120
_MOST_WORDS = 4


def read_title(statements: list[Statement]) -> tuple[tuple[str, str] | None, list[Statement]]:
    """The two names in the title, if it has that form, and the statements with that line made a remark."""
    statements = list(statements)
    pairs = set()
    for index, statement in enumerate(statements):
        if sides := _sides(statement):
            one, other = map(_name, sides)
            if one and other:
                pairs.add((one, other))
            if (one and other) or all(fold(side) in SEAT_WORDS for side in sides):
                statements[index] = replace(statement, field=Field.NOTE)
                continue
        if statement.field in (Field.HEADING, Field.LAYOUT, Field.MOVES):
            break
        if statement.field is Field.LOOSE and resembles_tiles(statement.text):
            break
    return pairs.pop() if len(pairs) == 1 else None, statements


def with_title(given: Mapping[Seat, str | None], title: tuple[str, str]) -> dict[Seat, str | None]:
    """The given names, filled in from the title. Its first name is orange, unless a given name shows otherwise."""
    orders = [dict(zip((Seat.ORANGE, Seat.PINK), pair, strict=True)) for pair in (title, title[::-1])]
    order = max(orders, key=lambda names: sum(_likeness(given.get(seat) or "", names[seat]) for seat in Seat))
    return {seat: given.get(seat) or order[seat] for seat in Seat}


def _sides(statement: Statement) -> tuple[str, str] | None:
    """What stands on either side of "vs", if the line holds nothing more but decoration, a label or a date."""
    unlabelled = statement.field in (Field.LOOSE, Field.NOTE) or (statement.field in NAMES and not statement.sure)
    if not unlabelled or len(statement.text) > _LONGEST_TITLE or len(halves := _VERSUS.split(statement.text)) != 2:
        return None
    *before, one = _APART.split(_bare(halves[0]))
    other, *after = _APART.split(_bare(halves[1]))
    extras = [_bare(" ".join(parts)) for parts in (before, after) if parts]
    if all(fold(extra) in _LABELS or date_readings(extra) for extra in extras):
        return _bare(one), _bare(other)
    return None


def _bare(text: str) -> str:
    """Without the marks, symbols and spaces around it."""
    marks = {char for char in text if unicodedata.category(char)[0] in "PSZ"}
    return text.strip("".join(marks) + "\ufe0f\ufeff")


def _name(text: str) -> str | None:
    """The text, if it looks like a name and not like "Ben at home" or "Ben 2026"."""
    words = text.split()
    if not 1 <= len(words) <= _MOST_WORDS or speaks_of_play(text) or count_squares(text):
        return None
    if not all(map(_fits_a_name, words)):
        return None
    if not text.islower() and any(word.islower() and word not in _PARTICLES for word in words):
        return None
    try:
        return clean_name(text)
    except Refusal:
        return None


def _fits_a_name(word: str) -> bool:
    spelt = all(unicodedata.category(char)[0] in "LMN" or char in "'’-._" for char in word)
    return spelt and word[0].isalpha() and fold(word) not in _NOT_IN_A_NAME


def _likeness(one: str, other: str) -> int:
    """More for the same name than for a shared word, and more for that than for "Ben" and "Benjamín"."""
    ones, others = fold(one).split(), fold(other).split()
    if not ones or not others:
        return 0
    shortened = ones[0].startswith(others[0]) or others[0].startswith(ones[0])
    return (ones == others) + len(set(ones) & set(others)) + shortened
