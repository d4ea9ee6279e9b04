"""A match as text: the `.watch.txt` format."""

from app.records.decoding import decode
from app.records.record import MAX_RECORD_BYTES, Record, write_record
from app.records.typed.reader import read_record

__all__ = ["MAX_RECORD_BYTES", "Record", "decode", "read_record", "write_record"]
