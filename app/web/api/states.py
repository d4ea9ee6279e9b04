"""From the service's values to the API's."""

from datetime import datetime

from app.matches.room import Room
from app.matches.statistics import Statistics, Tally
from app.matches.table import Table, moment
from app.matches.table_talk import REACTIONS
from app.rules import Round, Seat, Square, square_name
from app.web.api import shapes


def state_of(table: Table, base_url: str, now_ms: int) -> shapes.State:
    game = table.game
    terms, match, clocks, series = game.terms, game.match, game.clocks, table.series
    return {
        "id": table.id,
        "url": f"{base_url}/m/{table.id}",
        "version": game.version,
        "created_at": _timestamp(moment(table.created_us)),
        "settings": {
            "rounds": terms.rounds,
            "setup": terms.setup,
            "opponent": terms.opponent,
            "level": terms.level,
            "clock": {"seconds": terms.clock.seconds, "increment": terms.clock.increment} if terms.clock else None,
        },
        "clocks": {
            "orange_ms": clocks.left(Seat.ORANGE, now_ms),
            "pink_ms": clocks.left(Seat.PINK, now_ms),
            "running": clocks.running,
        }
        if clocks
        else None,
        "offer": {"type": game.offer.type, "by": game.offer.by} if game.offer else None,
        "status": game.status,
        "phase": game.phase,
        "to_act": game.to_act,
        "legal": _sorted_names(game.legal),
        "players": {
            "orange": {"name": str(table.name(Seat.ORANGE))},
            "pink": {"name": str(table.name(Seat.PINK))} if game.joined else None,
        },
        "totals": {"orange": match.total(Seat.ORANGE), "pink": match.total(Seat.PINK)},
        "winner": match.winner,
        "rounds": [_round(each) for each in match.rounds],
        "origin": terms.origin,
        "resigned": match.resigned,
        "beginner_help": terms.beginner_help,
        "risky": _sorted_names(game.warnings),
        "hint": None if game.hint is None else square_name(game.hint),
        "claimable": game.idle,
        "rematch": game.rematch,
        "series": {"orange": series.orange, "pink": series.pink, "draws": series.draws},
        "seat_links": sorted(game.seat_links),
        "seats_shared": sorted(game.seats_shared),
    }


def _round(round_: Round) -> shapes.Round:
    position, outcome = round_.position, round_.outcome
    return {
        "layout": position.layout.text if position else None,
        "starter": round_.starter,
        "moves": list(map(square_name, round_.moves)),
        "winner": outcome.winner if outcome else None,
        "ending": outcome.ending if outcome else None,
        "points": outcome.points if outcome else None,
    }


def _sorted_names(squares: tuple[Square, ...]) -> list[str]:
    return sorted(map(square_name, squares))


def _timestamp(when: datetime) -> str:
    return when.isoformat(timespec="seconds").replace("+00:00", "Z")


def presence_of(room: Room) -> shapes.Presence:
    here, said = room.presence(), room.remark
    return {
        "orange": here.orange,
        "pink": here.pink,
        "watching": here.watching,
        "reaction": {"id": said.id, "by": said.seat, "reaction": said.name}
        if said and said.name in REACTIONS
        else None,
    }


def statistics_of(stats: Statistics) -> shapes.Statistics:
    return {
        "matches": _tally(stats.matches),
        "as_starter": _tally(stats.as_starter),
        "as_setter": _tally(stats.as_setter),
        "endings": {ending: _tally(tally) for ending, tally in stats.endings.items()},
        "opponents": [{"opponent": each.key, "name": str(each.name), **_tally(each.tally)} for each in stats.rivals],
        "accuracy": [
            {"match": each.match_id, "created_at": _timestamp(each.at), "percent": round(each.percent, 1)}
            for each in stats.accuracy
        ],
        "accuracy_pending": stats.accuracy_pending,
    }


def _tally(tally: Tally) -> shapes.Tally:
    return {
        "won": tally.won,
        "lost": tally.lost,
        "drawn": tally.drawn,
        "points_for": tally.points_for,
        "points_against": tally.points_against,
    }
