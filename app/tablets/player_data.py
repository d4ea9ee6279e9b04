"""What is held on a pupil for signing in."""

from app.players.personal_data import PlayerData, Section, all_columns_but, through
from app.players.tables import TokenRow
from app.tablets import queries
from app.tablets.projection import ProjectionRow
from app.tablets.tables import CardRow, TabletRow

PLAYER_DATA = PlayerData(
    sections={
        "card": Section(CardRow, withheld=("code", "first_picture", "second_picture")),
        "class_tablets": Section(
            TabletRow, through("id", TokenRow, "tablet_id"), withheld=all_columns_but(TabletRow, "id", "table")
        ),
    },
    impersonal=(ProjectionRow,),
    shut_out=lambda session, player_id: queries.drop_cards(session, [player_id]),
)
