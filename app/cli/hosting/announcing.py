"""How a server greets whoever starts it: where to play, who can reach it, and where it keeps things."""

import io
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address

import segno

from app.cli.hosting.network import local_url
from app.core.db.database import Database
from app.core.settings import Settings

_WHITE_ON_BLACK, _USUAL_COLOURS = "\x1b[97;40m", "\x1b[0m"


def announcement(host: str, port: int, settings: Settings, database: Database) -> Iterator[str]:
    yield f"Watch is at {local_url(host, port)}"
    if settings.public_url:
        yield f"Its public address is {settings.public_url}"
    elif settings.lan_url:
        yield f"On the local network it is at {settings.lan_url}"
        yield terminal_qr_code(settings.lan_url)
    if settings.shared:
        yield "Anyone on the internet who has the tunnel's address can reach it."
    elif not ip_address(host).is_loopback:
        yield f"Anyone on a network that this machine is on can reach it, at port {port}."
    elif settings.public_url:
        yield "Anyone who can open that address can reach it, through a proxy on this machine."
    else:
        yield "Only this machine can reach it."
        yield "For the same Wi-Fi, add --lan (make run LAN=1). For a friend far away, add --share (make run SHARE=1)."
    if settings.passphrase:
        yield "The site is private: newcomers need the passphrase, an invite or a group's code."
    elif settings.shared:
        yield "The site is private: except on this machine, newcomers need an invite or a group's code."
    else:
        yield "The site is open: whoever reaches it can play. WATCH_PASSPHRASE limits who gets in."
    yield f"Matches are kept in {database.name}"
    if settings.backup_hours:
        yield f"Backups go to {settings.backup_folder or database.home}"
    else:
        yield "Scheduled backups are off."


def say(*lines: str) -> None:
    with suppress(OSError):  # the terminal has gone, which is no reason to give up the tunnel
        print("\n".join(lines), flush=True)


def terminal_qr_code(url: str) -> str:
    """In half blocks where the output has them, and otherwise in coloured spaces."""
    drawing, encoding = io.StringIO(), sys.stdout.encoding or "utf-8"
    segno.make(url, micro=False).terminal(drawing, border=2, compact=encoding.lower().startswith("utf"))
    rows = drawing.getvalue().splitlines()
    return "\n".join(f"{_WHITE_ON_BLACK}{row}{_USUAL_COLOURS}" if sys.stdout.isatty() else row for row in rows)


def open_browser(url: str) -> None:
    """Only for someone at a terminal on this machine's own desktop. The page waits until the server answers."""
    desktop = sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if desktop and sys.stdout.isatty() and not os.environ.get("SSH_CONNECTION"):
        threading.Thread(target=webbrowser.open, args=[url], name="watch-browser", daemon=True).start()
