"""What a record holds."""

from dataclasses import dataclass
from datetime import date

from app.rules import Match

FORMAT_VERSION = 1
MAX_RECORD_BYTES = 65536


@dataclass(frozen=True, slots=True)
class Record:
    match: Match
    orange: str | None = None
    pink: str | None = None
    played_on: date | None = None
    note: str | None = None
    """A remark for whoever reads the text. It is written, and not read back."""
