import asyncio
from datetime import date
from random import Random

from app.matches.model.terms import MatchOptions
from app.matches.seating import Seating, Sitter
from app.matches.watching import Watching
from app.players.device import Device
from app.rules import Seat
from tests.support.site import use_cases


def test_a_match_between_two_given_players_is_under_way_at_once(database_url, ready_engine):
    ana, ben = Device.newcomer(), Device.newcomer()

    async def pair_them():
        async with use_cases(database_url, ready_engine) as services:
            for device in (ana, ben):
                await services[Seating].create(device, MatchOptions(), date.today())
            sitters = Sitter(ben.player, "Ben"), Sitter(ana.player, "Ana")
            made = await services[Seating]._writer.commit(
                await services[Seating].between(*sitters, MatchOptions().terms(Random(0)), date.today())
            )
            return await services[Watching].read(made.id)

    match = asyncio.run(pair_them())
    assert match.holders == {ben.player.id: Seat.ORANGE, ana.player.id: Seat.PINK}
    assert (match.state.status, match.name(Seat.PINK)) == ("playing", "Ana")
