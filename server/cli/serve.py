"""`tablee serve`."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from math import isfinite

import click

from tablee.server.limits.addresses import origin_of
from tablee.server.limits.rates import Access, Limits

from .admin import STORE
from .base import main, setting


@main.command()
@STORE
@setting("host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@setting("port", default=8080, type=click.IntRange(0, 65535), help="0 takes any free port.")
@setting("public-url", help="The address that players use, if a proxy stands in front.")
@setting("admin-key", help="The key that may create campaigns; otherwise one is made and kept.")
@setting(
    "trusted-proxy", multiple=True, help="An address or network whose X-Forwarded-For is true."
)
@setting("allow-origin", multiple=True, help="Another site whose pages may connect; * for any.")
@setting("rate-limit", default=1.0, help="Multiplies the rate limits; 0 lifts them.")
@setting("metrics-key", help="A key that opens /metrics and nothing else.")
@setting("log-format", default="text", type=click.Choice(["text", "json"]), help="Of the log.")
@setting(
    "log-level",
    type=click.Choice(["info", "warn", "error"]),
    help="The least that is logged: warn for text, info for JSON.",
)
def serve(
    store: str,
    host: str,
    port: int,
    public_url: str | None,
    admin_key: str | None,
    trusted_proxy: tuple[str, ...],
    allow_origin: tuple[str, ...],
    rate_limit: float,
    metrics_key: str | None,
    log_format: str,
    log_level: str | None,
) -> None:
    """Serve the page, the API and the socket on one port."""
    # Imported here, so that the commands on archives start sooner.
    from tablee.server.app.assembly import Settings
    from tablee.server.app.serve import serve as run

    if "://" in store and not store.startswith(("postgresql://", "postgres://")):
        raise click.ClickException("--store takes a SQLite file or a postgresql:// address")
    if public_url and not origin_of(public_url):
        raise click.ClickException("--public-url starts with http:// or https://")
    if not all(each == "*" or origin_of(each) for each in allow_origin):
        raise click.ClickException("--allow-origin starts with http:// or https://, or is *")
    if not (isfinite(rate_limit) and rate_limit >= 0):
        raise click.ClickException("--rate-limit is a number, 0 or more")
    proxies = tuple(map(_network, trusted_proxy))
    access = Access(Limits(scale=rate_limit), proxies, allow_origin, metrics_key)
    origin = public_url.rstrip("/") if public_url else None
    as_json = log_format == "json"
    settings = Settings(store, host, port, admin_key, origin, access=access)
    run(settings, as_json=as_json, level=log_level or ("info" if as_json else "warn"))


def _network(given: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(given, strict=False)
    except ValueError as error:
        raise click.ClickException(f"--trusted-proxy: {error}") from error
