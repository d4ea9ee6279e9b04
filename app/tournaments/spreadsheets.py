"""A tournament as the rows of a spreadsheet."""

from app.core.spreadsheets import Rows
from app.rules import phrase
from app.tournaments.snapshot import TournamentSnapshot
from app.tournaments.views import entrant_names, meetings_in
from app.web.board.cells import Say


def standings(snapshot: TournamentSnapshot, say: Say) -> Rows:
    names = entrant_names(snapshot, say)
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
    for each in snapshot.standings:
        figures = (each.score, each.won, each.drawn, each.lost, each.byes, each.opponents_score)
        rows.append([each.place, names[each.player], *figures, each.points_for, each.points_against])
    return rows


def cross_table(snapshot: TournamentSnapshot, say: Say) -> Rows:
    """A cell is one number, since Excel would take "2-0" for a date."""
    names, met, order = (
        entrant_names(snapshot, say),
        meetings_in(snapshot),
        [each.player for each in snapshot.standings],
    )
    rows: Rows = [[say(phrase("Place")), say(phrase("Name")), *map(names.__getitem__, order), say(phrase("Score"))]]
    for each in snapshot.standings:
        cells: list[str | int] = [
            sum(scores) if (scores := [one.score for one in met.get((each.player, other), ()) if one.counted]) else ""
            for other in order
        ]
        rows.append([each.place, names[each.player], *cells, each.score])
    return rows
