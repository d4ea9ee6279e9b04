"""From what a player asks for to entries in the log, or a refusal."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from app.core.refusals import Conflict, Forbidden
from app.matches.model import rematches, seat_sharing, takebacks
from app.matches.model.change import Change
from app.matches.model.log import EntryKind, Forfeit
from app.matches.model.seats import SeatedMatch, not_invited
from app.matches.model.state import Status
from app.matches.model.turns import (
    moved_on,
    require_playing,
    require_round,
    require_to_lay,
    require_turn,
    require_unpaused,
)
from app.rules import Layout, Malformed, Seat, parse_square, phrase, square_name


class ActionType(StrEnum):
    LAYOUT = "layout"
    PLAY = "play"
    RESIGN_ROUND = "resign_round"
    RESIGN_MATCH = "resign_match"
    OFFER_TAKEBACK = "offer_takeback"
    ACCEPT_TAKEBACK = "accept_takeback"
    DECLINE_TAKEBACK = "decline_takeback"
    OFFER_REMATCH = "offer_rematch"
    ACCEPT_REMATCH = "accept_rematch"
    DECLINE_REMATCH = "decline_rematch"
    CLAIM_ROUND = "claim_round"
    HINT = "hint"
    CANCEL = "cancel"
    DECLINE_INVITE = "decline_invite"
    REVOKE_SEAT_LINK = "revoke_seat_link"


@dataclass(frozen=True, slots=True)
class Action:
    type: ActionType
    version: int | None
    """That of the state that the player saw. With none, the action must name its round."""
    square: str | None = None
    layout: str | None = None
    seat: Seat | None = None
    round: int | None = None
    """The number of the round that was on the player's screen."""


_WITHIN_A_ROUND = (ActionType.LAYOUT, ActionType.PLAY, ActionType.HINT, ActionType.RESIGN_ROUND, ActionType.CLAIM_ROUND)


class Need(Enum):
    """What an allowed action still lacks, which the model cannot make."""

    HINT = auto()
    REMATCH = auto()
    SHUTTING_OUT = auto()


def acting_seat(match: SeatedMatch, player_id: str, named: Seat | None = None) -> Seat:
    seat, state = match.require_seat(player_id), match.state
    if not match.terms.on_one_device:
        if named not in (None, seat):
            raise Forbidden("not_your_seat", phrase("You can act only for your own seat."))
        return seat
    ended = state.round.outcome  # once nobody is to act, a takeback undoes the move that lost
    return named or state.to_act or (ended.winner.other if ended else seat)


def settle_time(change: Change) -> bool:
    """Log what the passing of time has done. True if a clock ran out or a deadline passed."""
    state, due_ms = change.state, change.state.due_ms
    if due_ms is None or change.clock_ms is None or change.clock_ms < due_ms + change.allowance_ms:
        return False
    if state.deadline_ms is not None:
        passed = change.clock_ms >= state.deadline_ms
        change.add(
            EntryKind.FORFEIT if passed else EntryKind.REMINDER,
            state.to_act,
            Forfeit.DEADLINE.value if passed else None,
        )
        return passed
    fallen = state.clocks.running if state.clocks else None
    change.add(EntryKind.TIMEOUT if fallen else EntryKind.IDLE, state.to_act)
    return fallen is not None


def decide(change: Change, seat: Seat, action: Action, player_id: str | None = None) -> Need | None:
    """The computer acts with no `player_id`."""
    state = change.state
    require_unpaused(state)
    if action.type in _WITHIN_A_ROUND:
        require_round(state, seat, action.round)
    if action.version != state.version and not (action.version is None and action.round == len(state.rounds)):
        raise moved_on()
    match action.type:
        case ActionType.PLAY:
            require_turn(state, seat)
            square = square_name(parse_square(_given(action.square, "square")))
            change.add(EntryKind.PLAY, seat, f"{square} {change.allowance_ms}" if change.allowance_ms else square)
        case ActionType.LAYOUT:
            require_to_lay(state, seat)
            change.add(EntryKind.LAYOUT, seat, str(Layout.parse(_given(action.layout, "layout"))))
        case ActionType.RESIGN_ROUND:
            require_playing(state)
            change.add(EntryKind.RESIGN_ROUND, seat)
        case ActionType.RESIGN_MATCH:
            require_playing(state)
            change.add(
                EntryKind.WALKOVER if state.terms.tournament and not state.both_moved else EntryKind.RESIGN_MATCH, seat
            )
        case ActionType.OFFER_TAKEBACK:
            takebacks.offer(change, seat)
        case ActionType.ACCEPT_TAKEBACK:
            takebacks.accept(change, seat)
        case ActionType.DECLINE_TAKEBACK:
            takebacks.decline(change, seat)
        case ActionType.OFFER_REMATCH:
            return Need.REMATCH if rematches.offer(change, seat, player_id) else None
        case ActionType.ACCEPT_REMATCH:
            return Need.REMATCH if rematches.accept(change, seat, player_id) else None
        case ActionType.DECLINE_REMATCH:
            rematches.decline(change, seat)
        case ActionType.CLAIM_ROUND:
            _claim_round(change, seat)
        case ActionType.HINT:
            require_turn(state, seat)
            if not state.terms.allows_solver or state.round.position is None:
                raise Conflict("no_hint", phrase("Hints are for placing and moving against the computer."))
            return Need.HINT if state.hint is None else None
        case ActionType.CANCEL:
            if state.status is not Status.WAITING:
                raise Conflict("not_waiting", phrase("Only an invite that nobody has taken can be cancelled."))
            change.add(EntryKind.CANCEL, seat)
        case ActionType.REVOKE_SEAT_LINK:
            return Need.SHUTTING_OUT if seat_sharing.revoke(change, seat, player_id) else None
    return None


def decline_invite(change: Change, player_id: str) -> None:
    """The one action of a player with no seat. It holds whatever the host has laid since."""
    if change.match.invited != player_id:
        raise not_invited()
    if change.state.status is not Status.WAITING:
        raise Conflict("not_waiting", phrase("This challenge is no longer waiting for an answer."))
    change.actor = Seat.PINK
    change.add(EntryKind.DECLINE_INVITE, Seat.PINK)


def _given(value: str | None, field: str) -> str:
    if value is None:
        raise Malformed("invalid_input", phrase("“%(field)s” is missing.", field=field))
    return value


def _claim_round(change: Change, seat: Seat) -> None:
    require_playing(change.state)
    if not change.state.idle or change.state.to_act is seat:
        raise Conflict(
            "nothing_to_claim",
            phrase("You can claim a timed round only after your opponent takes two minutes to lay or place."),
        )
    change.add(EntryKind.TIMEOUT, seat.other)
