"""What a server says as it starts: where it is, who can reach it, who gets in, and where it keeps things."""

from collections.abc import Iterator
from ipaddress import ip_address

from app.cli.hosting.network import local_url
from app.settings import Settings
from app.storage.database import Database


def announcement(host: str, port: int, settings: Settings, database: Database) -> Iterator[str]:
    yield f"Watch is at {local_url(host, port)}"
    if settings.public_url:
        yield f"Its public address is {settings.public_url}"
    elif settings.lan_url:
        yield f"On the local network it is at {settings.lan_url}"
    if not ip_address(host).is_loopback:
        yield f"Anyone on a network that this machine is on can reach it, at port {port}."
    elif settings.public_url:
        yield "Anyone who can open that address can reach it, through a proxy on this machine."
    else:
        yield "Only this machine can reach it. For phones on the same network, add --lan (make run LAN=1)."
    if settings.passphrase:
        yield "The site is private: newcomers need the passphrase, an invite or a group's code."
    else:
        yield "The site is open: whoever reaches it can play. WATCH_PASSPHRASE limits who gets in."
    yield f"Matches are kept in {database.name}"
    if settings.backup_hours:
        yield f"Backups go to {settings.backup_folder or database.home}"
    else:
        yield "Scheduled backups are off."
