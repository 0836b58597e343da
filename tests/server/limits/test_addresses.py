"""Which address and which origin a client is taken to have, and how its rate is counted."""

from ipaddress import ip_network

import pytest

from tablee.server.limits.addresses import client_address, is_allowed_origin
from tablee.server.limits.rates import Allowances, Rate

PROXIES = [ip_network("10.0.0.0/8")]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "198.51.100.7, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "10.0.0.9", "10.0.0.9"),
        ("2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::/64"),
    ],
)
def test_only_a_trusted_proxy_speaks_for_another_address(peer, forwarded_for, client):
    assert client_address(peer, forwarded_for, PROXIES) == client


@pytest.mark.parametrize(
    ("origin", "host", "allowed", "welcome"),
    [
        (None, "table.example", [], True),
        ("https://table.example", "table.example", [], True),
        ("https://table.example", "Table.example:443", [], True),
        ("http://[::1]:8080", "[::1]:8080", [], True),
        ("https://xn--table-esa.example", "node1:8080", ["https://tablée.example/jeu"], True),
        ("null", "table.example", ["*"], True),
        ("null", "", [""], False),
        ("https://table.example.evil.test", "table.example", [], False),
        ("http://table.example:81", "table.example", [], False),
        ("http://table.example", "node1", ["https://table.example"], False),
        ("http://[", "table.example", [], False),
    ],
)
def test_a_page_is_welcome_from_the_servers_own_origin_or_a_listed_one(
    origin, host, allowed, welcome
):
    assert is_allowed_origin(origin, host, allowed) == welcome


def test_an_allowance_gives_its_burst_then_its_rate_whatever_the_clock_does():
    now = 1000
    allowances = Allowances(Rate(3, 2), 1, lambda: now)
    assert [allowances.spend("a") for _ in range(5)] == [0, 0, 0, 0.5, 1]
    assert allowances.spend("b") == 0
    now = 0
    assert allowances.spend("a", 0) == 1
    now = 100
    assert [allowances.spend("a") for _ in range(4)] == [0, 0, 0, 0.5]


def test_addresses_that_came_once_are_forgotten():
    now = 0
    allowances = Allowances(Rate(3, 2), 1, lambda: now)
    for now in range(5000):
        allowances.spend(now)
    assert len(allowances) <= 1024
