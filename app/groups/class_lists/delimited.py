"""From text to rows: which character parts the cells, if any does."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from app.groups.class_lists.cells import is_address, is_name_like, is_suffix, is_title
from app.groups.class_lists.headers import HEADER_DEPTH, find_header
from app.groups.class_lists.limits import MOST_ROWS, too_many_names, unsupported
from app.groups.class_lists.rows import Row, rows_of
from app.records import decode

_DELIMITERS = "\t;|,"  # a comma comes last, because it is also written inside a name
_NONE = "\0"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_ALIGNING_SPACES = re.compile(r"[ \xa0]{2,}")
_ASIDE = re.compile(r"\([^()]*\)")
_RUN_ON = re.compile(r"\s*1[.)] [^\n]{1,120}? 2[.)] ")
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}[.)] )")
_TIGHT_COMMA = re.compile(r",(?!\s)")
_FILLED = re.compile(r'[^\s,;|"]')
_NOT_TEXT = re.compile(
    r'\A\s*(%PDF-|.PNG|\{\\rtf|<(\?xml|!doctype|html|head|meta|table)\b|\[\s*[{"]|\{\s*")|\0', re.IGNORECASE
)
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")


def with_plain_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text.removeprefix("\ufeff"))


def read_rows(data: bytes | str) -> list[Row]:
    # Excel for Mac saved CSV as Mac Roman until 2016, and DOS ended a file with Ctrl-Z.
    text = data if isinstance(data, str) else decode(data.removesuffix(b"\x1a"), "mac-roman")
    text = with_plain_breaks(text).rstrip("\0\x1a")
    if _NOT_TEXT.search(text):
        raise unsupported()
    declared = _DECLARED.match(text)
    text = text[declared.end() if declared else 0 :].replace("，", ", ").replace("、", ", ")
    if _RUN_ON.match(text):  # "1. Ana 2. Ben"
        text = _NEXT_NUMBER.sub("\n", text)
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line and _FILLED.search(line)}
    if len(lines) > MOST_ROWS:
        raise too_many_names()
    if declared:
        return _split(text, declared[1])
    top = [_ASIDE.sub("", line[:2000]) for line in islice(lines.values(), HEADER_DEPTH)]
    for delimiter in _DELIMITERS:
        if _heads_columns(top, delimiter):
            rows = _split(text, delimiter)
            return _with_loose_commas_kept(rows, lines) if delimiter == "," else rows
    if _heads_columns([_ALIGNING_SPACES.sub("\t", line.strip()) for line in top], "\t"):
        return _split("\n".join(_ALIGNING_SPACES.sub("\t", line.strip()) for line in text.split("\n")), "\t")
    return _split(text, _guess([_QUOTED.sub("x", line[:2000]) for line in lines.values()]))


def _heads_columns(lines: list[str], delimiter: str) -> bool:
    text = "\n".join(lines)
    if delimiter not in text:
        return False
    header = find_header(_split(text, delimiter))
    return header is not None and len(header.row.cells) > 1


def _guess(lines: list[str]) -> str:
    lines = [line for line in lines if not is_title(line.replace(",", ";"))] or lines
    commas = [line for line in lines if "," in line]
    for delimiter in _DELIMITERS[:-1]:
        found = sum(delimiter in line for line in lines)
        if found and 2 * found >= len(commas):
            return delimiter
    if len(lines) == 1:
        return ","
    parts = [[part for part in line.split(",", 9) if part.strip() and not is_suffix(part)] for line in commas]
    if any(len(each) > 2 for each in parts) or any(line.startswith(",") for line in commas):
        return ","
    pairs = [each for each in parts if len(each) == 2]
    inverted = sum(right[0].isspace() and _are_names(left, right) for left, right in pairs)
    if not pairs:
        return _NONE if any(is_suffix(line.rpartition(",")[2]) for line in commas) else ","
    return _NONE if 2 * inverted >= len(pairs) else ","


def _are_names(*parts: str) -> bool:
    return all(is_name_like(part) and not is_address(part.strip()) for part in parts)


def _split(text: str, delimiter: str) -> list[Row]:
    try:
        return rows_of(_records(text, delimiter))
    except csv.Error:  # a stray quotation mark, which must not swallow the lines after it
        lines = enumerate(text.split("\n"), 1)
        return rows_of((number, enumerate(_cells(line, delimiter))) for number, line in lines if _FILLED.search(line))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, Iterator[tuple[int, str]]]]:
    reader = csv.reader(text.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    for cells in reader:
        if any(cells):
            yield number, enumerate(cells)
        number = reader.line_num + 1


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split(delimiter)


def _with_loose_commas_kept(rows: list[Row], lines: dict[int, str]) -> list[Row]:
    """Under "Name,Class", the line "García, Ana,3B" has two cells."""
    header = find_header(rows)
    if header is None:
        return rows
    width = lines.get(header.row.number, "").count(",") + 1
    mended = []
    for row in rows:
        line = lines.get(row.number, "")
        if '"' not in line and line.count(",") >= width and len(cells := _TIGHT_COMMA.split(line)) == width:
            mended += rows_of([(row.number, enumerate(cells))])
        else:
            mended.append(row)
    return mended
