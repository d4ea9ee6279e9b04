"""What the inbox and pushes hold on a player."""

from sqlalchemy import delete, or_
from sqlmodel import Session, col, select

from app.inbox.push.tables import OutboxRow, SubscriptionRow
from app.inbox.tables import InboxRow
from app.matches.player_data import next_to_erase
from app.matches.tables import MatchRow
from app.players.personal_data import PlayerData, Section, through
from app.players.tables import TokenRow

_OF_A_DEVICE = through("token_hash", TokenRow, "hash")


def _erase_rematch_offers(session: Session, player_id: str, most: int) -> bool:
    """From their opponents' inboxes, just before the player leaves those matches."""
    owned = select(MatchRow.id).where(
        col(MatchRow.id).in_(next_to_erase(session, player_id, most)),
        or_(col(MatchRow.orange_id) == player_id, col(MatchRow.pink_id) == player_id),
    )
    offers = delete(InboxRow).where(col(InboxRow.kind) == "rematch", col(InboxRow.match_id).in_(owned))
    return session.connection().execute(offers).rowcount > 0


PLAYER_DATA = PlayerData(
    sections={
        "push_subscriptions": Section(
            SubscriptionRow, _OF_A_DEVICE, withheld=("token_hash", "endpoint", "p256dh", "auth")
        ),
        "pushes_owed": Section(OutboxRow, _OF_A_DEVICE, withheld=("token_hash",)),
        "inbox": Section(InboxRow, merged=True),
    },
    erase_some=_erase_rematch_offers,
)
