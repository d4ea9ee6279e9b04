"""`watch-game review FILE`: a record's rounds, mistakes, score and accuracy."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.rules import Malformed, Match, Round, Seat, phrase, square_name
from app.rules.phrases import excerpt

if TYPE_CHECKING:
    from app.engine import MoveReview
    from app.records import Record

_LONGEST_PATH = 200


def review(file: Annotated[Path, typer.Argument(help="A match record, such as match.watch.txt.")]) -> None:
    """Print a recorded match's rounds, its mistakes, the score and each player's accuracy."""
    from app.records import read_record

    record = read_record(_contents(file))
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for line in _report(record):
        print(line.encode(encoding, "replace").decode(encoding))


def _contents(file: Path) -> bytes:
    from app.records import MAX_RECORD_BYTES

    name = excerpt(str(file), _LONGEST_PATH)
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_RECORD_BYTES + 1)
    except FileNotFoundError:
        raise Malformed("no_file", phrase("There is no file called %(name)s.", name=name)) from None
    except OSError as error:
        reason = phrase("%(name)s cannot be read: %(cause)s.", name=name, cause=error.strerror)
        raise Malformed("no_file", reason) from None
    if len(data) > MAX_RECORD_BYTES:
        reason = phrase(
            "%(name)s is too big to be a record. The limit is %(most)s KB.", name=name, most=MAX_RECORD_BYTES // 1024
        )
        raise Malformed("too_large", reason)
    return data


def _report(record: "Record") -> Iterator[str]:
    from app.engine import accuracy, review_round

    match = record.match
    names = {Seat.ORANGE: record.orange or "Orange", Seat.PINK: record.pink or "Pink"}
    if names[Seat.ORANGE] == names[Seat.PINK]:
        names = {seat: f"{name} ({seat})" for seat, name in names.items()}
    day = f", {record.played_on}" if record.played_on else ""
    yield f"{record.orange or 'Orange'} (orange) against {record.pink or 'Pink'} (pink){day}"
    chosen: dict[Seat, list[MoveReview]] = {seat: [] for seat in Seat}
    for number, played in enumerate(match.rounds, 1):
        moves = review_round(played.position).moves if played.position and played.moves else ()
        for move in moves:
            chosen[played.seat_at(move.ply)].append(move)
        yield ""
        yield f"Round {number} of {match.length}: {_outcome(played, names)}"
        yield from (f"  {line}" for line in _details(played, moves, names))
    yield ""
    yield f"Score: {', '.join(f'{names[seat]} {match.total(seat)}' for seat in Seat)}. {_verdict(match, names)}"
    scores = {seat: accuracy(moves) for seat, moves in chosen.items()}
    shown = (
        f"{names[seat]} " + ("no choices yet" if score is None else f"{score:.0f}%") for seat, score in scores.items()
    )
    yield f"Accuracy: {', '.join(shown)}"


def _outcome(played: Round, names: Mapping[Seat, str]) -> str:
    if outcome := played.outcome:
        return f"{names[outcome.winner]} wins {outcome.points} ({outcome.ending})"
    return "unfinished" if played.position else "not played yet"


def _details(played: Round, moves: "tuple[MoveReview, ...]", names: Mapping[Seat, str]) -> Iterator[str]:
    from app.engine import Mark, explain

    if played.position is None:
        return
    yield f"Layout: {played.layout}"
    yield f"Starter: {names[played.starter]}"
    if not moves:
        return
    yield f"Moves: {' '.join(map(square_name, played.moves))}"
    mistakes = [move for move in moves if move.mark is not Mark.BEST]
    yield "Mistakes:" if mistakes else "No mistakes."
    for move in mistakes:
        seat = played.seat_at(move.ply)
        sentence = explain(played.position, move, names[seat.other])
        best = ", ".join(map(square_name, move.better))
        yield f"  Move {move.ply + 1}, {names[seat]} ({move.mark}): {sentence} Best: {best}."


def _verdict(match: Match, names: Mapping[Seat, str]) -> str:
    if match.resigned:
        return f"{names[match.resigned]} resigned, so {names[match.resigned.other]} wins the match."
    if match.winner:
        return f"{names[match.winner]} wins the match."
    return "The match is a draw." if match.over else "The match is unfinished."
