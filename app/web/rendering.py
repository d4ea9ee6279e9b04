"""Templates, with one Jinja environment for each language."""

from collections.abc import Callable, Hashable, Mapping, MutableMapping
from datetime import UTC, date, datetime, tzinfo
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from babel.dates import format_date, format_skeleton, format_time
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app.core.languages import LANGUAGES, isolate, translations
from app.core.resources import TEMPLATES
from app.rules import Phrase, Seat, square_name
from app.rules.tiles import TILE_COUNTS
from app.web.assets import MORE_STYLESHEET, STYLESHEET
from app.web.board.drawing import board_drawer
from app.web.board.words import ENDINGS
from app.web.regions import marked

CACHED_PARTS = 2048
"""From one move to the next, most of a page's words and parts stay the same."""
_VERBATIM = {"name", "winner", "loser", "orange", "pink", "square", "better", "file"}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render and import copies a template's globals, which is slow from Jinja's own `ChainMap`."""
        return {**self.globals, **(d or {})}


class Renderer:
    def __init__(self, language: str, root: str, assets_version: str, template_globals: Mapping[str, object]) -> None:
        self.language = language
        self._translations = translations(language)
        self._jinja = jinja = _Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        jinja.filters.update(
            say=self.say,
            tell=self.tell,
            marked=marked,
            verbatim=verbatim,
            day=self.day,
            hour=self.hour,
            square=square_name,
            clock=clock_face,
        )
        jinja.filters.update(board=board_drawer(self._markup), part=lru_cache(CACHED_PARTS)(self._part))
        jinja.filters.update(region=lru_cache(2 * CACHED_PARTS)(self._region))
        jinja.globals.update(
            template_globals,
            say=self.say,
            root=root,
            static=f"{root}/static/{assets_version}",
            stylesheet=STYLESHEET,
            more_stylesheet=MORE_STYLESHEET,
            language=language,
            languages=LANGUAGES,
            seats=tuple(Seat),
            endings=ENDINGS,
            face=lru_cache(CACHED_PARTS)(self._face),
            drawn_once=self._drawn_once,
            tile_counts=TILE_COUNTS,
            ngettext=self._ngettext,
            _=lru_cache(CACHED_PARTS, typed=True)(self._gettext),
        )

    def render(self, template: str, /, **context: Any) -> str:
        return self._jinja.get_template(template).render(context)

    def say(self, text: str | Phrase) -> str:
        """A phrase in this language, or a player's name made safe to put in a sentence."""
        return text.say(self._translations) if isinstance(text, Phrase) else isolate(text)

    def say_plainly(self, text: str | Phrase) -> str:
        """The same for a file, where a name must stay just as it is."""
        return text.say(self._translations) if isinstance(text, Phrase) else text

    def tell(self, said: Phrase) -> Markup:
        """A phrase for the text of a page, where a browser that translates must leave names and squares alone."""
        values = {
            key: verbatim(value) if key in _VERBATIM and isinstance(value, str) else escape(self._worded(value))
            for key, value in said.values.items()
        }
        return Markup(_escaped(said.wording(self._translations)) % values)

    def _worded(self, value: object) -> object:
        return (
            Phrase("%(value)s", {"value": value}).say(self._translations) if isinstance(value, Phrase | list) else value
        )

    def day(self, when: date | datetime, zone: tzinfo | None = None) -> str:
        day = when.astimezone(zone).date() if isinstance(when, datetime) else when
        return format_date(day, "medium", locale=self.language)

    def hour(self, when: datetime, zone: tzinfo | None) -> str:
        """The day and the time of day. UTC is named, since it is what a visitor gets whose zone is unknown."""
        there = when.astimezone(zone)
        day = format_skeleton("MMMEd", there, zone, locale=self.language)
        return f"{day}, {format_time(there, 'short', zone, self.language)}{' UTC' if zone is UTC else ''}"

    def _gettext(self, message: str, /, **values: object) -> Markup:
        """The message is trusted markup, and its values are escaped."""
        return Markup(self._translations.gettext(message)) % values

    def _ngettext(self, singular: str, plural: str, num: int, /, **values: object) -> Markup:
        return Markup(self._translations.ngettext(singular, plural, num)) % {"num": num, **values}

    def _part(self, part: Hashable, template: str) -> Markup:
        """A template that depends on nothing but `part`."""
        return self._markup(template, part=part)

    def _region(self, part: Hashable, template: str) -> Markup:
        """The same, marked so that it need not be sent to a page that has it."""
        return marked(self._part(part, template))

    def _face(self, name: str, mood: str = "calm") -> Markup:
        return self._markup("web/parts/face.html", name=name, mood=mood)

    def _drawn_once(self, snapshot: object, template: str, /, **context: Any) -> Markup:
        """A template that is the same for every viewer of that snapshot of a group."""
        return once_for(snapshot, (self, template), lambda: self._markup(template, **context))

    def _markup(self, template: str, /, **context: Any) -> Markup:
        """What a template draws is already escaped."""
        return Markup(self.render(template, **context))


@lru_cache(CACHED_PARTS, typed=True)
def verbatim(name: str) -> Markup:
    return Markup('<bdi translate="no">{}</bdi>').format(name)


@lru_cache(CACHED_PARTS)
def _escaped(wording: str) -> str:
    return str(escape(wording))


def clock_face(milliseconds: int) -> str:
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


T = TypeVar("T")
_made: WeakKeyDictionary[object, dict[Hashable, Any]] = WeakKeyDictionary()


def once_for(snapshot: object, key: Hashable, make: Callable[[], T]) -> T:
    """What is made must not refer to the snapshot."""
    kept = _made.setdefault(snapshot, {})
    if key not in kept:
        kept[key] = make()
    result: T = kept[key]
    return result
