"""A live server with limits low enough for a test to meet."""

from ipaddress import ip_network

from support.raw import Wire
from tablee.server.limits.rates import Access, Limits

BEHIND_A_PROXY = (ip_network("127.0.0.1"),)


async def limited(live, trusted_proxies=(), **limits):
    await live.restart(access=Access(Limits(**limits), trusted_proxies))
    return live.server.sockets.admission


def measured(live, name, **labels):
    return (
        live.server.sockets.admission.metrics.registry.get_sample_value(f"tablee_{name}", labels)
        or 0
    )


def times_met(live, limit):
    return measured(live, "limits_met_total", limit=limit)


async def opened(live, first_bytes=b""):
    live.closing.append(wire := await Wire().open(live.port))
    wire.transport.write(first_bytes)
    return wire
