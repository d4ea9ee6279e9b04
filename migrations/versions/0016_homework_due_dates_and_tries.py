"""Homework has a due date, and tries of its own, which start as the progress that it showed"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("homework", sa.Column("due", sa.Date(), nullable=True))
    op.create_table(
        "homework_try",
        sa.Column("homework_id", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("exercise_id", sa.String(), nullable=False),
        sa.Column("solved", sa.Boolean(), nullable=False),
        sa.Column("at_once", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["homework_id"], ["homework.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"]),
        sa.PrimaryKeyConstraint("homework_id", "player_id", "exercise_id"),
    )
    op.create_index("ix_homework_try_player_id", "homework_try", ["player_id"])
    op.execute(
        """
        INSERT INTO homework_try (homework_id, player_id, exercise_id, solved, at_once)
        SELECT DISTINCT homework.id, tried.player_id, tried.puzzle_id,
            tried.solved OR coalesce(tried.solved_later, false), tried.solved
        FROM homework
        JOIN homework_step AS step ON step.homework_id = homework.id
        JOIN member ON member.group_id = homework.group_id
        JOIN puzzle_try AS tried ON tried.player_id = member.player_id AND tried.puzzle_id = step.exercise_id
        """
    )
