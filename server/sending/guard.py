"""Which addresses the server may call. Users type them, so they must not reach its own network."""

import re
import socket
from collections.abc import Awaitable, Callable, Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import quote, urlsplit

from attrs import field, frozen
from twisted.internet.threads import deferToThreadPool

from tablee.games import Refusal

Resolver = Callable[[str], Awaitable[list[str]]]
"""Gives the IP addresses of a name, or raises `OSError`."""

_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.:-]+")
_KEPT_IN_A_PATH = "%/?=&:@!$'()*+,;"
_GLOBAL_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Python calls these global, in some of its versions.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")))


@frozen
class Url:
    scheme: str
    host: str
    port: int
    path: str = field(repr=False)
    """With its query. It often holds a secret."""

    @classmethod
    def of(cls, text: str) -> "Url":
        try:
            parts = urlsplit(text)
            host = (parts.hostname or "").encode("idna").decode()
            port = _PORTS[parts.scheme] if parts.port is None else parts.port
            if ":" in host:
                IPv6Address(host)
        except (ValueError, KeyError):
            raise Refusal("bad_address") from None
        if parts.scheme not in _PORTS or not (port and _HOST.fullmatch(host)) or " " in text:
            raise Refusal("bad_address")
        if "@" in parts.netloc:
            raise Refusal("address_with_password")
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        return cls(parts.scheme, host, port, quote(path, _KEPT_IN_A_PATH))

    @property
    def origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}" + f":{self.port}" * (self.port != _PORTS[self.scheme])

    @property
    def whole(self) -> str:
        return self.origin + self.path


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    is_special = address.is_multicast or any(address in each for each in _SPECIAL)
    return address.is_global and not is_special


def system_resolver(reactor: Any) -> Resolver:
    def addresses(host: str) -> list[str]:
        return [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]

    return lambda host: deferToThreadPool(reactor, reactor.getThreadPool(), addresses, host)


@frozen
class Guard:
    resolve: Resolver
    allowed: Collection[str]
    """The names, each perhaps with a port, that the host lets be private and use plain HTTP."""

    def is_allowed(self, url: Url) -> bool:
        return url.host in self.allowed or f"{url.host}:{url.port}" in self.allowed

    async def addresses_of(self, url: Url) -> list[str]:
        """The only addresses to connect to: the name may resolve to others a moment later."""
        if self.is_allowed(url):
            return await self.resolve(url.host)
        if url.scheme != "https":
            raise Refusal("address_not_https")
        addresses = await self.resolve(url.host)
        if not all(is_public(ip_address(each)) for each in addresses):
            raise Refusal("address_not_public")
        return addresses
