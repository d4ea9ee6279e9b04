"""The text of a file, or a refusal for the kinds of file that hold none."""

import re
from contextlib import suppress

from app.records import decode
from app.rules.phrases import Malformed, phrase

_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls and .doc, and any Office file that has a password
_BINARY = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp|\x1f\x8b|Rar!|7z\xbc", re.DOTALL)
_MARKUP = re.compile(r'\s*(\{\\rtf|<(\?xml|!doctype|html|head|meta|table)\b|\[\s*[{"]|\{\s*")', re.IGNORECASE)
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")


def text_of(data: bytes | str) -> str:
    if isinstance(data, bytes):
        if data.startswith(_OFFICE):
            reason = phrase(
                "This is an old Office file, or one with a password. "
                "Save it as .xlsx or CSV with no password, or copy the names and paste them."
            )
            raise Malformed("unsupported_file", reason)
        if _BINARY.match(data):
            raise unsupported()
        data = _decoded(data)
    text = with_plain_breaks(data).rstrip("\0\x1a")
    if "\0" in text or _MARKUP.match(text):
        raise unsupported()
    return text


def with_plain_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text.removeprefix("\ufeff"))


def unsupported() -> Malformed:
    reason = phrase("This kind of file cannot be read. Save it as .xlsx or CSV, or copy the names and paste them.")
    return Malformed("unsupported_file", reason)


def _decoded(data: bytes) -> str:
    """`decode` knows unmarked UTF-16 by its Latin letters. In other scripts only the line breaks give it away."""
    text = decode(data)
    if "\0" in text:
        for encoding in ("utf-16-le", "utf-16-be"):
            with suppress(UnicodeError):
                wide = data.decode(encoding)
                if 2 * wide.count("\n") > data.count(b"\n") and "".join(wide.split()).isprintable():
                    return wide
    return text
