"""From the model's values to the database's rows, and back."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.engine.levels import Level
from app.matches.appends import Append, Values
from app.matches.model.change import Change
from app.matches.model.log import Entry, EntryKind
from app.matches.model.seats import NO_BOTS, SeatedMatch, Series
from app.matches.model.state import MatchState
from app.matches.model.terms import Opponent, Origin, Terms, TimeControl
from app.matches.model.transitions import apply
from app.matches.queries.matches import StoredMatch
from app.rules import Seat, Setup


def rebuild(stored: StoredMatch, known: MatchState | None = None) -> SeatedMatch:
    """Apply a stored log, from the start or on top of the part that is already `known`."""
    row = stored.row
    state = replayed(known or MatchState.start(terms_of(row), row.created_us // 1000), stored.actions)
    return SeatedMatch(
        id=row.id,
        created_us=row.created_us,
        played_on=row.played_on,
        state=state,
        names={Seat.ORANGE: row.orange_name, Seat.PINK: row.pink_name},
        owners={Seat.ORANGE: row.orange_id, Seat.PINK: row.pink_id},
        holders={player_id: Seat(seat) for player_id, seat, *_ in stored.holders},
        earlier=Series(row.series_orange, row.series_pink, row.series_draws),
        invited=row.invited_id,
        bots=frozenset(player_id for player_id, _, bot, _ in stored.holders if bot) or NO_BOTS,
        faces=tuple((player_id, face) for player_id, _, _, face in stored.holders if face),
    )


def replayed(state: MatchState, entries: Iterable[Sequence[Any]]) -> MatchState:
    """After these entries, given as the plain values that are stored."""
    for kind, seat, data, at_ms, clock_ms in entries:
        state = apply(state, Entry(EntryKind(kind), Seat(seat) if seat else None, data, at_ms, clock_ms))
    return state


def terms_of(row: Any) -> Terms:
    return Terms(
        rounds=row.rounds,
        setup=Setup(row.setup),
        opponent=Opponent(row.opponent),
        starter=Seat(row.starter),
        level=row.level,
        rival=Level(row.rival) if row.rival else None,
        clock=TimeControl(row.clock_seconds, row.clock_increment) if row.clock_seconds else None,
        days_per_move=row.days_per_move,
        beginner_help=row.beginner_help,
        origin=Origin(row.origin),
        takebacks=not row.no_takebacks,
        group=row.group_id,
        tournament=row.tournament_id,
    )


def new_row(match: SeatedMatch) -> Values:
    """The columns of the match's row that do not follow from its log."""
    terms = match.terms
    return {
        "id": match.id,
        "created_us": match.created_us,
        "played_on": match.played_on,
        "origin": terms.origin.value,
        "opponent": terms.opponent.value,
        "level": terms.level,
        "rival": terms.rival.value if terms.rival else None,
        "rounds": terms.rounds,
        "setup": terms.setup.value,
        "starter": terms.starter.value,
        "clock_seconds": terms.clock.seconds if terms.clock else None,
        "clock_increment": terms.clock.increment if terms.clock else None,
        "days_per_move": terms.days_per_move,
        "beginner_help": terms.beginner_help,
        "no_takebacks": not terms.takebacks,
        "group_id": terms.group,
        "tournament_id": terms.tournament,
        "series_orange": match.earlier.orange,
        "series_pink": match.earlier.pink,
        "series_draws": match.earlier.draws,
        "orange_id": match.owners[Seat.ORANGE],
        "pink_id": match.owners[Seat.PINK],
        "orange_name": match.names[Seat.ORANGE],
        "pink_name": match.names[Seat.PINK],
        "invited_id": match.invited,
    }


def append_of(change: Change) -> Append:
    match_id, before = change.match.id, change.match.state
    actions = [
        {
            "match_id": match_id,
            "seq": seq,
            "type": entry.kind.value,
            "seat": _value(entry.seat),
            "data": entry.data,
            "at_ms": entry.at_ms,
            "clock_ms": entry.clock_ms,
        }
        for seq, entry in enumerate(change.entries, before.seq + 1)
    ]
    scored, scores = _rounds_scored(before), _rounds_scored(change.state)
    return Append(
        match_id,
        actions,
        summary_of(change.state),
        scores=scores_of(match_id, change.state)[scored:] if scores > scored else [],
        scores_kept=scores if scores < scored else None,
        corrected=not before.open and not change.state.open and before.result != change.state.result,
    )


def summary_of(state: MatchState) -> Values:
    """The columns of the match's row that follow from its log."""
    return {
        "seq": state.seq,
        "status": state.status.value,
        "to_act": _value(state.to_act),
        "winner": _value(state.winner),
        "ruling": state.ruling.value if state.ruling else None,
        "orange_total": state.total(Seat.ORANGE),
        "pink_total": state.total(Seat.PINK),
        "due_ms": state.due_ms,
        "deadline_ms": state.deadline_ms,
        "computer_since_ms": state.changed_ms if state.computer_to_act else None,
    }


def scores_of(match_id: str, state: MatchState) -> list[Values]:
    """The score rows that follow from the log."""
    return [
        {
            "match_id": match_id,
            "number": number,
            "starter": round_.starter.value,
            "winner": round_.outcome.winner.value,
            "ending": round_.outcome.ending.value,
            "points": round_.outcome.points,
        }
        for number, round_ in enumerate(state.rounds, 1)
        if round_.outcome
    ]


def _rounds_scored(state: MatchState) -> int:
    return len(state.rounds) - (not state.progress.over)


def _value(seat: Seat | None) -> str | None:
    return seat.value if seat else None
