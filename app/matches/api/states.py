"""A match as the API shows it, in an answer or a stream."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from pydantic_core import to_json

from app.core.system import moment
from app.matches.api import shapes
from app.matches.model.seats import SeatedMatch
from app.matches.remarks import Remark, Remarks
from app.matches.watching import Following, Inboxes, Latest, Presence, Watching
from app.players.visitor import Visitor
from app.rules import Round, Seat, Square, square_name
from app.web.client import Client
from app.web.json_api import timestamp
from app.web.streams import Feed


def state_of(match: SeatedMatch, base_url: str, now_ms: int, deadline: datetime | None = None) -> shapes.State:
    state = match.state
    terms, clocks, series = state.terms, state.clocks, match.series
    return {
        "id": match.id,
        "url": f"{base_url}/m/{match.id}",
        "version": state.version,
        "created_at": _created_at(match.created_us),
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


@lru_cache(maxsize=2048)
def _created_at(created_us: int) -> str:
    return timestamp(moment(created_us))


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


def presence_of(here: Presence, remarks: Sequence[Remark]) -> shapes.Presence:
    said = next((each for each in reversed(remarks) if each.is_reaction), None)
    return {
        "orange": here.orange,
        "pink": here.pink,
        "watching": here.watching,
        "reaction": {"id": said.id, "by": said.seat, "reaction": said.name} if said else None,
    }


_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
"""A state is full of enums, which pydantic's encoder takes apart in Python and this one takes as strings."""


class MatchStates:
    """A match's state, encoded once for the mover's answer and for every stream."""

    def __init__(self, watching: Watching) -> None:
        self._watching = watching
        self._encoded: Latest[tuple[shapes.State, str]] = Latest(256)

    def shown_state(self, client: Client, match: SeatedMatch) -> shapes.State:
        watching = self._watching
        return state_of(match, client.base_url, watching.now_ms(match), watching.deadline(match))

    def encode_state(self, client: Client, match: SeatedMatch) -> tuple[shapes.State, str]:
        def encode() -> tuple[shapes.State, str]:
            state = self.shown_state(client, match)
            return state, _to_json(state)

        return self._encoded.of(self._watching.stamp(match), (client.base_url, self._watching.now_ms(match)), encode)


@dataclass
class StateFeeds:
    """Opens each program's feed, and holds the services that all of them share."""

    states: MatchStates
    watching: Watching
    remarks: Remarks
    inboxes: Inboxes

    @asynccontextmanager
    async def open(self, visitor: Visitor, match_id: str, with_presence: bool) -> AsyncIterator[Feed]:
        async with self.watching.follow(match_id, visitor.device) as following:
            await self.inboxes.mark_seen(following.match, visitor.player)
            yield _StateFeed(self, visitor.client, following, with_presence)


class _StateFeed(Feed):
    __slots__ = ("_feeds", "_following", "_with_presence")

    def __init__(self, feeds: StateFeeds, client: Client, following: Following, with_presence: bool) -> None:
        super().__init__(client, following.watcher)
        self._feeds, self._following, self._with_presence = feeds, following, with_presence

    async def news(self) -> str | None:
        feeds, match = self._feeds, self._following.match
        shared, text = feeds.states.encode_state(self.client, match)
        if not self._with_presence and not match.terms.clock:
            return self.if_new(text)
        state: dict[str, object] = {**shared}
        if self._with_presence:
            state["presence"] = presence_of(feeds.watching.presence(match.id), feeds.remarks.showing(match.id))
            text = to_json(state).decode()
        return self.if_new(text, state | {"clocks": None})  # a running clock is not news
