"""What reviews and statistics hold on a player."""

from sqlmodel import Session

from app.players.personal_data import PlayerData, Section
from app.players.queries import players
from app.review.queries import totals
from app.review.tables import AccuracyRow, ReviewRow, TotalsRow


def _merge(session: Session, guest_id: str, keeper_id: str) -> None:
    """Totals that name the guest are dropped, to be added up again when they are next asked for."""
    guest, keeper = players.lock(session, guest_id), players.lock(session, keeper_id)
    players.change(session, keeper_id, sight=keeper.sight or guest.sight)
    players.lock_existing(session, totals.seated_with(session, guest_id))  # waits for any who are adding up
    totals.drop_for_merge(session, guest_id)


PLAYER_DATA = PlayerData(
    sections={"totals": Section(TotalsRow)},
    match_sections={
        # The solver's values are about the board, which may still be in play.
        "reviews": Section(ReviewRow, withheld=("square_values", "laying")),
        "accuracy": Section(AccuracyRow),
    },
    merge=_merge,
)
