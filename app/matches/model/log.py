"""The entries of a match's log. These names are stored, so they never change."""

from enum import StrEnum
from typing import NamedTuple

from app.rules import Seat


class EntryKind(StrEnum):
    # These change seats, position or score, and so the version.
    JOIN = "join"
    CANCEL = "cancel"
    DECLINE_INVITE = "decline_invite"
    LAYOUT = "layout"
    """Data: the layout. It has no seat when the server shuffled."""
    PLAY = "play"
    """Data: the square, and after a space any milliseconds that its clock allowed for the network."""
    RESIGN_ROUND = "resign_round"
    TIMEOUT = "timeout"
    RESIGN_MATCH = "resign_match"
    RESIGN_BETWEEN_ROUNDS = "resign_between_rounds"
    FORFEIT = "forfeit"
    """The seat loses the match, as if it had resigned. Data: a `Forfeit`."""
    STOP = "stop"
    """A group's leader ends the match with no winner."""
    RULING = "ruling"
    """A group's leader sets the result, or corrects it. No round ends, so nobody gains points. Data: a `Result`."""
    WALKOVER = "walkover"
    """The seat has left its tournament or group, and loses, again for no points. With no seat, both have left.

    Data: `Forfeit.LEADER`, if a leader took them out."""
    PAUSE = "pause"
    RESUME = "resume"
    """Between these two the match's group is archived: nobody can act, and no time passes."""
    TAKEBACK = "takeback"
    """Data: the index of the round and the number of its moves that stand, as `1:6`.

    With `:refund` after that, the moves that are undone give their increments back. Logs from 1.0.0 lack it."""

    # These take a sequence number and leave the version alone.
    OFFER = "offer"
    """Data: an `OfferType`. A rematch adds a colon and the id of the player who offers it."""
    DECLINE = "decline"
    REMATCH = "rematch"
    """Data: the id of the new match."""
    DRAFT = "draft"
    """Data: the layout that the setter is working on."""
    GO_ON = "go_on"
    """Data: how many rounds' endings the seat has finished looking at."""
    HINT = "hint"
    """Data: the square."""
    ADVICE = "advice"
    """Help with the draft. Data: the starter's value, that after the best swap, and any such swap's squares."""
    IDLE = "idle"
    """The seat has left a timed match's laying or placing undone for too long."""
    REMINDER = "reminder"
    """The seat's deadline in a match over days is near."""
    SEAT_LINK = "seat_link"
    """The opponent made a link to this seat."""
    SEAT_SHARED = "seat_shared"
    """Someone used that link."""
    SEAT_REVOKED = "seat_revoked"
    """The seat's owner ended its links, and shut out whoever had used one."""
    HELP_IF_NEW = "help_if_new"
    """The host leaves beginner's help to depend on whether either player is new."""
    HELP = "help"
    """The friend who joined is, so it is on from here."""
    SET_UP = "set_up"
    """The moves so far were given, to begin a practice from."""


class Forfeit(StrEnum):
    DEADLINE = "deadline"
    LEADER = "leader"


class OfferType(StrEnum):
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class Entry(NamedTuple):
    kind: EntryKind
    seat: Seat | None
    data: str | None
    at_ms: int
    clock_ms: int | None = None
