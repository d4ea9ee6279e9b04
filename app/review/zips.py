"""Zips of records: reading one within limits, and writing one a piece at a time."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath

from app.records import MAX_RECORD_BYTES, Record, read_record
from app.rules import Illegal, Malformed, phrase
from app.rules.phrases import excerpt

MAX_ZIP_ENTRIES = 1000
MAX_UNPACKED_BYTES = 4 << 20
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked a bounded piece at a time
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


class GrowingZip:
    """Each call gives the bytes that come next."""

    def __init__(self) -> None:
        self._unsent: list[bytes] = []
        self._archive = zipfile.ZipFile(self, "w", zipfile.ZIP_DEFLATED)

    def add(self, files: Iterable[tuple[str, str]]) -> bytes:
        for name, text in files:
            self._archive.writestr(name, text)
        return self._taken()

    def finish(self) -> bytes:
        self._archive.close()
        return self._taken()

    def _taken(self) -> bytes:
        unsent, self._unsent = self._unsent, []
        return b"".join(unsent)

    # What `ZipFile` asks of a file that it cannot seek in.

    def write(self, data: bytes) -> int:
        self._unsent.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def files_in(data: bytes) -> list[tuple[str, bytes]]:
    """The name and content of each file that should be a record."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [(entry.filename, _unpacked(archive, entry)) for entry in _record_entries(archive)]
    except DAMAGE:
        raise _unreadable() from None


def read_file(name: str, data: bytes) -> Record:
    """A refusal begins with the file's name."""
    try:
        if len(data) > MAX_RECORD_BYTES:
            raise Malformed("too_large", phrase("A record can have up to %(most)s KB.", most=MAX_RECORD_BYTES >> 10))
        return read_record(data)
    except (Malformed, Illegal) as refusal:
        reason = phrase("%(file)s: %(reason)s", file=excerpt(PurePosixPath(name).name, 60), reason=refusal.reason)
        raise type(refusal)(refusal.code, reason) from None


def _record_entries(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    entries = archive.infolist()
    if len(entries) > MAX_ZIP_ENTRIES:
        raise Malformed("too_large", phrase("A zip can hold up to %(most)s files.", most=MAX_ZIP_ENTRIES))
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise Malformed("too_large", phrase("A zip can unpack to at most %(most)s MB.", most=MAX_UNPACKED_BYTES >> 20))
    paths = ((entry, PurePosixPath(entry.filename)) for entry in entries)
    records = [entry for entry, path in paths if path.suffix.lower() == ".txt" and not path.name.startswith(".")]
    if not records:
        raise Malformed("not_text", phrase("This file is neither a record nor a zip of records in .txt files."))
    return records


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in METHODS:
        raise _unreadable()
    with archive.open(entry) as file:
        return file.read(MAX_RECORD_BYTES + 1)


def _unreadable() -> Malformed:
    return Malformed("not_text", phrase("This zip cannot be opened. It may be damaged, or locked with a password."))
