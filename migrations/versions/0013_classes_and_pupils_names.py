"""A group is a class or a club and can be restored, and a pupil's name stays in their class"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_ANIMALS = ("panda", "pig", "mouse", "dog", "monkey", "penguin", "lion", "koala", "cow", "sheep", "tiger")
_PINK = "coalesce(pink_id, invited_id)"
_OF_THE_PUPIL = (
    "(id IN (SELECT match_id FROM seat WHERE player_id = :id) OR id IN (SELECT id FROM match WHERE invited_id = :id))"
)
# Not in their own group, or against someone who has left it and is still here to look.
_SEEN_OUTSIDE = """(
    group_id IS NULL OR group_id != :group_id
    OR {other} IN (SELECT player_id FROM member WHERE member.group_id = :group_id AND role = 'former')
)"""


def upgrade() -> None:
    op.add_column("group", sa.Column("kind", sa.String(), server_default="club", nullable=False))
    op.add_column("group", sa.Column("erase_after_ms", sa.BigInteger(), nullable=True))
    op.add_column("group", sa.Column("was_archived", sa.Boolean(), server_default=sa.false(), nullable=False))
    # No leader could replace the key of someone who led a group, and none manages them now.
    op.execute("UPDATE player SET pupil_of = NULL WHERE id IN (SELECT player_id FROM member WHERE role = 'leader')")
    op.execute("""UPDATE "group" SET kind = 'class' WHERE id IN (SELECT group_id FROM member WHERE made)""")
    op.execute("ALTER TABLE member DROP COLUMN made")

    rows = op.get_bind().execute(sa.text("SELECT id, face, pupil_of FROM player WHERE pupil_of IS NOT NULL"))
    pupils = [
        {"id": id_, "name": (face or _ANIMALS[sum(id_.encode()) % len(_ANIMALS)]).capitalize(), "group_id": group_id}
        for id_, face, group_id in rows.all()
    ]
    statements = [
        "UPDATE member SET name = :name WHERE player_id = :id AND group_id != :group_id"
        ' AND group_id IN (SELECT id FROM "group" WHERE NOT anonymous)',
        f"UPDATE match SET pink_name = NULL WHERE {_OF_THE_PUPIL} AND orange_id = :id AND {_PINK} IS NULL",
        f"UPDATE match SET orange_name = NULL WHERE {_OF_THE_PUPIL} AND pink_id = :id AND orange_id IS NULL",
        *(
            f"UPDATE match SET {seat}_name = :name WHERE {_OF_THE_PUPIL} AND {owner} = :id AND NOT anonymous"
            f" AND {_SEEN_OUTSIDE.format(other=other)}"
            for seat, owner, other in (("orange", "orange_id", _PINK), ("pink", _PINK, "orange_id"))
        ),
    ]
    for statement in statements if pupils else ():
        op.get_bind().execute(sa.text(statement), pupils)
