"""Sentences that are written in English and translated when someone reads them, and refusals, which carry one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations

ENGLISH = NullTranslations()


@dataclass(frozen=True, slots=True)
class Phrase:
    """A gettext message with its values. A value may be a phrase, or a list of them to join with commas."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    count: int = 1

    def wording(self, language: NullTranslations) -> str:
        """The translated template, with its placeholders still to fill."""
        if self.plural is None:
            return language.gettext(self.template)
        return language.ngettext(self.template, self.plural, self.count)

    def say(self, language: NullTranslations = ENGLISH) -> str:
        values = {key: _said(value, language) for key, value in self.values.items()} if self.values else {}
        return self.wording(language) % values

    def __str__(self) -> str:
        return self.say()


def _said(value: object, language: NullTranslations) -> object:
    if isinstance(value, list):
        return ", ".join(str(_said(item, language)) for item in value)
    return value.say(language) if isinstance(value, Phrase) else value


def phrase(template: str, /, **values: object) -> Phrase:
    """Mark `template` for translation. Placeholders are written `%(name)s`."""
    return Phrase(template, values)


def counted(singular: str, plural: str, num: int, /, **values: object) -> Phrase:
    """Mark a message whose wording depends on a number, which fills `%(num)s`."""
    return Phrase(singular, {"num": num, **values}, plural, num)


def excerpt(text: str, limit: int = 40) -> str:
    """Someone's input, made short and printable enough to quote back in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return shown + "…" if len(text) > limit else shown


class Refusal(Exception):
    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)

    def __reduce__(self) -> tuple[object, ...]:
        """Python would unpickle one by calling its class with the code and the reason, which not every kind takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class Malformed(Refusal):
    """The input does not say anything that the game knows."""


class Illegal(Refusal):
    """The input is understood, and the rules forbid it."""
