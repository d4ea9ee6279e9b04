"""A tournament as CSV that opens in Excel, in either language."""

import csv
import io
import unicodedata
from typing import TypeAlias

from app.rules import phrase
from app.rules.names import without_invisibles
from app.tournaments.snapshot import TournamentSnapshot
from app.tournaments.views import meetings_in, names_on
from app.web.board.cells import Say

Rows: TypeAlias = list[list[str | int]]

_SEPARATORS = {"es": ";"}
_FORMULA = ("=", "+", "-", "@")


def standings(sheet: TournamentSnapshot, say: Say) -> Rows:
    names = names_on(sheet, say)
    headings = (
        phrase("Place"),
        phrase("Name"),
        phrase("Score"),
        phrase("Wins"),
        phrase("Draws"),
        phrase("Losses"),
        phrase("Byes"),
        phrase("Opponents’ scores"),
        phrase("Points for"),
        phrase("Points against"),
    )
    rows: Rows = [[say(each) for each in headings]]
    for each in sheet.standings:
        figures = (each.score, each.won, each.drawn, each.lost, each.byes, each.opponents_score)
        rows.append([each.place, names[each.player], *figures, each.points_for, each.points_against])
    return rows


def cross_table(sheet: TournamentSnapshot, say: Say) -> Rows:
    """A cell is one number, since Excel would take "2-0" for a date."""
    names, met, order = names_on(sheet, say), meetings_in(sheet), [each.player for each in sheet.standings]
    rows: Rows = [[say(phrase("Place")), say(phrase("Name")), *map(names.__getitem__, order), say(phrase("Score"))]]
    for each in sheet.standings:
        cells: list[str | int] = [
            sum(meeting.score for meeting in met[each.player, other]) if (each.player, other) in met else ""
            for other in order
        ]
        rows.append([each.place, names[each.player], *cells, each.score])
    return rows


def as_csv(rows: Rows, language: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_SEPARATORS.get(language, ","))
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A name must not become a formula, even in an Excel that splits cells at the other language's separator."""
    return ",".join(";".join(map(_inert, part.split(";"))) for part in cell.split(",")) if cell else cell


def _inert(piece: str) -> str:
    seen = unicodedata.normalize("NFKC", without_invisibles(piece)).lstrip(' "')
    return f"'{piece}" if seen.startswith(_FORMULA) else piece
