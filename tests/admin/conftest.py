from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from app.cli import cli
from tests.support.site import site


@pytest.fixture(scope="module")
def served(new_database, ready_engine):
    url = new_database()
    with site(url, ready_engine, rate_limits=False, contact="Miss Li, room 4") as client:
        yield SimpleNamespace(url=url, client=client)


@pytest.fixture
def client(served):
    served.client.cookies.clear()
    return served.client


@pytest.fixture
def command(served):
    """Runs `watch-game` beside the running site, with a connection and a line for notices of its own."""

    def command(*arguments, answer="y", fails=False, url=served.url):
        result = CliRunner().invoke(cli, arguments, input=f"{answer}\n", env={"WATCH_DATABASE_URL": url})
        assert bool(result.exit_code) == fails, (result.output, result.exception)
        return result.output + (str(result.exception) if fails else "")

    return command
