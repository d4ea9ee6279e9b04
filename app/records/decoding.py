"""From the bytes of a file to its text, whichever way it was saved."""

import chardet

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")


def decode(data: bytes, *more_encodings: str) -> str:
    """The text, without its byte-order mark. It never fails: a byte that means nothing becomes U+FFFD.

    A record has too few accents to tell one 8-bit encoding from another, so Windows-1252 is the only one by default.
    Latin-1 is read as Windows-1252, so naming it too gives that a second chance against a rival.
    """
    encodings = _ENCODINGS + more_encodings
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=encodings, prefer_superset=True)
    return data.decode(found["encoding"] or "utf-8", "replace")
