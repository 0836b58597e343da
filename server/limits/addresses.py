"""Finding a client's address behind a proxy, and checking the origin of its page."""

from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

Proxies = Sequence[IPv4Network | IPv6Network]

_USUAL_PORTS = {"http": 80, "https": 443}


def is_proxy(peer: str, proxies: Proxies) -> bool:
    address = _parsed(peer) if proxies else None
    return address is not None and any(address in network for network in proxies)


def client_address(peer: str, forwarded_for: str, proxies: Proxies) -> str:
    """The last hop that is not a trusted proxy. A client can fake any that come before it."""
    hops = forwarded_for.split(",")
    while is_proxy(peer, proxies) and hops and _parsed(hops[-1].strip()):
        peer = hops.pop().strip()
    return _counted_as(peer)


@lru_cache(256)
def _counted_as(peer: str) -> str:
    address = _parsed(peer)
    # An IPv6 client is counted by its /64, since a household can use any address in it.
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or peer)


def origin_of(url: str) -> str | None:
    """A URL's origin as browsers spell it, or None if it has none."""
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    if not name or parts.scheme not in _USUAL_PORTS:
        return None
    origin = f"{parts.scheme}://{f'[{name}]' if ':' in name else name}"
    return origin if port in (None, _USUAL_PORTS[parts.scheme]) else f"{origin}:{port}"


def is_allowed_origin(origin: str | None, host: str, allowed: Sequence[str]) -> bool:
    """Whether a page may open a socket. No origin is allowed too: only browsers can be tricked."""
    if origin is None or "*" in allowed:
        return True
    named = origin_of(origin)
    own = (f"http://{host}", f"https://{host}")
    return named is not None and named in map(origin_of, (*own, *allowed))


@lru_cache(256)
def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
