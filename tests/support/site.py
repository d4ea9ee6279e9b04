"""The whole application inside the test's own process."""

import warnings
from contextlib import contextmanager

with warnings.catch_warnings(action="ignore"):  # Starlette prefers httpx2; this project uses httpx
    from starlette.testclient import TestClient

from app.running import running
from app.settings import Settings
from app.storage.opening import open_database
from app.web.application import Application
from tests.support.databases import migrated


@contextmanager
def site(database_url, engine, **settings):
    settings = {"access_log": False, "backup_hours": 0} | settings
    application = Application(Settings(database_url=migrated(database_url), **settings), engine)
    with TestClient(application) as client:
        yield client


def use_cases(database_url, engine):
    """The application without its web layer, for `async with`."""
    return running(open_database(migrated(database_url)), engine, Settings(database_url=database_url, backup_hours=0))


def another_browser(client, **options):
    """A client with cookies of its own, on the same running application."""
    other = TestClient(client.app, **options)
    other.portal = client.portal
    return other
