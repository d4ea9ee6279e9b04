"""The listening socket, and the address at which others can reach it."""

import errno
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any

import ifaddr

from app.web.streams import SEND_SECONDS

_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]|br-|bridge\d|veth|virbr|vbox|vmnet|vmenet|vnic|u?tun|tap|wg|zt|ppp|ipsec|p2p|awdl|llw|ap\d)"
    r"|virtual|vmware|hyper-v|wi-?fi direct|tailscale|zerotier|wireguard|wintun|hamachi|vpn|tunnel|bluetooth|loopback",
    re.IGNORECASE,
)
"""Linux and macOS name an adapter, and Windows describes it."""
_PHYSICAL = re.compile(r"^(en|eth|wl)|wi-?fi|wireless|wlan|ethernet|802\.11|gbe", re.IGNORECASE)
_OVERLAY = ip_network("100.64.0.0/10")  # Tailscale's, whatever its adapter is called
_WINDOWS_SOCKETS = 512  # the most that Python's `select` takes there
_OPEN_FILES = 65_536


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        free = _next_free_port(address, family) if getattr(error, "errno", None) == errno.EADDRINUSE else None
        advice = f" Port {free} is free: add --port {free} (make run PORT={free})." if free else ""
        sys.exit(f"watch-game: Cannot listen on {host} port {port}: {cause}.{advice}")
    if sys.platform == "linux":  # the kernel drops a peer that has stopped taking data, which a close would wait for
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SEND_SECONDS * 1000)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.set_inheritable(True)
    return listener


def _next_free_port(address: tuple[Any, ...], family: socket.AddressFamily) -> int | None:
    for port in range(address[1] + 1, 65536):
        with suppress(OSError), socket.create_server((address[0], port, *address[2:]), family=family):
            return port
    return None


def event_loop() -> str:
    """Windows' usual loop closes the listener when one client hangs up before it is accepted."""
    return "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


def allow_many_connections() -> None:
    """The usual limit of 1,024 open files would be met long before the limit on streams."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (_OPEN_FILES, 10_240):  # macOS may refuse more than the second
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


def most_open_files() -> int:
    if sys.platform == "win32":
        return _WINDOWS_SOCKETS
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _OPEN_FILES if soft == resource.RLIM_INFINITY else soft


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_url(bound_to: str, port: int) -> str:
    """Where this machine finds it. A socket serves one family of addresses, even when bound to `::`."""
    return url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound_to, bound_to), port)


def lan_address(bound_to: str) -> str | None:
    """This machine's likeliest address on a home network, if the server listens there."""
    bound = ip_address(bound_to)
    if not bound.is_unspecified:
        return None if bound.is_loopback else bound_to
    candidates = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            if address.version == bound.version and not (address.is_loopback or address.is_link_local):
                virtual = bool(_VIRTUAL.search(adapter.nice_name)) or address in _OVERLAY
                physical, text = bool(_PHYSICAL.search(adapter.nice_name)), str(address)
                candidates.append(
                    (virtual, not physical, not text.startswith("192.168."), not address.is_private, text)
                )
    return min(candidates)[-1] if candidates else None
