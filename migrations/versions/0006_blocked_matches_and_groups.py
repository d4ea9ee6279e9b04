"""Let an operator block a match or a group"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table in ("match", "group"):
        op.add_column(table, sa.Column("blocked", sa.Boolean(), server_default=sa.false(), nullable=False))
