"""`tablee gms`: GM links, on a store or through the server that has it."""

from collections.abc import Callable
from typing import Any

import click

from .admin import ADMIN_KEY, PUBLIC_URL, SERVER, STORE, as_admin
from .base import JSON, main, printable, to_json
from .remote import TIMEOUT

_CAMPAIGNS = click.option("--campaigns", type=int, help="How many she may have; 10 at first.")
_MIB = click.option(
    "--mib", type=int, help="Past this size in all, she makes no more; 1024 at first."
)


@main.group()
def gms() -> None:
    """Give out GM links. Each makes its own campaigns, and sees no others."""


def _command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: gms.command(name)(STORE(SERVER(ADMIN_KEY(JSON(function)))))


@_command("add")
@click.argument("name")
@_CAMPAIGNS
@_MIB
@PUBLIC_URL
def add(name: str, campaigns: int | None, mib: int | None, as_json: bool, **target: Any) -> None:
    """Print a link for the GM called NAME. It is shown only this once."""
    given = {"name": name, "campaigns": campaigns, "mib": mib}
    made = as_admin(lambda admin: admin.add_gm(given), create=True, timeout=TIMEOUT, **target)
    _show(made, as_json)


@_command("list")
def list_(as_json: bool, **target: Any) -> None:
    """Every GM link, with its id and its quota."""
    found = as_admin(lambda admin: admin.gms(), timeout=TIMEOUT, **target)
    click.echo(to_json(found) if as_json else "\n".join(map(_line, found)) or "No GM link.")


@_command("quota")
@click.argument("gm")
@_CAMPAIGNS
@_MIB
def quota(gm: str, campaigns: int | None, mib: int | None, as_json: bool, **target: Any) -> None:
    """Change the quota of the link whose id is GM. No campaign is deleted."""
    given = {"campaigns": campaigns, "mib": mib}
    _show(as_admin(lambda admin: admin.set_gm_quota(gm, given), timeout=TIMEOUT, **target), as_json)


@_command("link")
@click.argument("gm")
@PUBLIC_URL
def link(gm: str, as_json: bool, **target: Any) -> None:
    """Print a new link to the same campaigns, in place of a lost or revoked one."""
    _show(as_admin(lambda admin: admin.renew_gm(gm), timeout=TIMEOUT, **target), as_json)


@_command("revoke")
@click.argument("gm")
def revoke(gm: str, as_json: bool, **target: Any) -> None:
    """Revoke the link whose id is GM. Its tables play on, until you delete them."""
    _show(as_admin(lambda admin: admin.revoke_gm(gm), timeout=TIMEOUT, **target), as_json)


def _show(gm: dict[str, Any], as_json: bool) -> None:
    click.echo(to_json(gm) if as_json else f"{_line(gm)}\n  {gm.get('url', '')}".rstrip())


def _line(gm: dict[str, Any]) -> str:
    quota = "revoked" if gm["revoked"] else f"{gm['campaigns']} campaigns, {gm['mib']} MiB"
    return printable(f"{gm['gm']}  {gm['name']}  ({quota})")
