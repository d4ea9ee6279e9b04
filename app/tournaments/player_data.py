"""What tournaments hold on a player."""

from app.players.personal_data import PlayerData, Section, all_columns_but, both, named_in, through
from app.tournaments import queries
from app.tournaments.tables import EntrantRow, PairingRow, TournamentRow

PLAYER_DATA = PlayerData(
    sections={
        "tournaments": Section(
            TournamentRow,
            through("id", EntrantRow, "tournament_id"),
            withheld=all_columns_but(TournamentRow, "id", "group_id", "name"),
        ),
        "entries": Section(EntrantRow),
        "pairings": Section(
            PairingRow, both(through("tournament_id", EntrantRow, "tournament_id"), named_in("orange_id", "pink_id"))
        ),
    },
    have_met=queries.both_entered,
)
