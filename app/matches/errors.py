"""The kinds of refusal that are about who is asking, and when."""

from app.rules import Refusal, phrase


class Unidentified(Refusal):
    def __init__(self) -> None:
        super().__init__("no_token", phrase("This needs a player's token, and none that we know was sent."))


class Forbidden(Refusal):
    """The asker is known, and may not do this."""


class NotFound(Refusal):
    """There is no such thing."""


class Conflict(Refusal):
    """The match is not in a state where this can be done."""


def no_such_match() -> NotFound:
    return NotFound("no_such_match", phrase("There is no match at this address. The link may have been cut short."))


def not_a_player() -> Forbidden:
    return Forbidden("not_a_player", phrase("Only the players of this match can do that."))
