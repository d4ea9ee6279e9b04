"""The whole application inside the test's own process."""

import warnings
from contextlib import contextmanager

from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from app.core.settings import Settings
from app.main import Application, running

with warnings.catch_warnings(action="ignore"):  # Starlette prefers httpx2; this project uses httpx
    from starlette.testclient import TestClient


def migrated(database_url):
    database = open_database(database_url)
    migrate(database)
    database.close()
    return database_url


@contextmanager
def site(database_url, engine, **settings):
    application = Application(Settings(database_url=migrated(database_url), access_log=False, **settings), engine)
    with TestClient(application) as client:
        yield client


def use_cases(database_url, engine):
    """The application without its web layer, for `async with`."""
    return running(open_database(migrated(database_url)), engine, Settings(database_url=database_url))


def another_browser(client, **options):
    """A client with cookies of its own, on the same running application."""
    other = TestClient(client.app, **options)
    other.portal = client.portal
    return other
