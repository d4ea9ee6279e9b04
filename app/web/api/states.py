"""From the use cases' values to the API's."""

from collections.abc import Sequence
from datetime import datetime

from app.engine.coach.sight import Sight
from app.inbox.items import Item
from app.matches.model.seats import SeatedMatch
from app.matches.remarks import Remark
from app.matches.watching import Presence
from app.players.profiles import Someone
from app.rules import Round, Seat, Square, square_name
from app.study.statistics import Figures
from app.study.totals import Tally
from app.system import moment
from app.web.api import shapes


def state_of(match: SeatedMatch, base_url: str, now_ms: int, deadline: datetime | None = None) -> shapes.State:
    state = match.state
    terms, clocks, series = state.terms, state.clocks, match.series
    return {
        "id": match.id,
        "url": f"{base_url}/m/{match.id}",
        "version": state.version,
        "created_at": timestamp(moment(match.created_us)),
        "settings": _settings(match),
        "clocks": {
            "orange_ms": clocks.left(Seat.ORANGE, now_ms),
            "pink_ms": clocks.left(Seat.PINK, now_ms),
            "running": clocks.running,
        }
        if clocks
        else None,
        "offer": {"type": state.offer.type, "by": state.offer.by} if state.offer else None,
        "status": state.status,
        "phase": state.phase,
        "to_act": state.to_act,
        "legal": _sorted_names(state.legal),
        "players": {
            "orange": _sitter(match, Seat.ORANGE),
            "pink": _sitter(match, Seat.PINK) if state.joined else None,
        },
        "totals": {"orange": state.total(Seat.ORANGE), "pink": state.total(Seat.PINK)},
        "winner": state.winner,
        "rounds": [_round(each) for each in state.rounds],
        "origin": terms.origin,
        "resigned": state.resigned,
        "beginner_help": terms.beginner_help,
        "risky": _sorted_names(state.warnings),
        "hint": None if state.hint is None else square_name(state.hint),
        "claimable": state.idle,
        "rematch": state.rematch,
        "series": {"orange": series.orange, "pink": series.pink, "draws": series.draws},
        "seat_links": sorted(state.seat_links),
        "seats_shared": sorted(state.seats_shared),
        "deadline": timestamp(deadline) if deadline else None,
        "forfeit": state.forfeit,
        "ruling": state.ruling,
        "paused": state.paused,
    }


def _settings(match: SeatedMatch) -> shapes.MatchSettings:
    terms = match.terms
    settings: shapes.MatchSettings = {
        "rounds": terms.rounds,
        "setup": terms.setup,
        "opponent": terms.opponent,
        "level": terms.level,
        "clock": {"seconds": terms.clock.seconds, "increment": terms.clock.increment} if terms.clock else None,
    }
    if terms.rival:
        settings["rival"] = terms.rival
    if terms.days_per_move:
        settings["days_per_move"] = terms.days_per_move
    if match.invited:
        settings["invite"] = match.invited
    if terms.group:
        settings["group"], settings["takebacks"] = terms.group, terms.takebacks
    if terms.tournament:
        settings["tournament"] = terms.tournament
    return settings


def _sitter(match: SeatedMatch, seat: Seat) -> shapes.Sitter:
    sitter: shapes.Sitter = {"name": str(match.name(seat)), "id": match.owner_here(seat)}
    if match.is_bot(seat):
        sitter["bot"] = True
    return sitter


def player_of(player: Someone) -> shapes.Me:
    shown: shapes.Me = {"id": player.id, "name": player.name}
    if player.bot:
        shown["bot"] = True
    if player.chosen_face:
        shown["face"] = player.chosen_face
    return shown


def inbox_of(items: Sequence[Item]) -> shapes.Inbox:
    return {"items": [{"kind": item.kind, "match": item.match_id} for item in items if item.counts]}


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


def timestamp(when: datetime) -> str:
    return when.isoformat(timespec="seconds").replace("+00:00", "Z")


def presence_of(here: Presence, remarks: Sequence[Remark]) -> shapes.Presence:
    said = next((each for each in reversed(remarks) if each.is_reaction), None)
    return {
        "orange": here.orange,
        "pink": here.pink,
        "watching": here.watching,
        "reaction": {"id": said.id, "by": said.seat, "reaction": said.name} if said else None,
    }


def statistics_of(stats: Figures) -> shapes.Statistics:
    return {
        "matches": _tally(stats.totals.matches),
        "as_starter": _tally(stats.totals.as_starter),
        "as_setter": _tally(stats.totals.as_setter),
        "endings": {ending: _tally(tally) for ending, tally in stats.totals.endings.items()},
        "opponents": [{"opponent": each.key, "name": str(each.name), **_tally(each.tally)} for each in stats.opponents],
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


def _tally(tally: Tally) -> shapes.Tally:
    return {
        "won": tally.won,
        "lost": tally.lost,
        "drawn": tally.drawn,
        "points_for": tally.points_for,
        "points_against": tally.points_against,
    }
