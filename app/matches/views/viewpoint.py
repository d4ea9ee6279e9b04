"""Where one viewer stands in a match: their seat, and the round that is on their screen."""

from dataclasses import dataclass

from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState, Status
from app.matches.views.names import names_in
from app.rules import Round, Seat
from app.web.board.cells import Names, Say


@dataclass(slots=True, kw_only=True)
class Viewpoint:
    match: SeatedMatch
    state: MatchState
    names: Names
    player_id: str | None
    """`None` for all spectators, who share one drawing."""
    together: bool
    """Whether both players are at this screen."""
    held: Seat | None
    you: Seat | None
    """The seat to address as "you": none for a spectator, or for two players on one device."""
    seat: Seat | None
    """The seat that a press is for. On one device, that of the player whose turn it is."""
    index: int
    shown: Round
    """A finished round stays on show until the viewer goes on."""
    current: bool
    """Whether that is the match's latest round."""
    laying: bool
    acting: bool

    @property
    def calling(self) -> bool:
        """Whether the match is waiting for this viewer, which the tab's title and icon say."""
        return self.you is not None and self.state.to_act is self.you

    @property
    def on_board(self) -> Round:
        """A round that was given up before the viewer saw a board leaves the last one that they did see."""
        seen = self.state.seen_by(self.held) if self.held else max(self.state.seen)
        if self.shown.outcome and (self.shown.position is None or (self.state.resigned and seen < self.index)):
            earlier = self.state.rounds[: min(seen + 1, self.index)]
            if not self.shown.moves or self.state.terms.computer_seat:
                return next((each for each in reversed(earlier) if each.position), self.shown)
        return self.shown


def viewpoint_of(match: SeatedMatch, player_id: str | None, say: Say, *, together: bool = False) -> Viewpoint:
    state, held = match.state, match.seat_of(player_id)
    together, to_act = together or state.terms.on_one_device, state.to_act
    seat = (to_act or held) if together and held else held
    index = _round_on_show(state, held)
    current = index == len(state.rounds) - 1
    laying = current and seat is not None and state.to_lay is seat
    return Viewpoint(
        match=match,
        state=state,
        names=names_in(match, say),
        player_id=player_id if held else None,
        together=together,
        held=held,
        you=None if together else held,
        seat=seat,
        index=index,
        shown=state.rounds[index],
        current=current,
        laying=laying,
        acting=laying or (current and seat is not None and to_act is seat),
    )


def _round_on_show(state: MatchState, held: Seat | None) -> int:
    """Spectators go on with the first player who does."""
    last = len(state.rounds) - 1
    if state.status is not Status.PLAYING:
        return last
    if held:
        return min(state.seen_by(held), last)
    followed = state.seen_by(Seat.ORANGE) if state.terms.computer_seat else max(state.seen)
    return max(min(followed, last), last - 1)
