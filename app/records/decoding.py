"""From the bytes of a file to its text, whichever way it was saved."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """The text, without its byte-order mark. It never fails: a byte that means nothing becomes U+FFFD."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # A record is mostly ASCII, so in UTF-16 about every second byte is zero.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
