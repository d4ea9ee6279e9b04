"""What a record holds, and writing it in the one clean form of the format."""

import re
from dataclasses import dataclass
from datetime import date

from app.records.folding import fold
from app.rules import Match, Round, square_name

FORMAT_VERSION = 1
MAX_RECORD_BYTES = 65536
_BREAKS_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Record:
    match: Match
    orange: str | None = None
    pink: str | None = None
    played_on: date | None = None
    note: str | None = None
    """A remark for whoever reads the text. It is written, and not read back."""


def write_record(record: Record) -> str:
    match = record.match
    header = [f"Watch record {FORMAT_VERSION}", *_names(record)]
    if record.played_on:
        header.append(f"Date: {record.played_on.isoformat()[:10]}")
    header.append(f"Rounds: {match.length}")
    if match.resigned:
        header.append(f"Resigned: {match.resigned}")
    if record.note:
        header.append(f"Note: {_on_one_line(record.note)}")
    # A round that has not begun is implied by the one before. Round 1 is always there, to say who starts.
    rounds = [
        _round(number, played)
        for number, played in enumerate(match.rounds, 1)
        if number == 1 or played.position or played.outcome
    ]
    return "\n\n".join("\n".join(lines) for lines in (header, *rounds)) + "\n"


def _names(record: Record) -> list[str]:
    names = {"Orange": _on_one_line(record.orange), "Pink": _on_one_line(record.pink)}
    # Alone, "Orange: Ana, Pink: Ben" reads as two players. An empty line for the other shows that it is one name.
    needs_both = any(re.search("[:=]", fold(name)) for name in names.values())
    return [f"{label}: {name}".rstrip() for label, name in names.items() if name or needs_both]


def _on_one_line(name: str | None) -> str:
    return " ".join(_BREAKS_A_LINE.sub(" ", name or "").split())


def _round(number: int, played: Round) -> list[str]:
    lines = [f"Round {number}"]
    if played.layout:
        lines.append(f"Layout: {played.layout}")
    lines.append(f"Starter: {played.starter}")
    if played.layout:
        lines.append(" ".join(["Moves:", *map(square_name, played.moves)]))
    if outcome := played.outcome:
        lines.append(f"Result: {outcome.winner} wins {outcome.points} ({outcome.ending})")
    return lines
