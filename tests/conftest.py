import gc
import os
from tempfile import TemporaryDirectory

import pytest

from app.engine import Engine
from app.rules import Phrase
from tests.support import routes, statements, templates
from tests.support.postgres import Postgres
from tests.support.server import until
from tests.support.site import another_browser, site

_DATA_HOME = TemporaryDirectory()


def pytest_configure():
    os.environ["XDG_DATA_HOME"] = _DATA_HOME.name  # so that no test writes to the real data folder
    routes.share_routes()
    statements.share_compiled_statements()
    templates.share_compiled_templates(templates.folder())


def pytest_collection_modifyitems(items):
    def repeats_another(item):
        return item.get_closest_marker("sqlite_only") and item.callspec.params["new_database"] == "postgresql"

    items[:] = [item for item in items if not repeats_another(item)]


def pytest_collection_finish():
    """As a server does, or the collector would walk all that has been imported, over and over."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def ready_engine():
    engine = Engine()
    engine.start()
    until(lambda: engine.ready, 120)
    yield engine
    engine.stop()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes the URL of an empty database. Whatever uses this runs on both kinds, unless it is marked `sqlite_only`."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/watch.db"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/watch.db"


@pytest.fixture(scope="module")
def running_site(new_database, ready_engine):
    with site(new_database(), ready_engine, rate_limits=False) as client:
        yield client


@pytest.fixture
def client(running_site):
    """The tests of one module share a site, and each begins with no cookies."""
    running_site.cookies.clear()
    return running_site


@pytest.fixture
def browser(client):
    """Makes a visitor with cookies of their own: a stranger, or a player whom the API seated."""

    def browser(seated=None, **options):
        other = another_browser(client, **options)
        if seated:
            other.cookies.set("watch_player", seated.token, domain="testserver.local")
        return other

    return browser


@pytest.fixture(autouse=True)
def phrases_are_always_translated(monkeypatch):
    """A template that prints a phrase without `|say` would show English to everyone."""
    monkeypatch.setattr(Phrase, "__html__", lambda phrase: pytest.fail(f"untranslated: {phrase}"), raising=False)
