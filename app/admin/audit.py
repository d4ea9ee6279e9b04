"""Replaying a stored match, to see that what is stored beside its log follows from it."""

from collections.abc import Iterator
from itertools import zip_longest

from app.admin.queries.audit import Audited
from app.matches.appends import Values
from app.matches.rows import rebuild, scores_of, summary_of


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
