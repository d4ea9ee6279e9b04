"""Restoring a backup without what has been erased since it was made."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy.exc import SQLAlchemyError

from app.core.db.backup import comparing, erasures, snapshots
from app.core.db.backup.erasures import Erased, ErasedKind
from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem, explained
from app.core.db.migrate import migrate
from app.core.db.opening import open_backup
from app.core.db.sqlite import files
from app.core.settings import Settings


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
        with files.untouched(file) as backup:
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
        with explained(f"Cannot read the backup {file}"), files.untouched(file) as backup:
            backup.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        with closing(open_backup(copy)) as database:
            migrate(database)
        yield copy


def _forgotten_in(database: Database, file: Path) -> set[Erased]:
    """Nobody, if it is missing or too damaged to say. The lists still know."""
    with suppress(DatabaseProblem, SQLAlchemyError, OSError, UnicodeError):
        if database.revision():
            with database.looking() as live, files.untouched(file) as backup:
                return comparing.forgotten_since(backup, live)
    return set()


async def _erase(file: Path, erased: Collection[Erased], settings: Settings) -> None:
    from app.admin.forgetting import Forgetting  # these are slow to import
    from app.admin.moderation import Moderation
    from app.engine import Engine
    from app.main import running
    from app.players.player import Player

    engine = Engine()
    engine.stop()  # whatever needs the solver is left to the servers
    ids = {kind: sorted(each.id for each in erased if each.kind is kind) for kind in ErasedKind}
    async with running(open_backup(file), engine, settings, serving=False) as services:
        await services[Moderation].remove_matches(ids[ErasedKind.MATCH])
        for group_id in ids[ErasedKind.GROUP]:
            await services[Moderation].remove_group(group_id)
        for player_id in ids[ErasedKind.PLAYER]:
            await services[Forgetting].remove(Player(player_id))
