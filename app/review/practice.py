"""Playing on from a position against the computer."""

from datetime import date

from app.engine.levels import Level
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.model.terms import terms_of_practice
from app.matches.seating import Seating, Sitter
from app.matches.writer import MatchWriter
from app.players.device import Device
from app.review.review import Review
from app.rules import Illegal, Position, Seat, phrase, square_name


def starter_if_orange_acts(position: Position) -> Seat:
    """In practice, puzzles and lessons the player is orange, whichever side they take."""
    return Seat.PINK if len(position.moves) % 2 else Seat.ORANGE


class Practice:
    def __init__(self, seating: Seating, writer: MatchWriter, review: Review) -> None:
        self._seating, self._writer, self._review = seating, writer, review

    async def start(
        self, device: Device, position: Position, rival: Level, today: date, *, acts_first: bool = True
    ) -> SeatedMatch:
        """The player takes the side that is to act, or else the side that has just moved."""
        await self._review.require_not_in_play(device.player, position)
        if position.ending:
            raise Illegal("round_over", phrase("The round is already over."))
        starter = starter_if_orange_acts(position)
        terms = terms_of_practice(rival, starter if acts_first else starter.other)
        change = await self._seating.hosted(device, Sitter(device.player), Sitter(), terms, today)
        change.add(EntryKind.LAYOUT, data=str(position.layout))
        for square in position.moves:
            change.add(EntryKind.PLAY, change.state.to_act, square_name(square))
        change.add(EntryKind.SET_UP)
        return await self._writer.commit(change)
