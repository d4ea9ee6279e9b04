"""The limits of the two routes that take every kind of action, one for pages and one for the API."""

from app.matches.model.decisions import ActionType
from app.web import limits
from app.web.client import Client
from app.web.dependencies import spend
from app.web.routing import wait_for_turn


async def limit_unless_a_move(client: Client, action: ActionType) -> None:
    """The kind is known only from the body. These are not dependencies, because a move would pay for each."""
    if action not in (ActionType.PLAY, ActionType.LAYOUT):
        spend(client, limits.SMALL_ACTIONS)
        if action is ActionType.OFFER_REMATCH:
            spend(client, limits.NEW_MATCHES)
        await wait_for_turn()
