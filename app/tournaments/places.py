"""Where a tournament is played, and which table each pair sits at. These run with the group's row locked."""

from enum import StrEnum
from itertools import count

from sqlmodel import Session

from app.core.services import Hook
from app.tournaments import queries


class Boards(StrEnum):
    OWN = "own"
    """Each plays on their own device."""
    TABLES = "tables"
    """Two play at one class tablet."""
    WOODEN = "wooden"
    """They play away from screens, so there are no matches, and a leader enters the results."""


tablet_tables = Hook[[Session, str], list[int]]()
"""Given a group's id, returns the table numbers of its tablets."""


def seat_at_tablets(session: Session, group_id: str) -> None:
    """Those who wait take the free tables, in order. A pair whose tablet has gone waits again."""
    tables = {table for found in tablet_tables(session, group_id) for table in found}
    pairings = queries.open_pairings(session, group_id, Boards.TABLES)
    free = iter(sorted(tables - {each.table for each in pairings}))
    for pairing in pairings:
        if pairing.table not in tables:
            pairing.table = next(free, None)


def seat_at_wooden_boards(session: Session, group_id: str) -> None:
    pairings = queries.open_pairings(session, group_id, Boards.WOODEN)
    taken = {each.table for each in pairings}
    free = (table for table in count(1) if table not in taken)
    for pairing in pairings:
        pairing.table = pairing.table or next(free)
