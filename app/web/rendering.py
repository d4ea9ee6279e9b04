"""Templates, with one Jinja environment for each language."""

from collections.abc import Callable, Hashable, MutableMapping, Sequence
from datetime import date, datetime, tzinfo
from functools import lru_cache
from typing import Any

from babel.dates import format_date
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.matches.table_talk import REACTIONS
from app.resources import TEMPLATES
from app.rules import Phrase, Seat, square_name
from app.rules.tiles import TILE_COUNTS
from app.web.assets import STYLESHEET
from app.web.languages import LANGUAGES, isolate, translations
from app.web.views.board import Cell
from app.web.views.words import ENDINGS

CACHED_CELLS = 4096
CACHED_PARTS = 1024


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render and import copies a template's globals, which is slow from Jinja's own `ChainMap`."""
        return {**self.globals, **(d or {})}


class Renderer:
    def __init__(self, language: str, root: str, assets_version: str) -> None:
        self.language = language
        self._translations = translations(language)
        self._jinja = jinja = _Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=["jinja2.ext.i18n"],
        )
        jinja.install_gettext_translations(self._translations, newstyle=True)  # type: ignore[attr-defined]
        jinja.filters.update(say=self.say, day=self.day, square=square_name, clock=clock_face)
        jinja.globals.update(
            root=root,
            static=f"{root}/static/{assets_version}",
            stylesheet=STYLESHEET,
            language=language,
            languages=LANGUAGES,
            seats=tuple(Seat),
            endings=ENDINGS,
            reactions=REACTIONS,
            tile_counts=TILE_COUNTS,
            **self._memoised(),
        )

    def render(self, template: str, /, **context: Any) -> str:
        return self._jinja.get_template(template).render(context)

    def say(self, text: str | Phrase) -> str:
        """A phrase in this language, or a player's name made safe to put in a sentence."""
        return text.say(self._translations) if isinstance(text, Phrase) else isolate(text)

    def day(self, when: date | datetime, zone: tzinfo | None = None) -> str:
        day = when.astimezone(zone).date() if isinstance(when, datetime) else when
        return format_date(day, "medium", locale=self.language)

    def _memoised(self) -> dict[str, Callable[..., Markup]]:
        """From one move to the next, most of the table looks the same."""

        @lru_cache(maxsize=CACHED_CELLS)
        def draw_cell(cell: Cell, pressable: bool) -> str:
            return self.render("board/cell.html", cell=cell, pressable=pressable)

        def draw_row(row: Sequence[Cell], pressable: bool) -> Markup:
            return Markup("".join([draw_cell(cell, pressable) for cell in row]))

        @lru_cache(maxsize=CACHED_PARTS)
        def draw_once(template: str, part: Hashable) -> Markup:
            return Markup(self.render(template, part=part))

        return {"draw_row": draw_row, "draw_once": draw_once}


def clock_face(milliseconds: int) -> str:
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
