"""The listening socket, and the address at which others can reach it."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr

from app.web.http.streams import SEND_SECONDS

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "hyper-v", "virtualbox", "vmware")
_OPEN_FILES = 65_536


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        sys.exit(f"watch-game: Cannot listen on {host} port {port}: {cause}.")
    if sys.platform == "linux":  # the kernel drops a peer that has stopped taking data, which a close would wait for
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SEND_SECONDS * 1000)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.set_inheritable(True)
    return listener


def allow_many_connections() -> None:
    """The usual limit of 1,024 open files would be met long before the limit on streams."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address(bound_to: str) -> str | None:
    """This machine's likeliest address on a home network, if the server listens there."""
    bound = ip_address(bound_to)
    if not bound.is_unspecified:
        return None if bound.is_loopback else bound_to
    candidates = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return min(candidates)[2] if candidates else None
