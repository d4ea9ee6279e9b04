"""Find the groups' open matches without reading their finished ones"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    in_a_group = sa.text("group_id IS NOT NULL")
    op.create_index(
        "ix_match_status_in_groups", "match", ["status"], sqlite_where=in_a_group, postgresql_where=in_a_group
    )
