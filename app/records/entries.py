"""Splitting text into entries: a field, its value, and the line it is on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from app.records.folding import Folded, says_nothing
from app.records.labels import INNER_LABEL, LABEL, NAMES, Field, field_called, field_mistyped
from app.records.layouts import is_tiles, repeats_a_layout, resembles_tiles
from app.records.moves import opens_with_square
from app.records.numbers import CARDINAL, ORDINAL, ROMAN, value_of

_LINE_BREAK = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069\x1a]")  # and the end-of-file mark of old editors
_LEAD = re.compile(r"[\W_]*+(?:[0-9]{1,2}[.)] [\W_]*+)?")
_VERSION = re.compile(
    r"(?:watch[ _-]?record|(?:registro|acta) (?:de )?watch|watch registro)[ :=,(#-]*+(?:(?:version|v)[ .]*+)?"
    rf"(?P<version>[0-9]{{1,3}}(?:\.[0-9]{{1,3}})?)?(?=[\W_]*+$| {INNER_LABEL} ?:)"
)
_ROUND = r"(?:round|ronda|rnd|rd|manga)"
_HEADING = re.compile(
    rf"(?:(?:{_ROUND}[ :=.#,;|\"-]{{0,5}}(?:(?:number|numero|num|n\.?[o°]|n)[ .]{{0,2}})?|r(?=[0-9]))"
    rf"(?P<after>{CARDINAL}|{ORDINAL}|{ROMAN})[oa°]?|(?P<before>{ORDINAL}) {_ROUND}|{_ROUND}(?=[\W_]*+$))"
    rf"(?: ?\(?(?:of|de|/) ?(?P<length>{CARDINAL}))?(?=$|[^\w ]|_| [\W_]| {INNER_LABEL})"
)
_LABEL = re.compile(LABEL)
_WORD = re.compile(r"[a-z]{4,12}")
_COLON = re.compile(r"[ *_`\"'\].]{0,40}+[:=][:=>-]*+")
_SPACER = re.compile(r"[ *_`\].,;|>-]*+")
_INNER = re.compile(rf"(?<![^\W_])(?:(?P<label>{INNER_LABEL}) ?[:=]|{_ROUND} ?[0-9]{{1,2}}(?=\W{{1,4}}{INNER_LABEL}))")
_COMMENT = re.compile(r"[> ]*+(?:#(?![0-9])|//|(?:sent from|get outlook|enviado desde|obtener outlook)\b)")
_JOINER = re.compile(r"(?: (?:vs\.?|and|y|contra))?[ ,;|/-]{0,5}$", re.IGNORECASE)
_HEADER = (Field.VERSION, *NAMES, Field.DATE, Field.ROUNDS)


@dataclass(frozen=True, slots=True)
class Entry:
    field: Field
    value: str
    text: str
    """The label and the value, as typed."""
    line: int = 0
    after_gap: bool = False
    sure: bool = True
    """False when no colon follows the label, which may then be the first word of a title."""

    def loosened(self) -> "Entry":
        return replace(self, field=Field.LOOSE, value=self.text)


def read_entries(text: str) -> list[Entry]:
    lines = [" ".join(line.split()) for line in _LINE_BREAK.split(_DIRECTION_MARKS.sub("", text))]
    firsts = {line: next(_entries(line)) for line in set(lines) if not says_nothing(line)}
    named = {entry.field for entry in firsts.values() if entry.sure}
    entries = []
    after_gap = True
    for number, line in enumerate(lines, 1):
        if line in firsts:
            for part in _parts(line, firsts[line], named):
                for entry in _entries(part):
                    entries.append(replace(entry, line=number, after_gap=after_gap))
                    after_gap = False
        else:
            if line.lstrip("> ") == "--":
                entries.append(Entry(Field.SIGNATURE, "", line, number, after_gap))
            after_gap = True
    return entries


def _parts(line: str, first: Entry, named: set[Field]) -> list[str]:
    """A line that holds several fields, cut before each label."""
    if first.field in (Field.LOOSE, Field.NOTE, Field.MAIL, Field.PLAYERS, Field.SCORE) or not first.sure:
        return [line]
    source = Folded(line)
    own_label = _LABEL.match(source.text, _end(_LEAD, source.text, 0))
    cuts, fields = [0], [first.field]
    for found in _INNER.finditer(source.text, own_label.end() if own_label else _end(_LEAD, source.text, 0) + 1):
        field = field_called(found["label"]) if found["label"] else Field.HEADING
        if field not in NAMES or fields[-1] in _HEADER:
            cuts.append(found.start())
            fields.append(field)
    # A name may hold anything, so its line is cut only to find the other player, who has no line of their own.
    if first.field in NAMES and not any(field in NAMES and field not in named for field in fields):
        return [line]
    parts = [_JOINER.sub("", source.typed(start, end)) for start, end in pairwise(cuts)]
    return [*parts, source.typed(cuts[-1])]


def _entries(text: str) -> Iterator[Entry]:
    """One entry, or a heading and what follows it on its line."""
    source = Folded(text)
    start = _end(_LEAD, source.text, 0)
    if version := _VERSION.match(source.text, start):
        yield Entry(Field.VERSION, version["version"] or "", text)
    elif heading := _HEADING.match(source.text, start):
        number = heading["after"] or heading["before"]
        if heading["length"]:
            yield Entry(Field.ROUNDS, heading["length"], text, sure=False)
        yield Entry(Field.HEADING, str(value_of(number)) if number else "", text)
        rest = source.typed(heading.end()).strip()
        if not says_nothing(rest):
            yield _entry(rest)
    else:
        yield _entry(text)


def _entry(text: str) -> Entry:
    source = Folded(text)
    start = _end(_LEAD, source.text, 0)
    field, end = _label(source.text, start)
    if field and (colon := _COLON.match(source.text, end)):
        return Entry(field, _unwrapped(source.typed(colon.end()), source.text[:start]), text)
    if field:
        value = _unwrapped(source.typed(_end(_SPACER, source.text, end)), source.text[:start])
        if _fits(field, value, text):
            return Entry(field, value, text, sure=False)
    return Entry(Field.NOTE if _COMMENT.match(source.text) else Field.LOOSE, text, text)


def _label(folded: str, start: int) -> tuple[Field | None, int]:
    if label := _LABEL.match(folded, start):
        return field_called(label[0]), label.end()
    if (word := _WORD.match(folded, start)) and _COLON.match(folded, word.end()):
        return field_mistyped(word[0]), word.end()
    return None, start


def _fits(field: Field, value: str, text: str) -> bool:
    """Whether a line with no colon is this field, and not a title such as "Board game night"."""
    if field in NAMES:
        return not says_nothing(value) and not is_tiles(text)
    if says_nothing(value):
        return field in (Field.LAYOUT, Field.MOVES, Field.STARTER, Field.RESULT, Field.DATE, Field.ROUNDS)
    match field:
        case Field.LAYOUT:
            return is_tiles(value) or resembles_tiles(value) or repeats_a_layout(value)
        case Field.MOVES:
            return opens_with_square(value)
        case Field.DATE:
            return len(re.findall("[0-9]", value)) >= len("1126")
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
