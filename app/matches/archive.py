"""Matches as text records: bringing one in, and taking them out."""

import asyncio
import io
import zipfile

from app.matches import history, lobby
from app.matches.game import Status
from app.matches.history import Filters
from app.matches.identity import Player
from app.matches.log import Kind
from app.matches.service import Service
from app.matches.table import Table, moment
from app.matches.terms import Opponent, Origin, Terms
from app.records import Record, read_record, write_record
from app.rules import Ending, Seat, Setup, square_name


async def import_record(service: Service, player: Player, text: bytes | str) -> Table:
    record = await asyncio.to_thread(read_record, text)
    match = record.match
    terms = Terms(match.length, Setup.SETTER, Opponent.LOCAL, match.rounds[0].starter, origin=Origin.IMPORTED)
    names = {Seat.ORANGE: record.orange, Seat.PINK: record.pink}
    change = await lobby.found(service, player, terms, names, record.played_on)
    for round_ in match.rounds:
        if round_.layout:
            change.add(Kind.LAYOUT, round_.setter, str(round_.layout))
        for ply, square in enumerate(round_.moves):
            change.add(Kind.PLAY, round_.seat_at(ply), square_name(square))
        outcome = round_.outcome
        if outcome and outcome.ending in (Ending.RESIGNED, Ending.TIMEOUT):
            loser = outcome.winner.other
            gave_up = round_ is match.current and outcome.ending is Ending.RESIGNED and match.resigned is loser
            forfeit = Kind.TIMEOUT if outcome.ending is Ending.TIMEOUT else Kind.RESIGN_ROUND
            change.add(Kind.RESIGN_MATCH if gave_up else forfeit, loser)
    if match.resigned and not change.game.match.resigned:
        change.add(Kind.RESIGN_BETWEEN_ROUNDS, match.resigned)
    return await service.commit(change)


def record_of(table: Table) -> str:
    imported = table.game.terms.origin is Origin.IMPORTED
    orange, pink = (table.names[seat] if imported else str(table.name(seat)) for seat in Seat)
    return write_record(Record(table.game.match, orange, pink, table.played_on))


def file_name(table: Table) -> str:
    """Made of the date and the id alone: no player's text goes into a header or a path."""
    return f"{table.played_on or moment(table.created_us).date()}-{table.id}.watch.txt"


async def zip_of(service: Service, player: Player) -> bytes:
    """Every match of the player's that began, the hidden ones too."""
    buffer, after = io.BytesIO(), None
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        while True:
            summaries, after = await history.page(service, player, Filters(hidden=None), after)
            begun = [each.id for each in summaries if each.status not in (Status.WAITING, Status.CANCELLED)]
            for table in await history.tables(service, begun):
                archive.writestr(file_name(table), record_of(table))
            if after is None:
                break
    return buffer.getvalue()
