"""Restoring a backup without what has been erased since it was made."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy.exc import SQLAlchemyError

from app.settings import Settings
from app.storage.backup import comparing, erasures, snapshots
from app.storage.backup.erasures import Erased, Kind
from app.storage.database import Database
from app.storage.errors import DatabaseProblem
from app.storage.migrate import migrate
from app.storage.opening import open_backup
from app.storage.problems import explained
from app.storage.sqlite import files as sqlite_files


class Restored(NamedTuple):
    kept: Path | None
    """The copy of what was there."""
    left_out: set[Erased]


def restore(database: Database, file: Path, overwrite: bool, settings: Settings, *lists: Path) -> Restored:
    """The erasing is done in a copy, so the database never holds them again. `lists` are more lists of erasures."""
    snapshots.require_whole(file)
    own = erasures.list_of(database)
    with explained(f"Cannot tell what was erased since {file}"):
        beside = erasures.lists_in(file.resolve().parent)
        erased = erasures.read(own, erasures.list_of(database, settings.backup_folder), *beside, *lists)
        erased |= _forgotten_in(database, file)
        with sqlite_files.untouched(file) as backup:
            left_out = comparing.held(backup, erased)
    if left_out:
        with upgraded(file) as copy:
            asyncio.run(_erase(copy, left_out, settings))
            kept = snapshots.restore(database, copy, overwrite, settings.backup_folder)
    else:
        kept = snapshots.restore(database, file, overwrite, settings.backup_folder)
    with explained(f"{database.name} is restored, but {own} cannot be written"):
        erasures.add(own, erased - erasures.read(own))
    return Restored(kept, left_out)


@contextmanager
def upgraded(file: Path) -> Iterator[Path]:
    """A private copy of a backup, with this release's schema."""
    with TemporaryDirectory(prefix="watch-backup-") as folder:
        copy = Path(folder) / "backup"
        with explained(f"Cannot read the backup {file}"), sqlite_files.untouched(file) as backup:
            backup.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        with closing(open_backup(copy)) as database:
            migrate(database)
        yield copy


def _forgotten_in(database: Database, file: Path) -> set[Erased]:
    """Nobody, if it is missing or too damaged to say. The lists still know."""
    with suppress(DatabaseProblem, SQLAlchemyError, OSError, UnicodeError):
        if database.revision():
            with database.looking() as live, sqlite_files.untouched(file) as backup:
                return comparing.forgotten_since(backup, live)
    return set()


async def _erase(file: Path, erased: Collection[Erased], settings: Settings) -> None:
    from app.engine import Engine  # these are slow to import
    from app.players.player import Player
    from app.running import running

    engine = Engine()
    engine.stop()  # whatever needs the solver is left to the servers
    ids = {kind: sorted(each.id for each in erased if each.kind is kind) for kind in Kind}
    async with running(open_backup(file), engine, settings, serving=False) as uses:
        await uses.moderation.remove_matches(ids[Kind.MATCH])
        for group_id in ids[Kind.GROUP]:
            await uses.moderation.remove_group(group_id)
        for player_id in ids[Kind.PLAYER]:
            await uses.forgetting.remove(Player(player_id))
