"""A match as text: the `.watch.txt` format."""

from app.records.record import Record

__all__ = ["Record"]
