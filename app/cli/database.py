"""The operator's commands: `backup`, `restore`, `check` and `copy`."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from app.cli.restoring import Restored
    from app.core.db.database import Database

Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]


def backup(file: Annotated[Path, typer.Argument(help="The file to write.")], force: Force = False) -> None:
    """Save the whole database in one file. Servers may keep running."""
    from app.core.db.backup import snapshots

    with opened() as database:
        snapshots.back_up(database, file, force)
    print(f"{database.name} is backed up in {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, of either kind of database.", readable=False)],
    force: Force = False,
) -> None:
    """Make the database what a backup holds, less what has been erased since. Stop every server first."""
    from app.cli import restoring
    from app.cli.environment import read_settings

    with opened() as database:
        restored = restoring.restore(database, file, force, read_settings())
    _done(f"{database.name} is restored from {file}", restored)


def copy(
    url: Annotated[str, typer.Argument(help="The database to fill, such as postgresql://watch@localhost/watch.")],
    force: Force = False,
) -> None:
    """Copy the database into another, such as from SQLite to PostgreSQL. Stop every server first."""
    from app.cli import restoring
    from app.cli.environment import read_settings
    from app.core.db.backup import erasures, snapshots

    with opened() as source, opened(url) as target, snapshots.to_copy(source) as snapshot:
        restored = restoring.restore(target, snapshot, force, read_settings(), erasures.list_of(source))
    _done(f"{source.name} is copied to {target.name}. Set WATCH_DATABASE_URL to use the copy.", restored)


def check(
    file: Annotated[
        Path | None, typer.Argument(help="A backup to check, in place of the database.", readable=False)
    ] = None,
) -> None:
    """Replay every match, and recompute scores, summaries, statistics and ratings. Servers may keep running."""
    import app.main  # noqa: F401  # fills the features' hooks
    from app.admin import audit
    from app.admin.stored_totals import wrong_totals
    from app.core.db.errors import explained
    from app.groups.ratings.audit import group_faults

    matches = faults = 0
    source = _backup(file) if file else opened()
    with source as database, explained(f"Cannot read {database.name}"):
        audit.require_current(database)
        for damage in audit.damage(database):
            faults += 1
            print(f"The file is damaged: {damage}")
        for match in audit.every_match(database):
            matches += 1
            for fault in audit.faults_of(match):
                faults += 1
                print(f"Match {match.stored.row.id}: {fault}")
        for player_id, other_id in audit.wrong_scores(database):
            faults += 1
            print(f"Player {player_id}: the stored score against {other_id} does not follow from their matches")
        for player_id in wrong_totals(database):
            faults += 1
            print(f"Player {player_id}: the stored statistics do not follow from their matches")
        for fault in group_faults(database):
            faults += 1
            print(fault)
    verdict = f"Matches replayed: {matches}. Faults found: {faults}."
    if faults:
        sys.exit(f"watch-game: {verdict}")
    print(verdict)


def opened(url: str | None = None) -> "closing[Database]":
    from app.cli.environment import read_settings
    from app.core.db.opening import open_database

    return closing(open_database(read_settings().database_url if url is None else url))


@contextmanager
def _backup(file: Path) -> "Iterator[Database]":
    """An older release's is checked as it would be once upgraded."""
    from app.cli.restoring import upgraded
    from app.core.db import schema
    from app.core.db.backup import snapshots
    from app.core.db.opening import open_backup

    if not file.exists():
        sys.exit(f"watch-game: There is no file {file}.")
    with closing(open_backup(file)) as database:
        if snapshots.require_data(database) == schema.revisions()[0]:
            yield database
            return
    snapshots.require_whole(file)
    with upgraded(file) as copy, closing(open_backup(copy)) as database:
        yield database


def _done(message: str, restored: "Restored") -> None:
    from app.core.db.backup.copies import KEPT_DAYS

    print(message)
    for kind, count in sorted(Counter(each.kind for each in restored.left_out).items()):
        print(f"Left out, as erased since then: {count} {kind}{'' if count == 1 else 'es' if kind == 'match' else 's'}")
    if restored.kept:
        print(f"What was there is kept for {KEPT_DAYS} days, and is now {restored.kept}")
