"""Matches as text records: bringing one in, and taking them out."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from app.core.accounting import Metered, give_way
from app.core.processes import parse
from app.core.system import moment
from app.matches.filters import Filters
from app.matches.model.change import Change
from app.matches.model.log import EntryKind
from app.matches.model.results import Result
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState, Ruling, Status
from app.matches.model.terms import terms_of_record
from app.matches.seating import Seating, Sitter
from app.matches.writer import MatchWriter
from app.players.device import Device
from app.players.player import Player
from app.records import Record, read_record, write_record
from app.review.history import History
from app.review.zips import GrowingZip, files_in, is_zip, read_file
from app.rules import Ending, Match, Seat, square_name

_RULINGS = {
    Ruling.SET: "The leader of the group decided this match",
    Ruling.CORRECTED: "The leader of the group corrected this match",
    Ruling.WALKOVER: "This match was a walkover",
}


class ImportExport:
    def __init__(self, seating: Seating, writer: MatchWriter, history: History) -> None:
        self._seating, self._writer, self._history = seating, writer, history

    async def import_record(self, device: Device, text: bytes | str) -> SeatedMatch:
        return await self._store(device, await parse(read_record, text))

    async def import_file(self, device: Device, name: str, data: bytes) -> list[SeatedMatch]:
        """A record, or a zip of them. If any cannot be read, none is stored."""
        records, matches = [], []
        for path, content in await parse(files_in, data) if is_zip(data) else [(name, data)]:
            records.append(await parse(partial(read_file, path), content))
            await give_way()
        for record in reversed(records):  # our zip has the newest first
            matches.append(await self._store(device, record))
            await give_way()
        return matches

    async def _store(self, device: Device, record: Record) -> SeatedMatch:
        terms = terms_of_record(record.match.length, record.match.rounds[0].starter)
        orange, pink = Sitter(device.player, record.orange), Sitter(name=record.pink)
        change = await self._seating.hosted(device, orange, pink, terms, record.played_on)
        _log(change, record.match)
        return await self._writer.commit(change)

    async def zip_of(self, player: Player) -> AsyncIterator[bytes]:
        """Every match of the player's that began, the hidden ones too. The first are read before this returns."""
        first = await self._history.whole_page(player, Filters(hidden=None), None)
        return self._pieces(player, *first)

    async def _pieces(self, player: Player, matches: list[SeatedMatch], after: str | None) -> AsyncIterator[bytes]:
        archive = GrowingZip()
        while True:
            begun = (each for each in matches if each.state.status not in (Status.WAITING, Status.CANCELLED))
            yield await asyncio.to_thread(archive.add, ((file_name(each), record_of(each)) for each in begun))
            if after is None:
                break
            await give_way()
            # The pieces are drawn in a task of their own, which is not metered as the request's is.
            matches, after = await Metered(self._history.whole_page(player, Filters(hidden=None), after))
        yield await asyncio.to_thread(archive.finish)


def _log(change: Change, recorded: Match) -> None:
    for round_ in recorded.rounds:
        if round_.layout:
            change.add(EntryKind.LAYOUT, round_.setter, str(round_.layout))
        for ply, square in enumerate(round_.moves):
            change.add(EntryKind.PLAY, round_.seat_at(ply), square_name(square))
        outcome = round_.outcome
        if outcome and outcome.ending in (Ending.RESIGNED, Ending.TIMEOUT):
            loser = outcome.winner.other
            gave_up = round_ is recorded.current and outcome.ending is Ending.RESIGNED and recorded.resigned is loser
            forfeit = EntryKind.TIMEOUT if outcome.ending is Ending.TIMEOUT else EntryKind.RESIGN_ROUND
            change.add(EntryKind.RESIGN_MATCH if gave_up else forfeit, loser)
    if recorded.resigned and not change.state.resigned:
        change.add(EntryKind.RESIGN_BETWEEN_ROUNDS, recorded.resigned)


def record_of(match: SeatedMatch) -> str:
    orange, pink = (match.names[seat] if match.terms.imported else str(match.name(seat)) for seat in Seat)
    return write_record(Record(match.state.progress, orange, pink, match.played_on, _ruling_of(match.state)))


def _ruling_of(state: MatchState) -> str | None:
    """The format has only the rounds, so a result that they do not give goes in a note."""
    if state.ruling is None:
        return None
    level = "It is a draw" if state.result is Result.DRAW else "It counts for nobody"
    return f"{_RULINGS[state.ruling]}. {f'It goes to {state.winner}' if state.winner else level}."


def file_name(match: SeatedMatch) -> str:
    """Made of the date and the id alone: no player's text goes into a header or a path."""
    return f"{match.played_on or moment(match.created_us).date()}-{match.id}.watch.txt"
