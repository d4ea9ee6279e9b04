"""What a route about one group can ask for: the group as its visitor sees it, or a feed of its changes."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from fastapi import Depends

from app.groups.access import Role
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.views import GroupView, group_view
from app.players.visitor import Visitor
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use
from app.web.streams import Feed, Redrawn


def view_for(client: Client, snapshot: GroupSnapshot) -> GroupView:
    return group_view(snapshot, Visitor.of(client).player, client.renderer.say)


async def read_view(client: CurrentClient, presence: Use[GroupPresence], group_id: str) -> GroupView:
    return view_for(client, await presence.read(group_id, Visitor.of(client).player))


async def read_leaders_view(client: CurrentClient, presence: Use[GroupPresence], group_id: str) -> GroupView:
    return (await read_view(client, presence, group_id)).for_a_leader()


VisibleGroup = Annotated[GroupView, Depends(read_view)]
LedGroup = Annotated[GroupView, Depends(read_leaders_view)]


class _GroupFeed(Redrawn):
    __slots__ = ()

    async def heard(self, said: str) -> None:
        """Someone whose page is not on the screen does not count as here."""
        self.watcher.hidden = said == "hidden"


@asynccontextmanager
async def group_feed(
    client: Client,
    presence: GroupPresence,
    group_id: str,
    draw: Callable[[GroupSnapshot], Awaitable[str]],
    *,
    each_move: bool = False,
) -> AsyncIterator[Feed]:
    """Whether the viewer may still see the group is checked at each change. Only leaders can follow each move."""
    visitor = Visitor.of(client)
    role = await presence.arrive(group_id, visitor.player)

    async def redraw() -> str:
        snapshot = await presence.shared(group_id, "group", partial(presence.read_for_all, group_id))
        snapshot.role_of(visitor.player)
        return await draw(snapshot)

    with presence.follow(group_id, visitor.device, each_move=each_move and role is Role.LEADER) as watcher:
        yield _GroupFeed(client, watcher, redraw)
