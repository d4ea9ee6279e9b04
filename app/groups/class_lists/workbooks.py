"""The visible sheets of an .xlsx, an .xls or an .ods, within limits."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from app.groups.class_lists.rows import MAX_LIST_BYTES, Row, rows_of, too_many_cells, unsupported
from app.review.zips import DAMAGE, METHODS, is_zip
from app.rules.phrases import Malformed, phrase

MAX_UNPACKED_BYTES = 16 << 20
MOST_SHEETS = 20
_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls and .doc, and any Office file that has a password
_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), str(MAX_LIST_BYTES))
_MOST_SECONDS = 15
_RAISED = 1  # how Python exits after an exception. Any other failure is for lack of memory.


def is_workbook(data: bytes) -> bool:
    return is_zip(data) or data.startswith(_OFFICE)


def read_workbook(data: bytes) -> list[tuple[str, list[Row]]]:
    """Each sheet's title and rows."""
    if is_zip(data):
        _check_zip(data)
    try:
        done = subprocess.run(_COMMAND, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_many_cells() from None
    if done.returncode == _RAISED:
        raise _unreadable() if is_zip(data) else unsupported()
    if done.returncode or len(lines := done.stdout.splitlines()) > MOST_SHEETS:
        raise too_many_cells()
    return [(title, rows_of(rows, set(hidden))) for title, rows, hidden in map(json.loads, lines)]


def _check_zip(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist()):
                raise unsupported()
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise too_many_cells()
            # A part that is larger than it says fails its checksum.
            if any(entry.compress_type not in METHODS for entry in archive.infolist()) or archive.testzip():
                raise _unreadable()
    except DAMAGE:
        raise _unreadable() from None


def _unreadable() -> Malformed:
    reason = phrase("This file is damaged and cannot be opened. Save it again, or copy the names and paste them.")
    return Malformed("unreadable_file", reason)
