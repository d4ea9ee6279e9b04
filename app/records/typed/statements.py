"""Splitting text into statements: a field, its value, and the line it is on."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from app.records.folding import Folded, fold, says_nothing
from app.records.typed.fields.labels import (
    CARDINAL,
    INNER_LABEL,
    LABEL,
    NAMES,
    ORDINAL,
    ROMAN,
    Field,
    field_called,
    field_described,
    value_of,
)
from app.records.typed.fields.layouts import is_tiles, repeats_a_layout, resembles_tiles
from app.records.typed.fields.moves import opens_with_square
from app.records.typed.places import Place
from app.rules import Malformed, phrase

_LINE_BREAK = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069\x1a]")  # and the end-of-file mark of old editors
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")
_LEAD = re.compile(r"[\W_]*+(?:[0-9]{1,2}[.)] [\W_]*+)?")
_VERSION = re.compile(
    r"(?:watch[ _-]?record|(?:registro|acta) (?:de )?watch|watch registro)[ :=,(#-]*+(?:(?:version|v)[ .]*+)?"
    rf"(?P<version>[0-9]{{1,3}}(?:\.[0-9]{{1,3}})?)?(?=[\W_]*+$|(?<=[0-9])(?: [^\w ]|,)| {INNER_LABEL} ?:)"
)
_ROUND = r"(?:round|ronda|rnd|rd|manga)"
_HEADING = re.compile(
    rf"(?:(?:{_ROUND}[ :=.#,;|\"-]{{0,5}}(?:(?:number|numero|num|n\.?[o°]|n)[ .]{{0,2}})?|r(?=[0-9]))"
    rf"(?P<after>{CARDINAL}|{ORDINAL}|{ROMAN})[oa°]?|(?P<before>{ORDINAL}) {_ROUND}|{_ROUND}(?=[\W_]*+$))"
    rf"(?: ?\(?(?:of|de|/) ?(?P<length>{CARDINAL}))?(?=$|[^\w ]|_| [\W_]| {INNER_LABEL})"
)
_LABEL = re.compile(LABEL)
_BEFORE_COLON = re.compile(r"[a-z0-9 '()]{4,40}+(?=[*_]{0,3}[:=])")
_COLON = re.compile(r"[ *_`\"'\].]{0,40}+[:=][:=>-]*+")
_SPACER = re.compile(r"[ *_`\].,;|>-]*+")
_INNER = re.compile(rf"(?<![^\W_])(?:(?P<label>{INNER_LABEL}) ?[:=]|{_ROUND} ?[0-9]{{1,2}}(?=\W{{1,4}}{INNER_LABEL}))")
_COMMENT = re.compile(r"[> ]*+(?:#(?![0-9])|//|(?:sent from|get outlook|enviado desde|obtener outlook)\b)")
_JOINER = re.compile(r"(?: (?:vs\.?|and|y|contra))?[ ,;|/-]{0,5}$", re.IGNORECASE)
_HEADER = (Field.VERSION, *NAMES, Field.DATE, Field.ROUNDS)
_FREE_TEXT = (Field.LOOSE, Field.NOTE, Field.MAIL, Field.PLAYERS, Field.SCORE)
_MOST_ENTRIES = 1500  # twenty rounds with each row and each move on its own line take about 750
_WRAPPED_WIDTH = 50  # longer than any line that holds one name
_WRAPPED_FIELDS = 3
_SHORTEST_DATE = 4


@dataclass(frozen=True, slots=True)
class Statement:
    field: Field
    value: str
    text: str
    """The label and the value, as typed."""
    line: int = 0
    after_gap: bool = False
    sure: bool = True
    """False when no colon follows the label, which may then be the first word of a title."""

    def loosened(self) -> "Statement":
        return replace(self, field=Field.LOOSE, value=self.text)


def split_lines(text: str) -> list[str]:
    """The lines, however they end, with plain single spaces."""
    shown = _TERMINAL_COLOURS.sub("", _DIRECTION_MARKS.sub("", text))
    return [" ".join(line.split()) for line in _LINE_BREAK.split(shown)]


def without_label(line: str, field: Field) -> str:
    """The value, if the line starts with this field's label, or else the whole line."""
    statement = _statement(line)
    return statement.value if statement.field is field else line


def read_statements(text: str) -> list[Statement]:
    lines = split_lines(text)
    written = [number for number, line in enumerate(lines, 1) if not says_nothing(line)]
    if len(written) > _MOST_ENTRIES:
        raise _too_long(written[_MOST_ENTRIES])
    firsts = (next(_statements(line)) for line in {lines[number - 1] for number in written})
    named = {statement.field for statement in firsts if statement.sure}
    statements = []
    after_gap = True
    for number, passage in _passages(lines):
        line = " ".join(passage)
        if says_nothing(line):
            if line.lstrip("> ") == "--":
                statements.append(Statement(Field.SIGNATURE, "", line, number, after_gap))
            after_gap = True
            continue
        line_ends = list(accumulate(len(typed) + 1 for typed in passage))
        for offset, part in _parts(line, named):
            for statement in _statements(part):
                statements.append(replace(statement, line=number + bisect(line_ends, offset + 1), after_gap=after_gap))
                after_gap = False
            if len(statements) > _MOST_ENTRIES:
                raise _too_long(statements[-1].line)
    return statements


def _too_long(line: int) -> Malformed:
    return Place(line).malformed("bad_record", phrase("The text is too long to be one match. Keep only the record."))


def _passages(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line by itself, but a paragraph whole when a mail program has run its fields together and wrapped it."""
    index = 0
    while index < len(lines):
        end = index + 1
        if len(lines[index]) >= _WRAPPED_WIDTH and len(_INNER.findall(fold(lines[index]))) >= _WRAPPED_FIELDS:
            while end < len(lines) and not says_nothing(lines[end]):
                end += 1
        yield index + 1, [lines[index], *(line.lstrip("> ") for line in lines[index + 1 : end])]
        index = end


def _parts(line: str, named: set[Field]) -> Iterator[tuple[int, str]]:
    """A line that holds several fields, cut before each label. Each part comes with its offset."""
    source = Folded(line)
    cuts = [0, *_cuts(source.text, next(_statements(line)), named)]
    for start, end in pairwise(cuts):
        yield source.offset(start), _JOINER.sub("", source.typed(start, end))
    yield source.offset(cuts[-1]), source.typed(cuts[-1])


def _cuts(folded: str, first: Statement, named: set[Field]) -> list[int]:
    start = _end(_LEAD, folded, 0)
    found = list(_INNER.finditer(folded, max(_end(_LABEL, folded, start), start + 1)))
    if len(found) < _WRAPPED_FIELDS and (first.field in _FREE_TEXT or not first.sure):
        return []
    cuts, fields = [], [first.field]
    for label in found:
        field = field_called(label["label"]) if label["label"] else Field.HEADING
        if field not in NAMES or fields[-1] in (*_HEADER, Field.LOOSE):
            cuts.append(label.start())
            fields.append(field)
    # A name may hold anything, so its line is cut only to find the other player, who has no line of their own.
    if first.field in NAMES and not any(field in NAMES and field not in named for field in fields):
        return []
    return cuts


def _statements(text: str) -> Iterator[Statement]:
    """One statement, or a heading and what follows it on its line."""
    source = Folded(text)
    start = _end(_LEAD, source.text, 0)
    if version := _VERSION.match(source.text, start):
        yield Statement(Field.VERSION, version["version"] or "", text)
    elif heading := _HEADING.match(source.text, start):
        number = heading["after"] or heading["before"]
        if heading["length"]:
            yield Statement(Field.ROUNDS, heading["length"], text, sure=False)
        yield Statement(Field.HEADING, str(value_of(number)) if number else "", text)
        rest = source.typed(heading.end()).strip()
        if not says_nothing(rest):
            yield _statement(rest)
    else:
        yield _statement(text)


def _statement(text: str) -> Statement:
    source = Folded(text)
    start = _end(_LEAD, source.text, 0)
    field, end = _label(source.text, start)
    if field and (colon := _COLON.match(source.text, end)):
        return Statement(field, _unwrapped(source.typed(colon.end()), source.text[:start]), text)
    if field:
        value = _unwrapped(source.typed(_end(_SPACER, source.text, end)), source.text[:start])
        if _fits(field, value, text):
            return Statement(field, value, text, sure=False)
    return Statement(Field.NOTE if _COMMENT.match(source.text) else Field.LOOSE, text, text)


def _label(folded: str, start: int) -> tuple[Field | None, int]:
    label = _LABEL.match(folded, start)
    if not (label and _COLON.match(folded, label.end())):
        wordy = _BEFORE_COLON.match(folded, start)
        if wordy and (field := field_described(wordy[0].strip())):
            return field, wordy.end()
    return (field_called(label[0]), label.end()) if label else (None, start)


def _fits(field: Field, value: str, text: str) -> bool:
    """Whether a line with no colon is this field, and not a title such as "Board game night"."""
    if field in NAMES:
        return not says_nothing(value) and not is_tiles(text) and ":" not in value
    if says_nothing(value):
        return field in (Field.LAYOUT, Field.MOVES, Field.STARTER, Field.RESULT, Field.DATE, Field.ROUNDS)
    match field:
        case Field.LAYOUT:
            return is_tiles(value) or resembles_tiles(value) or repeats_a_layout(value)
        case Field.MOVES:
            return opens_with_square(value)
        case Field.DATE:
            return len(re.findall("[0-9]", value)) >= _SHORTEST_DATE
        case Field.ROUNDS:
            return re.fullmatch(rf"\W*+{CARDINAL}\W*+", value.lower()) is not None
    return False


def _unwrapped(value: str, lead: str) -> str:
    """The value without the marks that close what was opened before its label: bold, a table's bars, quotes."""
    opened = lead[len(lead.rstrip('*_`"[(')) :] + ("|" if "|" in lead else "")
    closing = opened.replace("[", ']"').replace("(", ")") + (",;" if '"' in opened else "")
    return value.strip(" " + closing)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
