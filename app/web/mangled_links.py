"""Undoing what chat apps and people do to a link: capitals, spaces, invisible characters and closing punctuation."""

import re
import unicodedata
from urllib.parse import parse_qsl, urlencode

from app.rules.names import without_invisibles

_MATCH = re.compile(r"(/[mpgt]/)((?:\s*+[a-z0-9]){16})(?![a-z0-9])([/a-z0-9]*+(?:(?<=/preview)\.png)?)")
_PATH = re.compile(r"(?:/[A-Za-z0-9]++(?:-[A-Za-z0-9]++)*+)*+")
_PUZZLE = re.compile(r"/puzzles/(?!next$)(.*)", re.IGNORECASE)
_PLAIN_QUERY = re.compile(r"[a-z][\w=&,/-]*[a-zA-Z0-9]", re.ASCII)
_CLOSING = re.compile(r"^(?:[^\w/]|_)+")
"""Whatever follows the last letter, figure or slash. It is matched on the text reversed."""


def tidy_path(path: str) -> str:
    text = without_invisibles(unicodedata.normalize("NFKC", path))
    if match := _MATCH.match(text.lower()):
        return f"{match[1]}{''.join(match[2].split())}{match[3].rstrip('/')}"
    known = _PATH.match("".join(text.split()))
    tidy = known[0] if known else ""
    if puzzle := _PUZZLE.match(tidy):
        return f"/puzzles/{puzzle[1]}"
    # Only punctuation may follow the site's own address.
    return tidy.lower() or (path if any(char.isalnum() for char in text) else "/")


def tidy_query(query: str) -> str:
    if _PLAIN_QUERY.fullmatch(query):
        return query
    shouted = query.isupper()
    fields = [
        (without_invisibles(name).strip().lower(), without_invisibles(value.lower() if shouted else value))
        for name, value in parse_qsl(query, keep_blank_values=True)
    ]
    if fields:
        fields[-1] = (fields[-1][0], _CLOSING.sub("", fields[-1][1][::-1])[::-1])
    return urlencode(fields, safe="/,")
