"""What a record says about the whole match, and where the match starts among titles and mail headers."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from app.records.folding import fold, says_nothing
from app.records.record import FORMAT_VERSION
from app.records.typed.entries import Entry
from app.records.typed.fields.claims import read_claim, read_start
from app.records.typed.fields.dates import date_readings, read_date
from app.records.typed.fields.labels import NAMES, Field
from app.records.typed.fields.layouts import resembles_tiles
from app.records.typed.fields.moves import is_moves
from app.records.typed.fields.numbers import CARDINAL, value_of
from app.records.typed.fields.sides import NAMELESS, names_with_colours
from app.records.typed.fields.words import speaks_of_play
from app.records.typed.places import Place, second_match
from app.rules import MAX_ROUNDS, Seat, phrase
from app.text.name_rules import clean_name
from app.text.phrases import excerpt

_SEATS = {Field.ORANGE: Seat.ORANGE, Field.PINK: Seat.PINK}
_FIELDS = (*NAMES, Field.DATE, Field.ROUNDS)
_PLAY = (Field.LAYOUT, Field.MOVES)
_COUNT = re.compile(rf"[\W_]*+({CARDINAL})(?:[.,]0+)?(?: ?(?:rounds?|rondas?))?(?: \([^0-9()]*+\))?[\W_]*+")
_NAME_LEAD = re.compile(r"\A(?:is|was|es|era|played by) ", re.IGNORECASE)
_LONGEST_IMPLIED = 120


@dataclass(slots=True)
class Header:
    names: dict[Seat, str | None] = field(default_factory=dict)
    played_on: date | None = None
    length: int | None = None
    length_line: int = 0


def read_header(entries: list[Entry]) -> tuple[Header, list[Entry]]:
    """The header, and the entries that are left for the rounds."""
    entries = _from_the_top(_without_mail_dates(entries))
    start = next((index for index, entry in enumerate(entries) if _opens_play(entry)), len(entries))
    above, below = _settled(_with_values(entries[:start])), [_late(entry) for entry in entries[start:]]
    header = Header()
    given: dict[Field, Entry] = {}
    late = [entry for entry in below if entry.field in _FIELDS and entry.sure]
    for entry in above + below:
        if entry.field in _FIELDS and (first := given.setdefault(entry.field, entry)) is not entry:
            if entry in late:
                raise second_match(late[0].line)
            _require_agreement(first, entry)
    for entry in given.values():
        _fill(header, entry)
    unsure = next((entry for entry in above if entry.field is Field.PLAYERS and entry.value), None)
    if unsure and not header.names:
        raise Place(unsure.line).malformed(
            "unclear_player", phrase("Say who played which pawn, on two lines such as “Orange: Ana” and “Pink: Ben”.")
        )
    return header, above + below


def _opens_play(entry: Entry) -> bool:
    return entry.field in (*_PLAY, Field.HEADING) or (entry.field is Field.LOOSE and resembles_tiles(entry.text))


def _without_mail_dates(entries: list[Entry]) -> list[Entry]:
    """The day that a mail was sent is not the day of the match."""
    beside_mail = {
        one.line if other.field is Field.MAIL else other.line
        for one, other in pairwise(entries)
        if Field.MAIL in (one.field, other.field) and not other.after_gap
    }
    return [
        replace(entry, field=Field.MAIL)
        if entry.field is Field.DATE and entry.line in beside_mail and re.search("[0-9]:[0-9]{2}", entry.value)
        else entry
        for entry in entries
    ]


def _from_the_top(entries: list[Entry]) -> list[Entry]:
    """Check each `Watch record` line. Above it is a title, which counts only for what the record leaves out."""
    top = None
    played = begun = False
    for index, entry in enumerate(entries):
        if entry.field is Field.VERSION:
            if played or begun:
                raise second_match(entry.line)
            if entry.value and float(entry.value) > FORMAT_VERSION:
                raise Place(entry.line).malformed(
                    "newer_format",
                    phrase(
                        "This record is in format %(found)s, and this version of Watch reads only format %(known)s.",
                        found=entry.value,
                        known=FORMAT_VERSION,
                    ),
                )
            top = index
        elif entry.field in _PLAY and not says_nothing(entry.value):
            played = True
        elif top is not None and entries[top].value and entry.field in (*_FIELDS, Field.HEADING, Field.RESULT):
            begun = True
    if top is None:
        return entries
    given = {entry.field for entry in entries[top:]}
    title = [
        entry.loosened() if entry.field in (*(given & set(_FIELDS)), Field.HEADING, *_PLAY) else entry
        for entry in entries[:top]
    ]
    return title + entries[top:]


def _with_values(entries: list[Entry]) -> list[Entry]:
    """A label with nothing after it takes the next line as its value."""
    joined = list(entries)
    for index, (entry, following) in enumerate(pairwise(entries)):
        if entry.field in _FIELDS and not entry.value and following.field is Field.LOOSE and not following.after_gap:
            joined[index] = replace(entry, value=following.text.lstrip("> "))
            joined[index + 1] = replace(following, field=Field.NOTE)
    return joined


def _settled(entries: list[Entry]) -> list[Entry]:
    """Decide which lines without a colon are fields. They give way to any line that has one."""
    sure = {entry.field for entry in entries if entry.sure}
    entries = [found for entry in entries for found in _implied(entry)]
    both_named = {entry.field for entry in entries}.issuperset(NAMES)
    settled = []
    in_record = False
    for entry in entries:
        if entry.field in _FIELDS and not entry.sure:
            lone_name = entry.field in NAMES and not (both_named or in_record)
            if lone_name or (entry.field in sure and entry.field is not Field.ROUNDS):
                entry = entry.loosened()
        in_record = in_record or entry.field is Field.VERSION
        settled.append(entry)
    return settled


def _implied(entry: Entry) -> list[Entry]:
    """The fields in a line such as "4 rounds", "25 December 2026" or "Ana (orange) vs Ben (pink)"."""
    if entry.field in NAMES and not entry.sure:
        if read_start(entry.text, NAMELESS) or read_claim(entry.text, NAMELESS):
            return [entry.loosened()]
        return [replace(entry, value=_NAME_LEAD.sub("", entry.value).strip('()",;'))]
    if entry.field not in (Field.LOOSE, Field.PLAYERS) or len(entry.value) > _LONGEST_IMPLIED:
        return [entry]
    folded = fold(entry.value)
    if _COUNT.fullmatch(folded) and re.search("round|ronda", folded):
        return [replace(entry, field=Field.ROUNDS, sure=False)]
    if date_readings(entry.value):
        return [replace(entry, field=Field.DATE, sure=False)]
    names = names_with_colours(entry.value)
    return [replace(entry, field=Field[seat.name], value=name, sure=False) for seat, name in names] or [entry]


def _late(entry: Entry) -> Entry:
    """Among the rounds, "Pink: c3" is a move, "Pink: 21" a score and "Pink wins" a result."""
    if entry.field in NAMES:
        about_play = is_moves(entry.value, NAMELESS) or speaks_of_play(entry.value) or entry.value[:1].isdigit()
        return entry.loosened() if about_play or not entry.sure else entry
    return entry.loosened() if entry.field is Field.DATE and not entry.sure else entry


def _require_agreement(first: Entry, again: Entry) -> None:
    agree = _length(first) == _length(again) if first.field is Field.ROUNDS else fold(first.value) == fold(again.value)
    if not agree:
        raise Place(again.line).malformed(
            "bad_record",
            phrase(
                "“%(text)s” disagrees with line %(other)s. Keep only one of them.",
                text=excerpt(again.text),
                other=first.line,
            ),
        )


def _fill(header: Header, entry: Entry) -> None:
    if entry.field is Field.ROUNDS:
        header.length, header.length_line = _length(entry), entry.line
        return
    with Place(entry.line).blamed():
        if entry.field is Field.DATE:
            header.played_on = read_date(entry.value)
        else:
            header.names[_SEATS[entry.field]] = clean_name(entry.value)


def _length(entry: Entry) -> int | None:
    if says_nothing(entry.value):
        return None
    count = _COUNT.fullmatch(fold(entry.value))
    if not count or not 1 <= value_of(count[1]) <= MAX_ROUNDS or re.match("-[0-9]", fold(entry.value)):
        raise Place(entry.line).malformed(
            "bad_rounds",
            phrase(
                "The number of rounds must be from 1 to %(most)s, and this says “%(text)s”.",
                most=MAX_ROUNDS,
                text=excerpt(entry.value),
            ),
        )
    return value_of(count[1])
