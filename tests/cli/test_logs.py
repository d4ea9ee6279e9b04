"""What a server says at its start, and what it leaves out of its log."""

import logging

import pytest

from app.cli.hosting import process
from app.cli.hosting.announcing import announcement
from app.cli.hosting.logs import Discreet
from app.core.db.opening import open_database
from app.core.settings import Settings
from tests.support.commands import succeeds

SECRET = "k3vq8m2xw7hd5pna"


def logged(name, message, error=None):
    raised = error and (type(error), error, error.__traceback__)
    return Discreet().format(logging.LogRecord(name, logging.ERROR, "", 0, message, (), raised))


def test_an_error_is_logged_with_its_place_and_kind_and_no_value():
    with pytest.raises(ExceptionGroup) as raised:
        try:
            {}[SECRET]
        except KeyError as error:
            raise ExceptionGroup(SECRET, [ValueError(SECRET), OSError(28, "No space left", SECRET)]) from error
    text = logged("watch", "Background work failed", raised.value)
    assert SECRET not in text
    for words in ("ERROR Background work failed", "KeyError", "ValueError", "No space left", "{}[SECRET]"):
        assert words in text


@pytest.mark.parametrize("rest", [f"\nfuture: <Task exception=KeyError('{SECRET}')>", f" tell('{SECRET}')"])
def test_what_the_event_loop_quotes_is_left_out(rest):
    text = logged("asyncio", f"Exception in callback{rest}")
    assert "Exception in callback" in text
    assert SECRET not in text


@pytest.mark.parametrize(
    ("host", "settings", "reach", "kind"),
    [
        ("127.0.0.1", {}, "Only this machine", "open"),
        ("::1", {"passphrase": "purple tiles"}, "Only this machine", "private"),
        ("127.0.0.1", {"public_url": "https://example.org"}, "Anyone who can open that address", "open"),
        ("0.0.0.0", {"passphrase": "purple tiles"}, "Anyone on a network", "private"),
        ("192.168.1.9", {}, "Anyone on a network", "open"),
    ],
)
def test_the_start_says_who_can_reach_the_site_and_who_gets_in(sqlite_url, host, settings, reach, kind):
    said = "\n".join(announcement(host, 8000, Settings(**settings), open_database(sqlite_url)))
    assert reach in said
    assert f"The site is {kind}" in said
    assert "purple" not in said


@pytest.mark.parametrize(("arguments", "offered"), [(["--host", "0.0.0.0"], None), (["--lan"], "http://172.17.0.2:81")])
def test_only_lan_puts_the_machines_own_address_in_invites(sqlite_url, monkeypatch, arguments, offered):
    """The container is started with `--host`, and its own address is of no use outside."""

    class Listener:
        def getsockname(self):
            return "0.0.0.0", 81

        def close(self):
            pass

    served = []
    monkeypatch.setattr(process, "listen", lambda *_: Listener())
    monkeypatch.setattr(process, "lan_address", lambda _: "172.17.0.2")
    monkeypatch.setattr(process.uvicorn.Server, "run", lambda *_: served.append(Settings().lan_url))
    monkeypatch.setattr(process, "_stop_cleanly_on_signals", lambda: None)
    assert ("172.17" in succeeds(sqlite_url, "serve", *arguments)) == bool(offered)
    assert served == [offered]
