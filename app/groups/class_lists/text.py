"""From text to rows: which character parts the cells, if any does."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

import regex

from app.groups.class_lists.headings import HEADER_DEPTH, find_header, is_title
from app.groups.class_lists.names import SUFFIX, is_name_like
from app.groups.class_lists.rows import MOST_ROWS, Row, rows_of, too_many_names, unsupported
from app.records import decode

_NOT_TEXT = regex.compile(r'(?i)\s*+(%PDF-|.PNG|\{\\rtf|<(\?xml|!doctype|html|head|meta|table)\b|\[\s*[{"]|\{\s*")')
_DECLARED = regex.compile(r'(?i)"?sep=([^"\n])"?[,;\t ]*+(?=\n|$)')
_BLANK = ' \t\xa0,;|"'
# What an accent turns into when Windows-1252 and Mac Roman are taken for each other.
_GARBLED = regex.compile(
    r"(?<=\p{Ll})[À-ÖØ-ÞŽŸ—]|(?<=\b\p{Lu})[ÈÌÛÒŽŸ](?=\p{Ll})|(?<=\p{Lu})[çîêò](?=\p{Lu})"  # JosÈ, DÌaz, MARêA
    r"|(?<=\p{L})([‡ƒ˙¸˚˜ˆ¯⁄‰„…¡]|[–—”](?=\p{L})|·(?<!l·(?=l))|œ(?!u))"  # Hern‡n, Raœl, but not Gal·la
    r"|(?<=\b[OD])[íÕ](?=\p{Lu}\p{Ll})|(?<=\p{Ll})‘(?!\p{L})"  # OíBrien, and a quotation mark for ë
    r"|(?<=[^\WAEIOUaeiou])’(?=\p{Ll})|(?<!\p{L})[¡…”⁄ƒçîêò](?=\p{L})"  # an apostrophe for í, and ¡ngel
)


def lines_of(text: str) -> list[str]:
    """However they end, and not too many."""
    lines = regex.split("\r\n|[\n\r\v\f\x85\u2028\u2029]", text.removeprefix("\ufeff"))
    if sum(bool(line.strip(_BLANK)) for line in lines) > MOST_ROWS:
        raise too_many_names()
    return lines


def read_text(data: bytes | str) -> list[Row]:
    text = "\n".join(lines_of(data if isinstance(data, str) else _decoded(data))).rstrip("\0\x1a")
    if "\0" in text or _NOT_TEXT.match(text):
        raise unsupported()
    if declared := _DECLARED.match(text):
        return _split(text[declared.end() :], declared[1])
    text = regex.sub("[，、]", ", ", text)
    if regex.match(r"\s*+1[.)] [^\n]{1,120}? 2[.)] ", text):  # "1. Ana 2. Ben"
        text = regex.sub(r" (?=\d{1,3}[.)] )", "\n", text)
    lines = [regex.sub(r"\([^()]*\)", "", line[:2000]) for line in lines_of(text) if line.strip(_BLANK)]
    top = "\n".join(lines[:HEADER_DEPTH])
    for delimiter in ("\t", ";", "|", ",", "  "):
        if delimiter in top and (header := find_header(_split(top, delimiter))) and header.wide:
            return _split(_with_names_quoted(text, max(header.row.cells)) if delimiter == "," else text, delimiter)
    return _split(text, _usual_delimiter([regex.sub('"[^"]*"', "x", line).rstrip(", ") for line in lines]))


def _decoded(data: bytes) -> str:
    """Excel for Mac saved Mac Roman until 2016. A garbled letter is marked as lost, so that its name is refused."""
    data = data.removesuffix(b"\x1a")  # how DOS ended a file
    text = decode(data, "mac-roman", "latin-1")
    return _GARBLED.sub("\ufffd", text) if len(text) == len(data) else text


def _usual_delimiter(lines: list[str]) -> str:
    """A comma is the last resort, and parts nothing if most lines with one are like "García, Ana"."""
    one_line, lines = len(lines) == 1, [line for line in lines if not is_title(line.partition(",")[0])] or lines
    commas = [SUFFIX.sub("", line).split(",", 2) for line in lines if "," in line]
    for delimiter in "\t;|":
        if 2 * sum(delimiter in line for line in lines) >= max(len(commas), 1):
            return delimiter
    if not commas or one_line or any(len(parts) > 2 for parts in commas):
        return ","
    pairs = [parts for parts in commas if all(map(is_name_like, parts)) and not is_title(parts[-1].strip())]
    inverted = sum(not regex.search(r",\S|@", ",".join(parts)) for parts in pairs)
    return "\0" if 2 * inverted >= len(commas) else ","


def _with_names_quoted(text: str, commas: int) -> str:
    """Under "Name,Class", the line "García, Ana,3B" has two cells."""
    lines = text.split("\n")
    for place, line in enumerate(lines):
        if ", " in line and '"' not in line and len(cells := regex.split(",(?! )", line)) == commas + 1:
            lines[place] = ",".join(f'"{cell}"' for cell in cells)
    return "\n".join(lines)


def _split(text: str, delimiter: str) -> list[Row]:
    if delimiter == "  ":  # columns that are lined up with spaces
        text, delimiter = regex.sub(r"(?<=\S)[ \xa0]{2,}", "\t", text), "\t"
    try:
        return rows_of(_records(text, delimiter))
    except csv.Error:  # a stray quotation mark, which must not swallow the lines after it
        lines = enumerate(text.split("\n"), 1)
        return rows_of((number, _cells(line, delimiter)) for number, line in lines if line.strip(_BLANK))


def _cells(line: str, delimiter: str) -> Iterator[tuple[int, str]]:
    with suppress(csv.Error, StopIteration):
        return next(_records(line.strip(" "), delimiter))[1]
    return enumerate(line.split(delimiter))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, Iterator[tuple[int, str]]]]:
    reader, number = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 1
    for cells in reader:
        if any(cells):
            yield number, enumerate(cells)
        number = reader.line_num + 1
