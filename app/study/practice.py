"""Playing on from a position against the computer."""

from datetime import date

from app.matches.model.log import Kind
from app.matches.model.seats import SeatedMatch
from app.matches.model.terms import terms_of_practice
from app.matches.seating import Seating
from app.matches.writer import MatchWriter
from app.players.device import Device
from app.rules import Illegal, Position, Seat, phrase, square_name
from app.study.review import Review


def starter_if_orange_acts(position: Position) -> Seat:
    """In practice, puzzles and lessons the player is orange, whichever side is to act."""
    return Seat.PINK if len(position.moves) % 2 else Seat.ORANGE


class Practice:
    def __init__(self, seating: Seating, writer: MatchWriter, review: Review) -> None:
        self._seating, self._writer, self._review = seating, writer, review

    async def start(self, device: Device, position: Position, level: int, today: date) -> SeatedMatch:
        """The player takes the side that is to act."""
        await self._review.require_not_playing(device.player, position.layout)
        if position.ending:
            raise Illegal("round_over", phrase("The round is already over."))
        terms = terms_of_practice(level, starter_if_orange_acts(position))
        change = await self._seating.hosted(device, terms, today, await self._seating.usual_name(device))
        change.add(Kind.LAYOUT, data=str(position.layout))
        for square in position.moves:
            change.add(Kind.PLAY, change.state.to_act, square_name(square))
        return await self._writer.commit(change)
