"""How large a list may be, and of what kind. The bounds keep the work small whatever the bytes hold."""

from app.text.phrases import phrase
from app.text.refusals import Malformed

MAX_LIST_BYTES = 1 << 20
MAX_UNPACKED_BYTES = 16 << 20
MOST_NAMES = 500
MOST_ROWS = 2000
MOST_CELLS = 30_000
MOST_SHEETS = 20


def check_size(data: bytes | str) -> None:
    size = len(data if isinstance(data, bytes) else data[: MAX_LIST_BYTES + 1].encode("utf-8", "replace"))
    if size > MAX_LIST_BYTES:
        reason = phrase("A list can have up to %(most)s MB. Copy just the names.", most=MAX_LIST_BYTES >> 20)
        raise Malformed("too_large", reason)


def unsupported() -> Malformed:
    reason = phrase(
        "This kind of file cannot be read. Save it as .xlsx or CSV with no password, or copy the names and paste them."
    )
    return Malformed("unsupported_file", reason)


def too_many_names() -> Malformed:
    return Malformed("too_many_names", phrase("A list can have up to %(most)s names.", most=MOST_NAMES))


def too_many_cells() -> Malformed:
    return Malformed("too_large", phrase("This list has too many cells or sheets. Copy just the names."))
