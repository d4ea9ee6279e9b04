"""Following a group, for a page or a program. Whether the viewer may see it is judged afresh each time."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from app.groups.access import Role
from app.groups.snapshot import GroupSnapshot
from app.web.streams import Feed, Redrawn
from app.web.visit import Visit


class _InRoom(Redrawn):
    __slots__ = ()

    async def heard(self, said: str) -> None:
        """Someone whose page is not on the screen is not here."""
        self.watcher.hidden = said == "hidden"


@asynccontextmanager
async def room_feed(
    visit: Visit, group_id: str, draw: Callable[[GroupSnapshot], Awaitable[str]], *, each_move: bool = False
) -> AsyncIterator[Feed]:
    """Only leaders can follow each move."""
    rooms = visit.uses.rooms
    role = await rooms.arrive(group_id, visit.player)

    async def redraw() -> str:
        room = await rooms.shared(group_id, "room", partial(rooms.read_for_all, group_id))
        room.role_of(visit.player)
        return await draw(room)

    with rooms.follow(group_id, visit.device, each_move=each_move and role is Role.LEADER) as watcher:
        yield _InRoom(visit, watcher, redraw)
