"""A database with something in every table."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from app.core.db.backup.snapshots import restore
from app.core.db.migrate import migrate
from app.core.db.opening import open_database

SAMPLE = Path(__file__).parent / "releases" / "1.0.0.sqlite3"


def filled(database_url):
    with closing(open_database(database_url)) as database, TemporaryDirectory() as backups:
        restore(database, SAMPLE, overwrite=True)
        migrate(database, Path(backups))
    return database_url


def copy_of_sample(file):
    return Path(shutil.copyfile(SAMPLE, file))
