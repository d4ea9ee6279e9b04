"""Add groups and tournaments"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "group",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("code_open", sa.Boolean(), nullable=False),
        sa.Column("approval", sa.Boolean(), nullable=False),
        sa.Column("hide_ratings", sa.Boolean(), nullable=False),
        sa.Column("takebacks", sa.Boolean(), nullable=False),
        sa.Column("beginner_help", sa.Boolean(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("anonymous", sa.Boolean(), nullable=False),
        sa.Column("results", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_group_code", "group", ["code"], unique=True)
    op.create_index("ix_group_public", "group", ["public"])

    op.create_table(
        "member",
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("made", sa.Boolean(), nullable=False),
        sa.Column("joined_us", sa.BigInteger(), nullable=False),
        sa.Column("here_ms", sa.BigInteger(), nullable=False),
        sa.Column("seeks_until_ms", sa.BigInteger(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("drawn", sa.Integer(), nullable=False),
        sa.Column("lost", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["group.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"]),
        sa.PrimaryKeyConstraint("group_id", "player_id"),
    )
    op.create_index("ix_member_player_id", "member", ["player_id"])

    op.create_table(
        "result",
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("orange_id", sa.String(), nullable=False),
        sa.Column("pink_id", sa.String(), nullable=False),
        sa.Column("result", sa.String(), nullable=False),
        sa.Column("before", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["group.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match_id"),
    )
    op.create_index("ix_result_order", "result", ["group_id", "number"], unique=True)

    op.create_table(
        "tournament",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("created_us", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("format", sa.String(), nullable=False),
        sa.Column("stages", sa.Integer(), nullable=True),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("automatic", sa.Boolean(), nullable=False),
        sa.Column("here_only", sa.Boolean(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.Column("clock_seconds", sa.Integer(), nullable=True),
        sa.Column("clock_increment", sa.Integer(), nullable=True),
        sa.Column("days_per_move", sa.Integer(), nullable=True),
        sa.Column("takebacks", sa.Boolean(), nullable=False),
        sa.Column("beginner_help", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("ends_ms", sa.BigInteger(), nullable=True),
        sa.Column("closing", sa.String(), nullable=True),
        sa.Column("due_ms", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["group.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "ix_tournament_due_ms",
        "tournament",
        ["due_ms"],
        sqlite_where=sa.text("due_ms IS NOT NULL"),
        postgresql_where=sa.text("due_ms IS NOT NULL"),
    )
    op.create_index("ix_tournament_group", "tournament", ["group_id", "created_us"])

    op.create_table(
        "entrant",
        sa.Column("tournament_id", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["tournament_id"], ["tournament.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tournament_id", "player_id"),
    )
    op.create_index("ix_entrant_player_id", "entrant", ["player_id"])

    op.create_table(
        "pairing",
        sa.Column("tournament_id", sa.String(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("board", sa.Integer(), nullable=False),
        sa.Column("orange_id", sa.String(), nullable=False),
        sa.Column("pink_id", sa.String(), nullable=True),
        sa.Column("match_id", sa.String(), nullable=True),
        sa.Column("result", sa.String(), nullable=True),
        sa.Column("orange_points", sa.Integer(), nullable=False),
        sa.Column("pink_points", sa.Integer(), nullable=False),
        sa.Column("ruled", sa.Boolean(), nullable=False),
        sa.Column("ended_ms", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["tournament_id"], ["tournament.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tournament_id", "stage", "board"),
    )
    op.create_index("ix_pairing_match_id", "pairing", ["match_id"])

    op.add_column("block", sa.Column("alias", sa.String(), nullable=True))

    op.add_column("match", sa.Column("no_takebacks", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("match", sa.Column("group_id", sa.String(), nullable=True))
    op.add_column("match", sa.Column("tournament_id", sa.String(), nullable=True))
    op.add_column("match", sa.Column("anonymous", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_index(
        "ix_match_group",
        "match",
        ["group_id", "status"],
        sqlite_where=sa.text("group_id IS NOT NULL"),
        postgresql_where=sa.text("group_id IS NOT NULL"),
    )

    op.add_column("player", sa.Column("gone", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("link", sa.Column("shared", sa.Boolean(), server_default=sa.false(), nullable=False))
    # Until now, a player who was forgotten was one with no way in.
    op.execute("UPDATE player SET gone = TRUE WHERE key_hash IS NULL AND id NOT IN (SELECT player_id FROM token)")
