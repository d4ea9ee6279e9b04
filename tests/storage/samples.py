"""A database with something in every table."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from app.storage.backup.snapshots import restore
from app.storage.migrate import migrate
from app.storage.opening import open_database
from tests.support.databases import copied_or_built

SAMPLE = Path(__file__).parent / "releases" / "1.0.0.sqlite3"


def _fill(database_url):
    with closing(open_database(database_url)) as database, TemporaryDirectory() as backups:
        restore(database, SAMPLE, overwrite=True)
        migrate(database, Path(backups))


def filled(database_url):
    return copied_or_built(database_url, _fill)


def copy_of_sample(file):
    return Path(shutil.copyfile(SAMPLE, file))
