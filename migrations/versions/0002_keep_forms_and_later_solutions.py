"""Keep refused forms, and whether a puzzle was solved at a later try"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "kept_form",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("content", sa.String(), nullable=False),
        sa.Column("expires_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_kept_form_expires_ms", "kept_form", ["expires_ms"])
    op.add_column("puzzle_try", sa.Column("solved_later", sa.Boolean(), nullable=True))
