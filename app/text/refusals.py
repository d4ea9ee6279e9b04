"""Every "no" has a stable code for programs and a sentence for people."""

from app.text.phrases import Phrase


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
