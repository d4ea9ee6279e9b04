"""Keep a leader's ruling with its match, and take matches that were never played out of the ratings"""

import json
from collections import Counter, defaultdict
from dataclasses import asdict, astuple

import sqlalchemy as sa
from alembic import op

from app.groups.ratings.glicko import Rating, after_match

revision = "0008"
down_revision = "0007"

# A match that has been removed has no log to judge by, so its result stands.
UNPLAYED = """
    result <> 'void'
    AND EXISTS (SELECT 1 FROM "match" WHERE "match".id = result.match_id)
    AND (SELECT count(DISTINCT seat) FROM action WHERE action.match_id = result.match_id AND type = 'play') < 2
"""
OUTCOMES = {"orange": (1.0, "won", "lost"), "draw": (0.5, "drawn", "drawn"), "pink": (0.0, "lost", "won")}


def upgrade() -> None:
    op.add_column("match", sa.Column("ruling", sa.String(), nullable=True))
    op.execute("UPDATE tournament SET here_only = TRUE WHERE format = 'arena' AND days_per_move IS NULL")
    op.execute("UPDATE tournament SET closing = 'void' WHERE closing = 'play_on'")
    op.execute("UPDATE tournament SET due_ms = 0 WHERE closing IS NOT NULL AND status <> 'finished'")
    # Someone who was only away has their place back, where there is still something to play.
    op.execute("""
        UPDATE entrant SET withdrawn = NULL
        WHERE withdrawn = 'absence' AND tournament_id IN (SELECT id FROM tournament WHERE status <> 'finished')
        AND EXISTS (
            SELECT 1 FROM member JOIN tournament ON tournament.group_id = member.group_id
            WHERE tournament.id = entrant.tournament_id AND member.player_id = entrant.player_id AND role <> 'former'
        )
    """)
    op.execute("UPDATE entrant SET withdrawn = 'self' WHERE withdrawn = 'absence'")

    connection = op.get_bind()
    group_ids = connection.scalars(sa.text(f"SELECT DISTINCT group_id FROM result WHERE {UNPLAYED}")).all()
    op.execute(f"UPDATE result SET result = 'void' WHERE {UNPLAYED}")
    for group_id in group_ids:
        _rate_again(connection, group_id)


def _rate_again(connection: sa.Connection, group_id: str) -> None:
    ratings, tallies = defaultdict[str, Rating](Rating), Counter[tuple[str, str]]()
    in_order = sa.text("SELECT match_id, orange_id, pink_id, result FROM result WHERE group_id = :id ORDER BY number")
    befores = []
    for match_id, orange, pink, result in connection.execute(in_order, {"id": group_id}).all():
        befores.append({"id": match_id, "before": json.dumps([astuple(ratings[orange]), astuple(ratings[pink])])})
        if result in OUTCOMES:
            score, oranges, pinks = OUTCOMES[result]
            ratings[orange], ratings[pink] = after_match(ratings[orange], ratings[pink], score)
            tallies.update([(orange, oranges), (pink, pinks)])
    connection.execute(sa.text('UPDATE result SET "before" = :before WHERE match_id = :id'), befores)
    store = sa.text("""
        UPDATE member SET rating = :value, deviation = :deviation, volatility = :volatility,
            won = :won, drawn = :drawn, lost = :lost
        WHERE group_id = :group_id AND player_id = :player_id
    """)
    for player_id, rating in ratings.items():
        tally = {each: tallies[player_id, each] for each in ("won", "drawn", "lost")}
        connection.execute(store, {"group_id": group_id, "player_id": player_id} | asdict(rating) | tally)
