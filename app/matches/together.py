"""Two members of a group who play their match on one device, each as themselves.

The match stays one between two players. Both are players of the device, or it is a class tablet that acts for both.
Each action is made as one of them.
"""

from collections.abc import Iterable
from typing import NamedTuple

from app.core.refusals import Conflict
from app.matches.model.seats import SeatedMatch, not_a_player
from app.matches.watching import Watching
from app.players.device import Device
from app.players.player import Player
from app.rules import Seat, phrase


class Pair(NamedTuple):
    """Both players of a match, at one device. `player` is the one who is signed in there."""

    match: SeatedMatch
    player: Player
    partner: Player

    def player_at(self, seat: Seat | None = None) -> Player:
        """Whichever of the two has that seat, or else is to act."""
        seat = seat or self.match.state.to_act
        return self.partner if self.match.seat_of(self.partner.id) is seat else self.player


def opponent_among(devices: Iterable[Device], match: SeatedMatch, player_id: str | None) -> Device | None:
    """The one that the player may act with. Only a group's match can be played in this way."""
    seat = match.seat_of(player_id)
    if seat is None or match.terms.group is None:
        return None
    return next((each for each in devices if match.seat_of(each.player.id) is seat.other), None)


class Together:
    def __init__(self, watching: Watching) -> None:
        self._watching = watching

    async def movable(self, match_id: str, player_id: str | None) -> SeatedMatch:
        """The match, if that player may move it to one device."""
        match = await self._watching.read(match_id)
        if match.seat_of(player_id) is None:
            raise not_a_player()
        if not (match.terms.group and match.state.playing):
            raise Conflict("match_over", phrase("Only a group's match that is under way can be moved to one device."))
        return match
