"""Keeping a player's stored totals true to the matches that are left, and checking that they are."""

from collections.abc import Collection, Iterator

from sqlmodel import Session

from app.core.db.database import Database
from app.matches.model.terms import COUNTED_ORIGINS
from app.players.queries import players
from app.review.queries import statistics, totals
from app.review.totals import ResultCounts, Totals

_BATCH = 500


def take_out(session: Session, player_id: str, match_ids: Collection[str]) -> None:
    """Before those matches, which the totals cover, are deleted."""
    row = totals.locked(session, player_id)
    kept = Totals.from_text(row.content)
    going = Totals().add(statistics.results(session, player_id, COUNTED_ORIGINS, match_ids))
    tallies = _tallies(kept)
    for name, part in _tallies(going).items():
        _subtract(tallies.get(name, ResultCounts()), part)
    kept.against = {key: each for key, each in kept.against.items() if any(each.tally.numbers)}
    if any(each.latest[1] in match_ids for each in kept.against.values()):
        totals.drop(session, player_id)  # an opponent's name is read from that match, so they are added up afresh
    else:
        row.content = kept.text


def wrong_totals(database: Database) -> Iterator[str]:
    """The players whose totals do not follow from their matches. Each is one snapshot, so servers may go on writing."""
    with Session(database.reader) as session:
        player_ids = totals.players_with_one(session)
    for player_id in player_ids:
        with Session(database.reader) as session:
            player = players.find(session, player_id)
            if player and not player.gone and not _add_up(session, player_id):
                yield player_id


def _add_up(session: Session, player_id: str) -> bool:
    due, match_ids = Totals(), totals.counted(session, player_id)
    for start in range(0, len(match_ids), _BATCH):
        due.add(statistics.results(session, player_id, COUNTED_ORIGINS, match_ids[start : start + _BATCH]))
    try:
        return _tallies(Totals.from_text(totals.stored(session, player_id))) == _tallies(due)
    except (ValueError, TypeError, AttributeError):  # the text is damaged
        return False


def _tallies(summed: Totals) -> dict[str, ResultCounts]:
    """Those that count anything."""
    named = {"matches": summed.matches, "starter": summed.as_starter, "setter": summed.as_setter}
    named |= {f"by {ending}": tally for ending, tally in summed.endings.items()}
    named |= {f"against {key}": each.tally for key, each in summed.against.items()}
    return {name: tally for name, tally in named.items() if any(tally.numbers)}


def _subtract(whole: ResultCounts, part: ResultCounts) -> None:
    left = (had - going for had, going in zip(whole.numbers, part.numbers, strict=True))
    whole.won, whole.lost, whole.drawn, whole.points_for, whole.points_against = left
