import asyncio
import sys

import ifaddr
import pytest
import uvicorn

from app.cli.hosting.network import allow_many_connections, event_loop, lan_address, local_url, most_open_files


def adapter(name, address):
    return ifaddr.Adapter(name, name, [ifaddr.IP((address, 0, 0) if ":" in address else address, 24, name)])


@pytest.mark.parametrize(
    ("bound_to", "adapters", "offered"),
    [
        ("0.0.0.0", {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7"}, "192.168.1.7"),
        ("0.0.0.0", {"virbr0": "192.168.122.1", "eth0": "10.0.0.5"}, "10.0.0.5"),
        ("0.0.0.0", {"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
        ("0.0.0.0", {"bridge100": "192.168.64.1", "en0": "10.0.0.5"}, "10.0.0.5"),
        ("0.0.0.0", {"tailscale0": "100.101.2.3", "wlp3s0": "172.20.1.4"}, "172.20.1.4"),
        ("0.0.0.0", {"Ethernet 2": "100.101.2.3", "br0": "172.20.1.4"}, "172.20.1.4"),
        (
            "0.0.0.0",
            {"Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1", "Intel(R) Wi-Fi 6": "10.0.0.5"},
            "10.0.0.5",
        ),
        ("0.0.0.0", {"unheard-of0": "192.168.5.1", "wlan0": "10.0.0.5"}, "10.0.0.5"),
        ("0.0.0.0", {"eth0": "fd00::7"}, None),
        ("::", {"lo": "::1", "wlan0": "192.168.1.7", "wlan1": "fe80::1"}, None),
        ("::", {"wlan0": "192.168.1.7", "eth0": "fd00::7"}, "fd00::7"),
        ("127.0.0.1", {"wlan0": "192.168.1.7"}, None),
        ("192.168.1.9", {"wlan0": "192.168.1.7"}, "192.168.1.9"),
    ],
)
def test_the_address_offered_is_one_that_a_phone_can_reach(monkeypatch, bound_to, adapters, offered):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters.items()])
    assert lan_address(bound_to) == offered


def test_the_address_printed_is_of_the_family_that_is_served():
    assert local_url("::", 80) == "http://[::1]:80"
    assert local_url("0.0.0.0", 80) == "http://127.0.0.1:80"


def test_windows_gets_the_selector_loop_and_no_more_sockets_than_it_takes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        allow_many_connections()
        loop, files = event_loop(), most_open_files()
    assert uvicorn.Config("", loop=loop, log_config=None).get_loop_factory() is asyncio.SelectorEventLoop
    assert files == 512
