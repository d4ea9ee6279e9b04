"""Add class tablets, pupils' cards and pictures, and the tables that pairs sit at"""

from random import SystemRandom

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

LETTERS = "CDFHJKMNPRTWXY3479"
PICTURES = "sun moon star house tree flower apple ice-cream car boat rocket umbrella heart crown glasses pencil"


def upgrade() -> None:
    op.add_column("tournament", sa.Column("boards", sa.String(), nullable=False, server_default="own"))
    op.add_column("pairing", sa.Column("table", sa.Integer(), nullable=True))
    op.create_table(
        "tablet",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("group_id", sa.String(), sa.ForeignKey("group.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("token_hash", sa.String(), nullable=False, index=True, unique=True),
        sa.Column("projector", sa.Boolean(), nullable=False),
        sa.Column("table", sa.Integer(), nullable=True),
        sa.Column("word", sa.String(), nullable=True),
        sa.Column("asked_ms", sa.BigInteger(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=True),
        sa.Column("orange_ready", sa.Boolean(), nullable=False),
        sa.Column("pink_ready", sa.Boolean(), nullable=False),
        sa.Column("put_off", sa.Boolean(), nullable=False),
    )
    card = op.create_table(
        "card",
        sa.Column("player_id", sa.String(), sa.ForeignKey("player.id"), primary_key=True),
        sa.Column("code", sa.String(), nullable=False, index=True, unique=True),
        sa.Column("first_picture", sa.String(), nullable=False),
        sa.Column("second_picture", sa.String(), nullable=False),
        sa.Column("wrong_tries", sa.Integer(), nullable=False),
        sa.Column("locked_until_ms", sa.BigInteger(), nullable=False),
        sa.Column("key_printed", sa.Boolean(), nullable=False),
    )
    with_keys = sa.text("SELECT id FROM player WHERE pupil_of IS NOT NULL AND key_hash IS NOT NULL")
    op.bulk_insert(card, [_card_of(each) for each in op.get_bind().scalars(with_keys).all()])


def _card_of(player_id: str) -> dict[str, object]:
    chance = SystemRandom()
    first, second = chance.sample(PICTURES.split(), 2)
    return {
        "player_id": player_id,
        "code": "".join(chance.choices(LETTERS, k=10)),
        "first_picture": first,
        "second_picture": second,
        "wrong_tries": 0,
        "locked_until_ms": 0,
        "key_printed": True,
    }
