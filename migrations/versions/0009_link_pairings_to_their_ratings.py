"""Link each pairing to its rated result, and have earlier corrections copied to their matches"""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

PAIRINGS_WHOSE_MATCH_WAS_REMOVED = """
    SELECT group_id, orange_id, pink_id, tournament_id, pairing.stage, board
    FROM pairing JOIN tournament ON tournament.id = tournament_id
    WHERE match_id IS NULL AND orange_points + pink_points > 0 AND result NOT LIKE 'void%' ORDER BY ended_ms
"""
RESULTS_WHOSE_MATCH_WAS_REMOVED = """
    SELECT group_id, orange_id, pink_id, match_id FROM result
    WHERE result <> 'void' AND NOT EXISTS (SELECT 1 FROM "match" WHERE "match".id = result.match_id) ORDER BY number
"""


def upgrade() -> None:
    op.add_column("pairing", sa.Column("rated_as", sa.String(), nullable=True))
    op.execute("""
        UPDATE pairing SET rated_as = match_id WHERE result IS NOT NULL
        AND (SELECT count(DISTINCT seat) FROM action WHERE action.match_id = pairing.match_id AND type = 'play') = 2
    """)
    _link_removed_matches(op.get_bind())
    # The director looks at each tournament that is due, and mends the matches that disagree with their pairings.
    op.execute("UPDATE tournament SET due_ms = 0 WHERE id IN (SELECT tournament_id FROM pairing WHERE ruled)")


def _link_removed_matches(connection: sa.Connection) -> None:
    """By their players and their order. Where the counts differ, a lobby match may be among them, so none is linked."""
    pairings, results = defaultdict(list), defaultdict(list)
    for row in connection.execute(sa.text(PAIRINGS_WHOSE_MATCH_WAS_REMOVED)):
        pairings[row[:3]].append({"tournament": row.tournament_id, "stage": row.stage, "board": row.board})
    for row in connection.execute(sa.text(RESULTS_WHOSE_MATCH_WAS_REMOVED)):
        results[row[:3]].append(row.match_id)
    link = "UPDATE pairing SET rated_as = :id WHERE tournament_id = :tournament AND stage = :stage AND board = :board"
    for players, theirs in pairings.items():
        if len(theirs) == len(results[players]):
            for pairing, match_id in zip(theirs, results[players], strict=True):
                connection.execute(sa.text(link), pairing | {"id": match_id})
