"""Store the numbers of namesakes, and drop the class lists that were kept as forms"""

from collections import Counter
from itertools import groupby

import sqlalchemy as sa
from alembic import op

from app.storage.queries.labels import key_of

revision = "0007"
down_revision = "0006"

_MEMBERS = """
SELECT member.group_id, player_id, role, coalesce(member.name, player.name) AS name
FROM member JOIN player ON player.id = player_id WHERE NOT player.gone ORDER BY member.group_id
"""
_INSIDE = ("leader", "member")


def upgrade() -> None:
    for page in ("add", "cards"):
        op.execute(sa.text("DELETE FROM kept_form WHERE content LIKE :start").bindparams(start=f'["/g/%/{page}", %'))
    op.add_column("member", sa.Column("number", sa.Integer(), server_default="0", nullable=False))
    label = op.create_table(
        "label",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["group.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("key"),
    )
    for column in ("group_id", "name_key", "player_id"):
        op.create_index(f"ix_label_{column}", "label", [column])

    # Those inside a group were numbered in the order of their ids. Anyone else takes the next free number.
    labels: dict[str, dict[str, object]] = {}
    for group_id, rows in groupby(op.get_bind().execute(sa.text(_MEMBERS)).all(), lambda row: row.group_id):
        members = sorted(rows, key=lambda row: (row.role not in _INSIDE, row.role == "former", row.player_id))
        inside = Counter(key_of(group_id, row.name) for row in members if row.role in _INSIDE)
        for row in members:
            name_key = key_of(group_id, row.name)
            number = int(inside[name_key] > 1)
            while (key := key_of(group_id, row.name, number)) in labels:
                number = max(number, 1) + 1
            theirs = {"group_id": group_id, "player_id": row.player_id, "number": number}
            labels[key] = {"key": key, "name_key": name_key, **theirs}
    if labels:
        op.bulk_insert(label, list(labels.values()))
    if numbered := [each for each in labels.values() if each["number"]]:
        update = "UPDATE member SET number = :number WHERE group_id = :group_id AND player_id = :player_id"
        op.get_bind().execute(sa.text(update), numbered)
