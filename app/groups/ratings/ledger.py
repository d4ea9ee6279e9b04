"""A group's results in order, and the ratings and tallies that follow. These run with the group's row locked.

A match in which either player never moved is void here, whoever won it.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple

from sqlmodel import Session

from app.groups.queries import members
from app.groups.ratings import queries
from app.groups.ratings.glicko import Rating, after_match
from app.groups.ratings.tables import ResultRow
from app.groups.tables import GroupRow, MemberRow
from app.matches.model.results import Result
from app.matches.model.state import Status

_ORANGES_SCORE = {Result.ORANGE: 1.0, Result.DRAW: 0.5, Result.PINK: 0.0}
_TALLIED = {Result.ORANGE: ("won", "lost"), Result.DRAW: ("drawn", "drawn"), Result.PINK: ("lost", "won")}
TALLIES = ("won", "drawn", "lost")


def result_of_match(status: str | None, winner: str | None) -> Result | None:
    """From those columns of a match's row. `None` if it has not ended."""
    if status == Status.FINISHED:
        return Result(winner or Result.DRAW)
    return Result.VOID if status == Status.UNFINISHED else None


def rating_of(member: MemberRow | None) -> Rating:
    return Rating(member.rating, member.deviation, member.volatility) if member else Rating()


def add(session: Session, group: GroupRow, match_id: str, orange_id: str, pink_id: str, result: Result) -> None:
    """The match's id is the row's key, so no match can count twice."""
    ratings = {each: rating_of(members.find(session, group.id, each)) for each in (orange_id, pink_id)}
    group.results += 1
    row = ResultRow(
        match_id=match_id,
        group_id=group.id,
        number=group.results,
        orange_id=orange_id,
        pink_id=pink_id,
        result=result.value,
        before="",
    )
    row.before = _play(row, ratings)
    session.add(row)
    _store(session, group.id, ratings)
    _tally(session, row, 1)


def correct(session: Session, match_id: str, result: Result) -> None:
    """Ratings become what they would have been, had the match ended so."""
    row = queries.find(session, match_id)
    if row is None or row.result == result:
        return
    _tally(session, row, -1)
    row.result = result.value
    _tally(session, row, 1)
    ratings: dict[str, Rating] = {}
    for later in queries.since(session, row.group_id, row.number):
        for player_id, before in zip((later.orange_id, later.pink_id), json.loads(later.before), strict=True):
            ratings.setdefault(player_id, Rating(*before))
        later.before = _play(later, ratings)
    _store(session, row.group_id, ratings)


def recompute(session: Session, group_id: str) -> None:
    """From the first result."""
    rows, ratings = queries.since(session, group_id, 0), defaultdict[str, Rating](Rating)
    for row in rows:
        row.before = _play(row, ratings)
    tallies = _tallies(rows)
    for member in members.every(session, group_id):
        member.won, member.drawn, member.lost = (tallies[member.player_id, each] for each in TALLIES)
    _store(session, group_id, ratings)


def faults(session: Session, group_id: str) -> Iterator[str]:
    """Where the stored ratings and tallies do not follow from the results."""
    rows, ratings = queries.since(session, group_id, 0), defaultdict[str, Rating](Rating)
    for row in rows:
        _play(row, ratings)
    tallies = _tallies(rows)
    for member in members.every(session, group_id):
        stored, due = rating_of(member), ratings[member.player_id]
        if any(abs(one - other) > 1e-6 for one, other in zip(astuple(stored), astuple(due), strict=True)):
            yield f"the rating of {member.player_id} is stored as {stored}, and its results give {due}"
        if any(getattr(member, each) != tallies[member.player_id, each] for each in TALLIES):
            yield f"the wins, draws and losses of {member.player_id} do not follow from its results"


def _play(row: ResultRow, ratings: dict[str, Rating]) -> str:
    """Moves both ratings on, and returns them as they were."""
    orange, pink = ratings[row.orange_id], ratings[row.pink_id]
    if (score := _ORANGES_SCORE.get(Result(row.result))) is not None:
        ratings[row.orange_id], ratings[row.pink_id] = after_match(orange, pink, score)
    return json.dumps([astuple(orange), astuple(pink)])


def _store(session: Session, group_id: str, ratings: dict[str, Rating]) -> None:
    for player_id, rating in ratings.items():
        if member := members.find(session, group_id, player_id):
            member.rating, member.deviation, member.volatility = astuple(rating)


def _counted(row: ResultRow) -> Iterator[tuple[str, str]]:
    return zip((row.orange_id, row.pink_id), _TALLIED.get(Result(row.result), ()), strict=False)


def _tally(session: Session, row: ResultRow, step: int) -> None:
    for player_id, column in _counted(row):
        if member := members.find(session, row.group_id, player_id):
            setattr(member, column, getattr(member, column) + step)


def _tallies(rows: Sequence[ResultRow]) -> Counter[tuple[str, str]]:
    return Counter(each for row in rows for each in _counted(row))
