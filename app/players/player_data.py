"""What is held on a player themselves: their row, devices and private links."""

from sqlalchemy import delete
from sqlmodel import Session, col

from app.core.db.server_keys import ServerKeyRow
from app.players.personal_data import PlayerData, Section, named_in
from app.players.queries import players
from app.players.tables import LinkRow, PlayerRow, TokenRow


def _merge(session: Session, guest_id: str, keeper_id: str) -> None:
    """The guest's devices are not moved: nobody becomes the keeper without the key."""
    guest, keeper = players.lock(session, guest_id), players.lock(session, keeper_id)
    name = keeper.name or guest.name
    for player in (guest, keeper):
        if player.name != name:
            players.rename(session, player.id, name)
    players.change(session, keeper_id, bot=guest.bot or keeper.bot, face=keeper.face or guest.face)


def _shut_out(session: Session, player_id: str) -> None:
    session.exec(delete(TokenRow).where(col(TokenRow.player_id) == player_id))
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == player_id))


PLAYER_DATA = PlayerData(
    sections={
        "player": Section(PlayerRow, named_in("id"), withheld=("key_hash", "own_link")),
        "devices": Section(TokenRow, withheld=("hash", "may_merge")),
        "private_links": Section(LinkRow, named_in("made_by"), withheld=("hash",)),
    },
    impersonal=[ServerKeyRow],
    merge=_merge,
    shut_out=_shut_out,
)
