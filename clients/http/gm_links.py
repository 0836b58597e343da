"""Giving out and revoking GM links, over HTTP."""

from attrs import field, frozen

from .archives import RemoteAdmin


@frozen
class GmLink:
    id: str
    key: str = field(repr=False)
    """It stands for the admin key, to create, import, fork and delete its own campaigns."""
    url: str = field(repr=False)


async def add_gm_link(
    server: str, admin_key: str, name: str, *, campaigns: int | None = None, mib: int | None = None
) -> GmLink:
    given = {"name": name, "campaigns": campaigns, "mib": mib}
    made = await RemoteAdmin(server, admin_key).add_gm(given)
    return GmLink(made["gm"], made["key"], made["url"])


async def revoke_gm_link(server: str, admin_key: str, id: str) -> None:
    await RemoteAdmin(server, admin_key).revoke_gm(id)
