"""What the admin key and GM links act on, from the routes or from the command line."""

import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from attrs import asdict

from tablee.server.host.host import Host
from tablee.server.runtime.reactor import shielded
from tablee.server.sending import subscriptions
from tablee.server.store import Unreadable
from tablee.server.store.opening import Address, path_in

from .backups import Backups, backups_holding, store_size
from .gm_links import Gm, GmLinks
from .sizes import Sizes
from .tunnel import Tunnel

T = TypeVar("T")


class Admin:
    """Where a method takes a `gm`, None is the host."""

    def __init__(self, host: Host, address: Address) -> None:
        self._host, self._address, self._store = host, address, host.services.store
        self.sizes = Sizes(self._store)
        self.gms = GmLinks(host.services, self.sizes)
        self.backups: Backups | None = None
        self.tunnel: Tunnel | None = None

    async def stop(self) -> None:
        if self.tunnel:
            await self.tunnel.stop()
        if self.backups:
            await self.backups.stop()

    async def campaigns(self, gm: Gm | None) -> list[dict[str, Any]]:
        """Each listing, with `damaged` and, for the host, the `gm` whose link made it, if any."""
        owners = {}
        with suppress(Unreadable):
            owners = {} if gm else await self.gms.owners()
        listed = []
        for each in await (self.gms.campaigns_of(gm) if gm else self._store.campaigns()):
            more = {
                "damaged": self._store.damaged.get(each.campaign),
                "gm": owners.get(each.campaign),
            }
            listed.append(asdict(each) | {key: value for key, value in more.items() if value})
        return listed

    async def make(
        self, gm: Gm | None, work: Callable[[str | None], Awaitable[T]], size: int = 0
    ) -> T:
        """Create, import or fork a campaign of about this size. `work` gets the id to use."""
        # Shielded, or a client that left at the right moment would have its place back.
        return await (shielded(self.gms.within_quota(gm, work, size)) if gm else work(None))

    async def delete(self, campaign: str) -> list[Path]:
        """Delete a campaign, and return the backups that still hold it."""
        await self._host.delete(campaign)
        if self.backups:
            # One that is under way may hold it, and has no name yet.
            await self.backups.abandon()
        return await backups_holding(self._host.services, self._address, campaign)

    async def overview(self, gm: Gm | None) -> dict[str, Any]:
        """What the host's page shows. A GM gets her own campaigns and her quota, and no more."""
        campaigns = await self.campaigns(gm)
        for each in campaigns:
            each |= asdict(await self.sizes.of(each["campaign"], each["created"]))
        if gm:
            return {"campaigns": campaigns, "gm": asdict(gm)}
        gms, dropped, path = [], [], path_in(self._address)
        with suppress(Unreadable):
            gms = await self.gms.all()
            dropped = await subscriptions.dropped(self._store, self._host.services.now())
        return {
            "campaigns": campaigns,
            "gms": list(map(asdict, gms)),
            "url": self._host.services.public_url,
            "store": store_size(self._address),
            "free": path and shutil.disk_usage(path).free,
            "backups": self.backups and await self.backups.status(),
            "failing": await self.failing() + dropped,
        }

    async def failing(self) -> list[dict[str, Any]]:
        """Each is `{what, campaign?, detail?, since?}`. The page has words for each `what`."""
        found: list[dict[str, Any]] = []
        if self.tunnel and (problem := self.tunnel.problem):
            found.append({"what": f"tunnel.{problem[0]}", "detail": problem[1]})
        if self.backups and (problem := (await self.backups.status())["problem"]):
            found.append({"what": f"backups.{problem[0]}", "detail": problem[1]})
        for campaign, cause in self._store.damaged.items():
            found.append({"what": "damage", "campaign": campaign, "detail": cause})
        with suppress(Unreadable):
            found += await subscriptions.failing(self._store)
        return found
