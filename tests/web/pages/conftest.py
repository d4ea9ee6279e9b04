import pytest

from app.rules import Phrase
from tests.support.site import another_browser, site


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, ready_engine):
    """The pages do not depend on the kind of database."""
    with site(f"sqlite:///{tmp_path_factory.mktemp('pages')}/watch.db", ready_engine, rate_limits=False) as client:
        yield client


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
