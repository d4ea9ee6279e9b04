"""What is held on a pupil for signing in."""

from app.players.personal_data import PlayerData, Section
from app.tablets import queries
from app.tablets.tables import CardRow, TabletRow

PLAYER_DATA = PlayerData(
    sections={"card": Section(CardRow, withheld=("code", "first_picture", "second_picture"))},
    impersonal=[TabletRow],
    shut_out=lambda session, player_id: queries.drop_cards(session, [player_id]),
)
