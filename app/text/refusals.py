"""Every "no" has a stable code for programs and a sentence for people."""

from app.text.phrases import Phrase, phrase


class Refusal(Exception):
    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


class Malformed(Refusal):
    """The input does not say anything that the game knows."""


class Illegal(Refusal):
    """The input is understood, and the rules forbid it."""


class Unidentified(Refusal):
    def __init__(self) -> None:
        super().__init__("no_token", phrase("This needs a player's token, and none that we know was sent."))


class WrongGuess(Refusal):
    """A secret was typed that opens nothing. These are counted, and limited."""


class BadKey(WrongGuess):
    """A key was typed, and it is not the right one."""


class Forbidden(Refusal):
    """The asker is known, and may not do this."""


class NotFound(Refusal):
    """There is no such thing."""


class ByTheOperator(Refusal):
    """Something has been blocked. Whoever is told this is also told whom to ask."""


class Closed(NotFound, ByTheOperator):
    """A blocked match or group is treated as one that has gone."""


class Conflict(Refusal):
    """Things are not in a state where this can be done."""
