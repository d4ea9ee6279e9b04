"""Reading the records in a zip, such as the one that "Download all" gives."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from app.records import MAX_RECORD_BYTES, Record, read_record
from app.rules import Illegal, Malformed, phrase
from app.text.phrases import excerpt

MAX_ZIP_BYTES = 2 << 20
MAX_ZIP_ENTRIES = 1000
MAX_UNPACKED_BYTES = 4 << 20
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked a bounded piece at a time
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_zip(data: bytes) -> list[Record]:
    """Every record in it, or a refusal that names the first file at fault."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            texts = [(entry.filename, _unpacked(archive, entry)) for entry in _record_entries(archive)]
    except _DAMAGE:
        raise _unreadable() from None
    return [read_file(name, text) for name, text in texts]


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
    if entry.compress_type not in _METHODS:
        raise _unreadable()
    with archive.open(entry) as file:
        return file.read(MAX_RECORD_BYTES + 1)


def _unreadable() -> Malformed:
    return Malformed("not_text", phrase("This zip cannot be opened. It may be damaged, or locked with a password."))
