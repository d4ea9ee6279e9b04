"""Addresses: those within the site, and links that must work on someone else's device."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import segno
from markupsafe import Markup

from app.web.client import Client

_OWN_PATH = re.compile(r"/(?![/\\])[!-\[\]-~]*")


def own_path(path: str, otherwise: str = "/") -> str:
    """A path that a form asks to return to, if it is within this site."""
    return next((each for each in (path, otherwise) if _OWN_PATH.fullmatch(each)), "/")


def with_query(address: str, **fields: str) -> str:
    """The address with these fields in place of any that it had. An empty one is left out."""
    path, _, query = address.partition("#")[0].partition("?")
    merged = {name: value for name, value in (dict(parse_qsl(query)) | fields).items() if value}
    return f"{path}?{urlencode(merged, safe='/,')}" if merged else path


class Invite(NamedTuple):
    url: str
    on_localhost: bool
    """Whether the host is browsing an address that means nothing to another device."""
    reachable: bool
    tunnelled: bool = False
    """Whether it leads through a shared server's tunnel, and so may change while a page is open."""
    awaited: bool = False
    """Whether a shared server is waiting for its tunnel, and so has no link to give."""


def invite_for(client: Client, match_id: str) -> Invite:
    return link_to(client, f"/m/{match_id}")


def link_to(client: Client, path: str) -> Invite:
    """From `localhost`, the link uses the address on the local network, if the server listens there."""
    if shared_url := client.shared_url:
        return Invite(shared_url + path, on_localhost=False, reachable=True, tunnelled=True)
    if client.site.settings.shared:
        return Invite(client.base_url + path, on_localhost=True, reachable=False, awaited=True)
    local, lan_url = is_local(urlsplit(client.base_url).hostname or ""), client.site.settings.lan_url
    return Invite((lan_url if local and lan_url else client.base_url) + path, local, not local or lan_url is not None)


def is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def qr_code(url: str) -> Markup:
    """An SVG element that is also a whole SVG file."""
    svg = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Markup(svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1))
