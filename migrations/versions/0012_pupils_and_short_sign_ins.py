"""Whoever a group made is its pupil, and a device can be signed in for a while only"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, column, kind in (
        ("player", "pupil_of", sa.String()),
        ("player", "erase_after_ms", sa.BigInteger()),
        ("token", "tablet_id", sa.String()),
        ("token", "expires_ms", sa.BigInteger()),
    ):
        op.add_column(table, sa.Column(column, kind, nullable=True))
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=is_set, postgresql_where=is_set)
    op.add_column("token", sa.Column("key_typed_ms", sa.BigInteger(), nullable=True))
    op.execute(
        "UPDATE player SET own_link = NULL,"
        " pupil_of = (SELECT min(group_id) FROM member WHERE member.player_id = player.id AND member.made)"
        " WHERE id IN (SELECT player_id FROM member WHERE made)"
    )
