"""`tablee serve`."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING

import click
from attrs import evolve

from tablee.server.admin.tunnel_programs import PROGRAMS, Program
from tablee.server.limits.addresses import origin_of
from tablee.server.limits.rates import Access, Limits

from .admin import STORE
from .base import main, setting

if TYPE_CHECKING:
    from tablee.server.app.assembly import Settings


@main.command()
@STORE
@setting("host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@setting("port", default=8080, type=click.IntRange(0, 65535), help="0 takes any free port.")
@setting("public-url", help="The address that players use, if a proxy stands in front.")
@setting("share", type=click.Choice(list(PROGRAMS)), help="Go online through your own tunnel.")
@setting(
    "backups",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where backups are made; by default, beside a SQLite store.",
)
@setting("backups-mib", type=click.IntRange(min=1), help="Their budget; by default, by the disk.")
@setting("no-backups", is_flag=True, help="Make none.")
@setting("admin-key", help="The key that may create campaigns; otherwise one is made and kept.")
@setting(
    "trusted-proxy", multiple=True, help="An address or network whose X-Forwarded-For is true."
)
@setting("allow-origin", multiple=True, help="Another site whose pages may connect; * for any.")
@setting("allow-hook-host", multiple=True, help="A private or plain-HTTP host that hooks may call.")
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
    share: str | None,
    backups: Path | None,
    backups_mib: int | None,
    no_backups: bool,
    admin_key: str | None,
    trusted_proxy: tuple[str, ...],
    allow_origin: tuple[str, ...],
    allow_hook_host: tuple[str, ...],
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
    if backups and no_backups:
        raise click.ClickException("give --backups or --no-backups, not both")
    if not (backups or no_backups or "://" in store):
        backups = Path(f"{Path(store).expanduser()}.backups")
    proxies = tuple(map(_network, trusted_proxy))
    hook_hosts = tuple(map(_hook_host, allow_hook_host))
    access = Access(
        Limits(scale=rate_limit), proxies, allow_origin, metrics_key, hook_hosts=hook_hosts
    )
    origin = public_url.rstrip("/") if public_url else None
    as_json = log_format == "json"
    settings = Settings(
        store,
        host,
        port,
        admin_key,
        origin,
        access=access,
        backups=backups,
        backups_mib=backups_mib,
    )
    if share:
        settings = _shared(settings, PROGRAMS[share])
    run(settings, as_json=as_json, level=log_level or ("info" if as_json else "warn"))


def _shared(settings: "Settings", program: type[Program]) -> "Settings":
    if settings.public_url:
        raise click.ClickException("--share finds its own address: leave out --public-url")
    if settings.host not in ("127.0.0.1", "localhost", "0.0.0.0", ""):
        raise click.ClickException("a tunnel comes in by 127.0.0.1: use that --host, or 0.0.0.0")
    if not program.find():
        raise click.ClickException(f"--share needs the program {program.NAME}.\n{program.INSTALL}")
    # Every visitor arrives from this computer, and is told apart by the tunnel's header.
    proxies = (*settings.access.trusted_proxies, ip_network("127.0.0.1"))
    access = evolve(settings.access, trusted_proxies=proxies, client_header=program.CLIENT_HEADER)
    return evolve(settings, access=access, share=program)


def _hook_host(given: str) -> str:
    """As `Guard` compares it: in lower case, with no brackets."""
    if "/" in given or not (origin_of(f"http://{given}") or origin_of(f"http://[{given}]")):
        raise click.ClickException(
            "--allow-hook-host takes a name such as nas.lan, or nas.lan:5678"
        )
    return given.lower().replace("[", "").replace("]", "").encode("idna").decode()


def _network(given: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(given, strict=False)
    except ValueError as error:
        raise click.ClickException(f"--trusted-proxy: {error}") from error
