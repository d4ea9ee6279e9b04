import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, Person, launch
from tests.support.players import CAPTURE, pair, play_round
from tests.support.relay import Relay
from tests.support.server import Server


@pytest.fixture(scope="module")
def playwright():
    """Not kept for the whole session: it holds an event loop, which `asyncio.run` in other tests would trip on."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    browser = launch(playwright)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    with Server(f"sqlite:///{folder}/watch.db", folder, rate_limits="off") as server:
        server.client().get("/puzzles", timeout=120).raise_for_status()  # answers once the solver has loaded
        yield server


@pytest.fixture
def api(server):
    with server.client() as client:
        yield client


@pytest.fixture
def person(chromium, server, request):
    """Makes a new browser. A script error, a CSP violation or a request to another host fails the test."""
    people = []
    usual = DESKTOP | ({"reduced_motion": "reduce"} if request.node.get_closest_marker("still") else {})
    usual |= {"service_workers": "block"}  # each costs a thread, and hides requests from Playwright's routes

    def person(url=server.url, browser=chromium, **options):
        people.append(Person(browser, url, **(usual | options)))
        return people[-1]

    yield person
    for each in people:
        each.context.close()
    assert [problem for each in people for problem in each.problems] == []


@pytest.fixture
def slow(server):
    """The server's address over a link with a round trip of 400 ms."""
    with Relay(server.port, round_trip_ms=400) as relay:
        yield relay.url


@pytest.fixture
def seats(api):
    """Ben is on a1 and is to move."""
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:2])
    return ana, ben
