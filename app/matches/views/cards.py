"""The card that shows each player: name, face, points, clock and what they are standing on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from app.matches.remarks import REACTIONS, Remark
from app.matches.views.names import face_at
from app.matches.views.viewpoint import Viewpoint
from app.matches.watching import Presence
from app.rules import Colour, Seat, phrase
from app.web.board.cells import Say, pawn_squares

Mood: TypeAlias = Literal["calm", "thinking", "glad", "sad"]


@dataclass(slots=True, kw_only=True)
class PlayerCard:
    near: bool
    seat: Seat
    name: str
    face: str
    mood: Mood
    bot: bool
    about: str
    total: int
    on: Colour | None
    active: bool
    here: bool | None
    """`None` where presence means nothing: the computer, one device, or oneself."""
    clock_ms: int | None
    running: bool
    says: str | None
    remark_id: str | None


def cards_of(
    view: Viewpoint, say: Say, presence: Presence, remarks: Sequence[Remark], now_ms: int
) -> tuple[PlayerCard, PlayerCard]:
    """The far player's, then the near one's."""
    state, you, names, current, shown = view.state, view.you, view.names, view.current, view.on_board
    terms, standing = state.terms, pawn_squares(shown)
    clocks, near = state.clocks if current else state.past_clocks, you or Seat.ORANGE

    def card(seat: Seat) -> PlayerCard:
        square = standing.get(seat)
        on = shown.position.layout[square] if shown.position and square is not None else None
        said = next((each for each in remarks if each.seat is seat and each.is_reaction), None)
        return PlayerCard(
            near=seat is near,
            seat=seat,
            name=names[seat],
            face=face_at(view.match, seat),
            mood=_mood(view, seat),
            bot=view.match.is_bot(seat),
            about=_about(say, on, seat is you),
            total=state.total(seat),
            on=on,
            active=current and state.to_act is seat,
            here=presence.here(seat) if terms.played_apart and state.joined and seat is not you else None,
            clock_ms=clocks.left(seat, now_ms) if clocks else None,
            running=clocks is not None and clocks.running is seat,
            says=say(REACTIONS[said.name]) if said else None,
            remark_id=said.id if said else None,
        )

    return card(near.other), card(near)


def _mood(view: Viewpoint, seat: Seat) -> Mood:
    state, outcome = view.state, view.shown.outcome
    if outcome is None and not state.ruling:
        return "thinking" if state.to_act is seat else "calm"
    winner = outcome.winner if outcome and state.open else state.winner
    return "calm" if winner is None else "glad" if winner is seat else "sad"


@lru_cache(maxsize=1024)
def _about(say: Say, on: Colour | None, is_you: bool) -> str:
    if on is None:
        return say(phrase("you")) if is_you else ""
    doing = phrase("on %(colour)s", colour=on.word)
    return say(phrase("you, %(doing)s", doing=doing) if is_you else doing)
