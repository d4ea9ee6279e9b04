"""The kinds of refusal that the site adds to those of the rules. Each kind has its own HTTP status."""

from app.rules.phrases import Refusal, phrase


class Unidentified(Refusal):
    def __init__(self) -> None:
        super().__init__("no_token", phrase("This needs a player's token, and none that we know was sent."))


class WrongGuess(Refusal):
    """A secret was typed that opens nothing. These are counted, and limited."""


class BadKey(WrongGuess):
    """A key was typed, and it is not the right one."""


class Forbidden(Refusal):
    """The requester is known, and may not do this."""


class NotFound(Refusal):
    """There is no such thing."""


class ByTheOperator(Refusal):
    """Something has been blocked. Whoever is told this is also told whom to ask."""


class Closed(NotFound, ByTheOperator):
    """A blocked match or group is treated as one that has gone."""


class Conflict(Refusal):
    """Things are not in a state where this can be done."""


class SignedOut(Unidentified):
    """A newcomer's token follows from a cookie or a form, and those must not bring a device back."""
