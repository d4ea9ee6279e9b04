"""Templates, with one Jinja environment for each language."""

from collections.abc import Callable, Hashable, MutableMapping
from datetime import date, datetime, tzinfo
from functools import lru_cache
from typing import Any

from babel.dates import format_date
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app.matches.table_talk import REACTIONS
from app.resources import TEMPLATES
from app.rules import SQUARES, Phrase, Seat, square_name
from app.rules.squares import SIDE
from app.rules.tiles import TILE_COUNTS
from app.web.assets import STYLESHEET
from app.web.languages import LANGUAGES, isolate, translations
from app.web.views.board import Board, Cell
from app.web.views.words import ENDINGS

CACHED_CELLS = 4096
CACHED_PARTS = 2048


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
        )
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
            ngettext=self._ngettext,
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

    def _gettext(self, message: str, /, **values: object) -> Markup:
        """The message is trusted markup, and its values are escaped."""
        return Markup(self._translations.gettext(message)) % values

    def _ngettext(self, singular: str, plural: str, num: int, /, **values: object) -> Markup:
        return Markup(self._translations.ngettext(singular, plural, num)) % {"num": num, **values}

    def _memoised(self) -> dict[str, Callable[..., Markup]]:
        """From one move to the next, and from one match to another, most of the table looks the same."""

        @lru_cache(maxsize=CACHED_CELLS)
        def draw_cell(cell: Cell, pressable: bool) -> str:
            return self.render("board/cell.html", cell=cell, pressable=pressable)

        def draw_rows(board: Board, pressable: bool) -> Markup:
            cells = [draw_cell(cell, pressable) for cell in board.cells]
            for pawn in board.pawns:
                cells[pawn.square] = cells[pawn.square].replace(f"<{pawn.seat}>", escape(board.names[pawn.seat]))
            rows = ("".join(cells[start : start + SIDE]) for start in SQUARES[::SIDE])
            return Markup("".join([f'<div role="row">{row}</div>' for row in rows]))

        @lru_cache(maxsize=CACHED_PARTS)
        def draw_once(template: str, part: Hashable) -> Markup:
            return Markup(self.render(template, part=part))

        return {"draw_rows": draw_rows, "draw_once": draw_once, "_": lru_cache(CACHED_PARTS, typed=True)(self._gettext)}


def clock_face(milliseconds: int) -> str:
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
