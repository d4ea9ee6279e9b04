"""Add keys, people, the inbox and pushes"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_OPEN_SEATS = """
    UPDATE seat SET open = TRUE WHERE match_id IN (SELECT id FROM "match" WHERE status IN ('waiting', 'playing'))
"""
# A player who was forgotten has no seats left.
_ACQUAINTANCES = """
    INSERT INTO acquaintance (player_id, other_id, won, lost, drawn, last_match_id, last_us)
    SELECT player_id, other_id, sum(won), sum(lost), sum(drawn), max(CASE WHEN place = 1 THEN id END), max(created_us)
    FROM (
        SELECT mine.player_id, theirs.player_id AS other_id, m.id, m.created_us,
            CASE WHEN m.winner = mine.seat THEN 1 ELSE 0 END AS won,
            CASE WHEN m.winner = theirs.seat THEN 1 ELSE 0 END AS lost,
            CASE WHEN m.status = 'finished' AND m.winner IS NULL THEN 1 ELSE 0 END AS drawn,
            row_number() OVER (PARTITION BY mine.player_id, theirs.player_id ORDER BY m.created_us DESC) AS place
        FROM "match" m
        JOIN seat mine ON mine.match_id = m.id AND mine.player_id IN (m.orange_id, m.pink_id)
        JOIN seat theirs ON theirs.match_id = m.id AND theirs.player_id IN (m.orange_id, m.pink_id)
        WHERE mine.player_id <> theirs.player_id
    ) AS met
    GROUP BY player_id, other_id
"""
# An offer stands until an entry answers it or changes the version.
_OFFERS = """
    INSERT INTO inbox (player_id, match_id, kind, at_ms)
    SELECT seat.player_id, offer.match_id,
        CASE WHEN offer.data = 'takeback' THEN 'takeback' ELSE 'rematch' END, offer.at_ms
    FROM action offer
    JOIN seat ON seat.match_id = offer.match_id AND seat.seat <> offer.seat
    WHERE offer.type = 'offer'
    AND EXISTS (SELECT 1 FROM seat asker WHERE asker.match_id = offer.match_id AND asker.seat = offer.seat)
    AND NOT EXISTS (
        SELECT 1 FROM action later
        WHERE later.match_id = offer.match_id AND later.seq > offer.seq
        AND later.type NOT IN ('draft', 'go_on', 'hint', 'idle', 'seat_link', 'seat_shared')
    )
"""


def upgrade() -> None:
    _add_tables_and_columns()
    for statement in (_OPEN_SEATS, _ACQUAINTANCES, _OFFERS):
        op.execute(statement)


def _add_tables_and_columns() -> None:
    op.create_table(
        "server_key",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("private", sa.String(), nullable=False),
        sa.Column("public", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "acquaintance",
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("other_id", sa.String(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("lost", sa.Integer(), nullable=False),
        sa.Column("drawn", sa.Integer(), nullable=False),
        sa.Column("last_match_id", sa.String(), nullable=False),
        sa.Column("last_us", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["other_id"], ["player.id"]),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"]),
        sa.PrimaryKeyConstraint("player_id", "other_id"),
    )
    op.create_index("ix_acquaintance_latest", "acquaintance", ["player_id", "last_us"])
    op.create_index("ix_acquaintance_other_id", "acquaintance", ["other_id"])

    op.create_table(
        "block",
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("other_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["other_id"], ["player.id"]),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"]),
        sa.PrimaryKeyConstraint("player_id", "other_id"),
    )
    op.create_index("ix_block_other_id", "block", ["other_id"])

    op.create_table(
        "inbox",
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        sa.Column("detail", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"]),
        sa.PrimaryKeyConstraint("player_id", "match_id", "kind"),
    )
    op.create_index("ix_inbox_match_id", "inbox", ["match_id"])

    op.create_table(
        "subscription",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("endpoint", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("p256dh", sa.String(), nullable=False),
        sa.Column("auth", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("site_url", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["token_hash"], ["token.hash"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("token_hash"),
    )
    op.create_index("ix_subscription_endpoint", "subscription", ["endpoint"], unique=True)

    op.create_table(
        "outbox",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("due_ms", sa.BigInteger(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["token_hash"], ["subscription.token_hash"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match_id", "token_hash", "kind"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_outbox_due_ms", "outbox", ["due_ms"])

    op.add_column("match", sa.Column("days_per_move", sa.Integer(), nullable=True))
    op.add_column("match", sa.Column("deadline_ms", sa.BigInteger(), nullable=True))
    op.add_column("match", sa.Column("invited_id", sa.String(), nullable=True))
    op.create_index(
        "ix_match_invited_id",
        "match",
        ["invited_id"],
        sqlite_where=sa.text("invited_id IS NOT NULL"),
        postgresql_where=sa.text("invited_id IS NOT NULL"),
    )

    op.add_column("player", sa.Column("key_hash", sa.String(), nullable=True))
    op.add_column("player", sa.Column("key_put_off", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("player", sa.Column("own_link", sa.String(), nullable=True))
    op.add_column("player", sa.Column("bot", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_index(
        "ix_player_key_hash",
        "player",
        ["key_hash"],
        unique=True,
        sqlite_where=sa.text("key_hash IS NOT NULL"),
        postgresql_where=sa.text("key_hash IS NOT NULL"),
    )
    op.create_index(
        "ix_player_own_link",
        "player",
        ["own_link"],
        unique=True,
        sqlite_where=sa.text("own_link IS NOT NULL"),
        postgresql_where=sa.text("own_link IS NOT NULL"),
    )

    op.add_column("seat", sa.Column("open", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_index("ix_seat_open", "seat", ["player_id", "open"])

    op.add_column("token", sa.Column("label", sa.String(), nullable=True))
    op.add_column("token", sa.Column("seen_ms", sa.BigInteger(), nullable=True))
    op.add_column("token", sa.Column("shared", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("token", sa.Column("may_merge", sa.String(), nullable=True))
    op.add_column("token", sa.Column("may_merge_until_ms", sa.BigInteger(), nullable=True))
