"""A refused form is kept in the browser, and no longer in the database"""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.drop_table("kept_form")
