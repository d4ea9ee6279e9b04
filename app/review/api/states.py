"""From a player's statistics to the API's shapes."""

from app.engine.coach.sight import Sight
from app.review.api import shapes
from app.review.history import RIVALS
from app.review.statistics import Figures
from app.review.totals import ResultCounts
from app.web.json_api import timestamp

_RIVALS = {key: f"{rival.name} (level {rival.label})" for key, rival in RIVALS.items()}
"""The API names a rival's level, which the pages leave out."""


def statistics_of(stats: Figures) -> shapes.Statistics:
    return {
        "matches": _tally(stats.totals.matches),
        "as_starter": _tally(stats.totals.as_starter),
        "as_setter": _tally(stats.totals.as_setter),
        "endings": {ending: _tally(tally) for ending, tally in stats.totals.endings.items()},
        "opponents": [
            {"opponent": each.key, "name": _RIVALS.get(each.key, str(each.name)), **_tally(each.tally)}
            for each in stats.opponents
        ],
        "accuracy": [
            {"match": each.match_id, "created_at": timestamp(each.at), "percent": round(each.percent, 1)}
            for each in stats.accuracy
        ],
        "accuracy_pending": bool(stats.pending),
        "sight": sight_of(stats.sight),
    }


def sight_of(sight: Sight | None) -> shapes.Sight | None:
    if sight is None:
        return None
    return {"turns": sight.turns, "low": sight.low, "high": sight.high, "decisions": sight.decisions}


def _tally(tally: ResultCounts) -> shapes.Tally:
    return {
        "won": tally.won,
        "lost": tally.lost,
        "drawn": tally.drawn,
        "points_for": tally.points_for,
        "points_against": tally.points_against,
    }
