"""Reading a record, however it was typed, saved or mailed."""

import re
from collections.abc import Mapping
from contextlib import suppress

from app.records.decoding import decode
from app.records.folding import says_nothing
from app.records.record import Record
from app.records.typed.fields.labels import Field
from app.records.typed.fields.layouts import parse_layout
from app.records.typed.fields.sides import Sides
from app.records.typed.header import Header, read_header
from app.records.typed.loose import LooseLines
from app.records.typed.outline import sort_into_rounds
from app.records.typed.playthrough import play_through
from app.records.typed.statements import Statement, read_statements, split_lines, without_label
from app.records.typed.titles import read_title, with_title
from app.rules import Layout, Malformed, Refusal, Seat, phrase

_NOT_TEXT = re.compile(r"\A\s*+(?:%PDF-|\{\\rtf|<!doctype html|<html)|[\x00-\x08]", re.IGNORECASE)
_MISREAD_MARK = "ï»¿"


def read_record(data: bytes | str) -> Record:
    """The record, or a `Malformed` or `Illegal` refusal that names the line, the round and the cause."""
    text = (data if isinstance(data, str) else decode(data)).removeprefix(_MISREAD_MARK).rstrip("\0")
    if _NOT_TEXT.search(text):
        raise Malformed(
            "not_text", phrase("This is not plain text. Save the record as a .txt file, or copy its text and paste it.")
        )
    title, statements = read_title(read_statements(text))
    header, statements = read_header(statements)
    if title is None:
        return _record(header, statements, header.names)
    try:
        return _record(header, statements, with_title(header.names, title))
    except Refusal as refusal:
        # Where the title's names do not fit the rest, it is free text. A doubt about who is meant stands.
        if refusal.code != "unclear_player":
            with suppress(Refusal):
                return _record(header, statements, header.names)
        raise


def read_typed_layout(text: str) -> Layout:
    """A layout by itself, typed in any way that a record allows. A refusal gives the cause, and no line or round."""
    lines = [without_label(line, Field.LAYOUT) for line in split_lines(text)]
    return parse_layout([line for line in lines if not says_nothing(line)])


def _record(header: Header, statements: list[Statement], names: Mapping[Seat, str | None]) -> Record:
    sides = Sides(names)
    outline = sort_into_rounds(LooseLines(statements, sides, Sides(header.names)).resolved())
    declared = any(statement.field is Field.VERSION for statement in statements)
    if not outline.rounds or (not declared and all(round_.blank for round_ in outline.rounds)):
        raise Malformed(
            "no_match", phrase("There is no match in this text. Each round needs a “Layout:” line and a “Moves:” line.")
        )
    match = play_through(outline, header, sides)
    return Record(match, names.get(Seat.ORANGE), names.get(Seat.PINK), header.played_on)
