import ifaddr
import pytest

from app.cli.hosting.network import lan_address


def adapter(name, address):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])


@pytest.mark.parametrize(
    ("bound_to", "adapters", "offered"),
    [
        ("0.0.0.0", {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7"}, "192.168.1.7"),
        ("0.0.0.0", {"virbr0": "192.168.122.1", "eth0": "10.0.0.5"}, "10.0.0.5"),
        ("0.0.0.0", {"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
        ("127.0.0.1", {"wlan0": "192.168.1.7"}, None),
        ("192.168.1.9", {"wlan0": "192.168.1.7"}, "192.168.1.9"),
    ],
)
def test_the_address_offered_is_one_that_a_phone_can_reach(monkeypatch, bound_to, adapters, offered):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters.items()])
    assert lan_address(bound_to) == offered
