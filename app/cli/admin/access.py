"""How a command reads the database, and how it changes it so that running servers hear."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlmodel import Session

from app.admin import audit
from app.admin.lookup import Thing, identified
from app.cli.admin.descriptions import kind_of
from app.cli.database import opened
from app.cli.environment import read_settings
from app.cli.terminal import fail, quoted
from app.core.db.errors import explained
from app.core.db.opening import open_database
from app.core.refusals import NotFound, Unidentified
from app.core.services import Services
from app.engine import Engine
from app.groups.tables import GroupRow
from app.main import running
from app.players.tables import PlayerRow

T = TypeVar("T")
_NOTICES_LEAVE_SECONDS = 0.1
"""Time for the notices to running servers to be sent, before the command ends."""


@contextmanager
def reading() -> Iterator[Session]:
    """Leave it before asking anything: it holds a snapshot."""
    with opened() as database, explained(f"Cannot read {database.name}"):
        audit.require_current(database)
        with Session(database.reader) as session:
            yield session


def required(session: Session, typed: str) -> Thing:
    return identified(session, typed) or fail(
        f"No player, match, group or tournament has the id {quoted(typed)}. `watch-game find` looks one up by name."
    )


def required_player(session: Session, typed: str) -> PlayerRow:
    thing = required(session, typed)
    if not isinstance(thing, PlayerRow):
        fail(f"That is a {kind_of(thing)}, and this is for a player. `watch-game find {thing.id}` lists its players.")
    return thing


def required_group(session: Session, typed: str) -> GroupRow:
    thing = identified(session, typed)
    return thing if isinstance(thing, GroupRow) else fail(f"There is no group with the id {quoted(typed)}.")


def change(work: Callable[[Services], Awaitable[T]]) -> T:
    async def run() -> T:
        settings, engine = read_settings(), Engine()
        engine.stop()  # whatever needs the solver is left to the servers
        database = open_database(settings.database_url)
        async with running(database, engine, settings, serving=False) as services:
            result = await work(services)
            await asyncio.sleep(_NOTICES_LEAVE_SECONDS)
        database.scrub(at_rest=not database.in_use())
        return result

    try:
        return asyncio.run(run())
    except (NotFound, Unidentified):
        fail("It has been removed in the meantime.")
