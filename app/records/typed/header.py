"""What a record says about the whole match, and where the match starts among titles and mail headers."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from app.records.folding import fold, says_nothing
from app.records.record import FORMAT_VERSION
from app.records.typed.fields.claims import read_claim, read_start
from app.records.typed.fields.dates import date_readings, read_date
from app.records.typed.fields.labels import CARDINAL, NAMES, Field, value_of
from app.records.typed.fields.layouts import resembles_tiles
from app.records.typed.fields.moves import is_moves
from app.records.typed.fields.sides import NAMELESS, names_with_colours
from app.records.typed.fields.words import speaks_of_play
from app.records.typed.places import Place, second_match
from app.records.typed.statements import Statement
from app.rules import MAX_ROUNDS, Seat, phrase
from app.rules.names import clean_name
from app.rules.phrases import excerpt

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


def read_header(statements: list[Statement]) -> tuple[Header, list[Statement]]:
    """The header, and the statements that are left for the rounds."""
    statements = _from_the_top(_without_mail_dates(statements))
    start = next((index for index, statement in enumerate(statements) if _opens_play(statement)), len(statements))
    above, below = _settled(_with_values(statements[:start])), [_late(statement) for statement in statements[start:]]
    header = Header()
    given: dict[Field, Statement] = {}
    late = [statement for statement in below if statement.field in _FIELDS and statement.sure]
    for statement in above + below:
        if statement.field in _FIELDS and (first := given.setdefault(statement.field, statement)) is not statement:
            if statement in late:
                raise second_match(late[0].line)
            _require_agreement(first, statement)
    for statement in given.values():
        _fill(header, statement)
    unsure = next((statement for statement in above if statement.field is Field.PLAYERS and statement.value), None)
    if unsure and not header.names:
        raise Place(unsure.line).malformed(
            "unclear_player", phrase("Say who played which pawn, on two lines such as “Orange: Ana” and “Pink: Ben”.")
        )
    return header, above + below


def _opens_play(statement: Statement) -> bool:
    return statement.field in (*_PLAY, Field.HEADING) or (
        statement.field is Field.LOOSE and resembles_tiles(statement.text)
    )


def _without_mail_dates(statements: list[Statement]) -> list[Statement]:
    """The day that a mail was sent is not the day of the match."""
    beside_mail = {
        one.line if other.field is Field.MAIL else other.line
        for one, other in pairwise(statements)
        if Field.MAIL in (one.field, other.field) and not other.after_gap
    }
    return [
        replace(statement, field=Field.MAIL)
        if statement.field is Field.DATE
        and statement.line in beside_mail
        and re.search("[0-9]:[0-9]{2}", statement.value)
        else statement
        for statement in statements
    ]


def _from_the_top(statements: list[Statement]) -> list[Statement]:
    """Check each `Watch record` line. Above it is a title, which counts only for what the record leaves out."""
    top = None
    played = begun = False
    for index, statement in enumerate(statements):
        if statement.field is Field.VERSION:
            if played or begun:
                raise second_match(statement.line)
            if statement.value and float(statement.value) > FORMAT_VERSION:
                raise Place(statement.line).malformed(
                    "newer_format",
                    phrase(
                        "This record is in format %(found)s, and this version of Watch reads only format %(known)s.",
                        found=statement.value,
                        known=FORMAT_VERSION,
                    ),
                )
            top = index
        elif statement.field in _PLAY and not says_nothing(statement.value):
            played = True
        elif top is not None and statements[top].value and statement.field in (*_FIELDS, Field.HEADING, Field.RESULT):
            begun = True
    if top is None:
        return statements
    given = {statement.field for statement in statements[top:]}
    title = [
        statement.loosened() if statement.field in (*(given & set(_FIELDS)), Field.HEADING, *_PLAY) else statement
        for statement in statements[:top]
    ]
    return title + statements[top:]


def _with_values(statements: list[Statement]) -> list[Statement]:
    """A label with nothing after it takes the next line as its value."""
    joined = list(statements)
    for index, (statement, following) in enumerate(pairwise(statements)):
        if (
            statement.field in _FIELDS
            and not statement.value
            and following.field is Field.LOOSE
            and not following.after_gap
        ):
            joined[index] = replace(statement, value=following.text.lstrip("> "))
            joined[index + 1] = replace(following, field=Field.NOTE)
    return joined


def _settled(statements: list[Statement]) -> list[Statement]:
    """Decide which lines without a colon are fields. They give way to any line that has one."""
    sure = {statement.field for statement in statements if statement.sure}
    statements = [found for statement in statements for found in _implied(statement)]
    both_named = {statement.field for statement in statements}.issuperset(NAMES)
    settled = []
    in_record = False
    for statement in statements:
        if statement.field in _FIELDS and not statement.sure:
            lone_name = statement.field in NAMES and not (both_named or in_record)
            if lone_name or (statement.field in sure and statement.field is not Field.ROUNDS):
                statement = statement.loosened()
        in_record = in_record or statement.field is Field.VERSION
        settled.append(statement)
    return settled


def _implied(statement: Statement) -> list[Statement]:
    """The fields in a line such as "4 rounds", "25 December 2026" or "Ana (orange) vs Ben (pink)"."""
    if statement.field in NAMES and not statement.sure:
        if read_start(statement.text, NAMELESS) or read_claim(statement.text, NAMELESS):
            return [statement.loosened()]
        return [replace(statement, value=_NAME_LEAD.sub("", statement.value).strip('()",;'))]
    if statement.field not in (Field.LOOSE, Field.PLAYERS) or len(statement.value) > _LONGEST_IMPLIED:
        return [statement]
    folded = fold(statement.value)
    if _COUNT.fullmatch(folded) and re.search("round|ronda", folded):
        return [replace(statement, field=Field.ROUNDS, sure=False)]
    if date_readings(statement.value):
        return [replace(statement, field=Field.DATE, sure=False)]
    names = names_with_colours(statement.value)
    return [replace(statement, field=Field[seat.name], value=name, sure=False) for seat, name in names] or [statement]


def _late(statement: Statement) -> Statement:
    """Among the rounds, "Pink: c3" is a move, "Pink: 21" a score and "Pink wins" a result."""
    if statement.field in NAMES:
        about_play = (
            is_moves(statement.value, NAMELESS) or speaks_of_play(statement.value) or statement.value[:1].isdigit()
        )
        return statement.loosened() if about_play or not statement.sure else statement
    return statement.loosened() if statement.field is Field.DATE and not statement.sure else statement


def _require_agreement(first: Statement, again: Statement) -> None:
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


def _fill(header: Header, statement: Statement) -> None:
    if statement.field is Field.ROUNDS:
        header.length, header.length_line = _length(statement), statement.line
        return
    with Place(statement.line).blamed():
        if statement.field is Field.DATE:
            header.played_on = read_date(statement.value)
        else:
            header.names[_SEATS[statement.field]] = clean_name(statement.value)


def _length(statement: Statement) -> int | None:
    if says_nothing(statement.value):
        return None
    count = _COUNT.fullmatch(fold(statement.value))
    if not count or not 1 <= value_of(count[1]) <= MAX_ROUNDS or re.match("-[0-9]", fold(statement.value)):
        raise Place(statement.line).malformed(
            "bad_rounds",
            phrase(
                "The number of rounds must be from 1 to %(most)s, and this says “%(text)s”.",
                most=MAX_ROUNDS,
                text=excerpt(statement.value),
            ),
        )
    return value_of(count[1])
