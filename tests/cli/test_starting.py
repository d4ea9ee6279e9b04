"""What `serve` does for whoever starts it."""

import re
import socket
import sys
from queue import SimpleQueue

import pytest

from app.cli.hosting import announcing, process
from app.cli.hosting.network import listen
from app.core.db.opening import open_database
from app.core.settings import Settings
from tests.support.commands import succeeds


def test_a_port_in_use_names_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as stopped:
        listen("127.0.0.1", port := taken.getsockname()[1])
    free = int(re.search(r"add --port (\d+)", str(stopped.value))[1])
    assert free > port
    listen("127.0.0.1", free).close()


@pytest.mark.parametrize(("system", "words"), [("linux", "package"), ("darwin", "brew"), ("win32", "winget")])
def test_one_line_says_how_to_install_cloudflared(monkeypatch, system, words):
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(SystemExit, match=rf"^[^\n]*needs the program cloudflared[^\n]*{words}[^\n]*$"):
        process.find_cloudflared()


def test_share_is_refused_beside_a_public_address(monkeypatch):
    monkeypatch.setenv("WATCH_PUBLIC_URL", "https://example.org")
    monkeypatch.setattr("shutil.which", lambda _: None)
    with pytest.raises(SystemExit, match="Unset WATCH_PUBLIC_URL"):
        process.run("127.0.0.1", 0, 1, lan=False, share=True, browser=False)


def test_the_local_networks_address_has_a_qr_code(sqlite_url):
    url = "http://192.168.1.9:8000"
    said = list(announcing.announcement("0.0.0.0", 8000, Settings(lan_url=url), open_database(sqlite_url)))
    assert announcing.terminal_qr_code(url) in said


@pytest.mark.parametrize(
    ("terminal", "variables", "opens"),
    [
        (True, ["DISPLAY"], True),
        (False, ["DISPLAY"], False),
        (True, [], False),
        (True, ["DISPLAY", "SSH_CONNECTION"], False),
    ],
)
def test_the_browser_opens_only_in_a_terminal_on_a_desktop(monkeypatch, terminal, variables, opens):
    opened = SimpleQueue()
    monkeypatch.setattr("os.environ", dict.fromkeys(variables, "set"))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setattr("webbrowser.open", opened.put)
    announcing.open_browser("http://127.0.0.1:8000")
    assert opened.get(timeout=20) == "http://127.0.0.1:8000" if opens else opened.empty()


@pytest.mark.parametrize(("arguments", "times"), [([], 1), (["--no-browser"], 0)])
def test_no_browser_stops_that(sqlite_url, monkeypatch, arguments, times):
    opened = []
    monkeypatch.setattr(process, "open_browser", opened.append)
    for name in ("_serve", "_stop_cleanly_on_signals"):
        monkeypatch.setattr(process, name, lambda *_: None)
    succeeds(sqlite_url, "serve", "--port", "0", *arguments)
    assert len(opened) == times
