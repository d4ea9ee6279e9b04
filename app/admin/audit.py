"""Reading and replaying every stored match, to see that what is stored beside its log follows from it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sqlalchemy import select
from sqlmodel import Session

from app.core.db import schema
from app.core.db.backup.snapshots import require_data
from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem
from app.core.db.sqlite import files
from app.core.db.sqlite.database import SQLite
from app.core.db.tables import table_of
from app.matches.appends import Values
from app.matches.challenges import queries as challenge_queries
from app.matches.queries.matches import StoredMatch
from app.matches.rows import rebuild, scores_of, summary_of
from app.matches.tables import ActionRow, MatchRow, ScoreRow

BATCH = 200

_MATCH, _ACTION, _SCORE = table_of(MatchRow), table_of(ActionRow), table_of(ScoreRow)
_ENTRY = (_ACTION.c.type, _ACTION.c.seat, _ACTION.c.data, _ACTION.c.at_ms, _ACTION.c.clock_ms)


@dataclass(frozen=True, slots=True)
class Audited:
    stored: StoredMatch
    """With the whole log, whatever the summary says of it, and without the holders."""
    sequence: list[int]
    scores: list[dict[str, Any]]


def require_current(database: Database) -> None:
    if require_data(database) != schema.revisions()[0]:
        raise DatabaseProblem(f"{database.name} is from an older release. `watch-game serve` upgrades it.")


def damage(database: Database) -> Iterator[str]:
    if isinstance(database, SQLite):
        with database.reader.begin() as connection:
            yield from files.damage(connection)


def wrong_scores(database: Database) -> list[tuple[str, str]]:
    """The pairs of players whose stored score against each other does not follow from their matches."""
    with Session(database.reader) as session:
        return challenge_queries.miscounted(session)


def every_match(database: Database) -> Iterator[Audited]:
    """Each batch is one short snapshot, so servers may go on writing."""
    after = ""
    while batch := _batch(database, after):
        yield from batch
        after = batch[-1].stored.row.id


def _batch(database: Database, after: str) -> list[Audited]:
    entries, sequences, scores = defaultdict(list), defaultdict(list), defaultdict(list)
    with database.reader.begin() as connection:
        rows = connection.execute(select(_MATCH).where(_MATCH.c.id > after).order_by(_MATCH.c.id).limit(BATCH)).all()
        ids = [row.id for row in rows]
        log = select(_ACTION).where(_ACTION.c.match_id.in_(ids)).order_by(_ACTION.c.match_id, _ACTION.c.seq)
        found = connection.execute(log).freeze()
        for (match_id, seq), entry in zip(found().columns("match_id", "seq"), found().columns(*_ENTRY), strict=True):
            sequences[match_id].append(seq)
            entries[match_id].append(entry)
        for score in connection.execute(select(_SCORE).where(_SCORE.c.match_id.in_(ids)).order_by(_SCORE.c.number)):
            scores[score.match_id].append(score._asdict())
    return [Audited(StoredMatch(row, (), entries[row.id]), sequences[row.id], scores[row.id]) for row in rows]


def faults_of(match: Audited) -> Iterator[str]:
    row = match.stored.row
    if missing := next((due for due, seq in enumerate(match.sequence, 1) if seq != due), None):
        yield f"entry {missing} of its log is missing"
        return
    try:
        state = rebuild(match.stored).state
    except Exception as error:  # a damaged entry can be wrong in any way, and the other matches still need checking
        yield f"its log cannot be replayed: {error}"
        return
    for column, replayed in summary_of(state).items():
        if (stored := getattr(row, column)) != replayed:
            yield f"{column} is stored as {stored}, and the log gives {replayed}"
    for kept, earned in zip_longest(match.scores, scores_of(row.id, state)):
        if kept != earned:
            yield f"round {(earned or kept)['number']} is stored as {_score(kept)}, and the log gives {_score(earned)}"


def _score(score: Values | None) -> str:
    return "{points} to {winner} ({ending}, {starter} started)".format_map(score) if score else "no score"
