"""GM links: keys that the host gives out, each for its own campaigns, within a quota.

Nothing is cached, so a revocation or a quota holds on every node at once.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from attrs import asdict, frozen

from tablee.clients.shared.links import without_debris
from tablee.games import Number, Refusal, Text
from tablee.games.contract.names import visible_name
from tablee.server.keys import credential_hash, new_token
from tablee.server.limits.rates import MIB
from tablee.server.services import Services
from tablee.server.store import Listing, StoreError
from tablee.server.store.rows import as_text

from .sizes import Sizes

T = TypeVar("T")

_CAMPAIGNS = Number("campaigns", 0, 1000, optional=True)
_MIB = Number("mib", 1, 2**20, optional=True)
_USUAL = {"campaigns": 10, "mib": 1024}
_ABANDONED_MS = 10 * 60_000
_GMS = "SELECT gm, name, campaigns, mib, hash IS NULL FROM gms"
_OWNED = """
    SELECT place, reserved, o.campaign, name, game, created
    FROM owners o LEFT JOIN campaigns c ON c.campaign = o.campaign WHERE gm = ?
    ORDER BY created DESC
"""
_FREE = (
    "DELETE FROM owners WHERE NOT EXISTS (SELECT 1 FROM events WHERE campaign = owners.campaign)"
)


@frozen
class Gm:
    gm: str
    name: str
    campaigns: int
    mib: int
    revoked: bool


class GmLinks:
    def __init__(self, services: Services, sizes: Sizes) -> None:
        self._services, self._store, self._sizes = services, services.store, sizes

    async def all(self) -> list[Gm]:
        return await self._select("ORDER BY created")

    async def holder(self, key: str) -> Gm:
        found = await self._select("WHERE hash = ?", credential_hash(without_debris(key, "key")))
        if not found:
            raise Refusal("bad_admin_key")
        return found[0]

    async def add(self, given: Mapping[str, Any]) -> tuple[Gm, str]:
        """From `name`, and perhaps a quota. Returns the GM and her key, which is not kept."""
        name, quota = visible_name(Text("name", 60).read(given)), _USUAL | _quota_in(given)
        id_ = self._services.entropy(4).hex()
        row = id_, name.encode(), quota["campaigns"], quota["mib"], self._services.now()
        await self._store.write(
            "INSERT INTO gms VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING", *row
        )
        return await self.renew(id_)

    async def renew(self, id_: str) -> tuple[Gm, str]:
        """A new key for the same campaigns. It replaces a lost one, or undoes a revocation."""
        key = new_token(self._services.entropy, 18)
        return await self._update(id_, hash=credential_hash(key)), key

    async def revoke(self, id_: str) -> Gm:
        return await self._update(id_, hash=None)

    async def set_quota(self, id_: str, given: Mapping[str, Any]) -> Gm:
        return await self._update(id_, **_quota_in(given))

    async def owners(self) -> dict[str, str]:
        """By campaign, the id of the GM link that made it."""
        return dict(await self._store.select("SELECT campaign, gm FROM owners"))

    async def campaigns_of(self, gm: Gm) -> list[Listing]:
        return _listings(await self._store.select(_OWNED, gm.gm))

    async def within_quota(self, gm: Gm, make: Callable[[str], Awaitable[T]], size: int) -> T:
        """Take a place for a campaign of about this size, then `make` it under that id. In this
        order, no campaign is ever listed without its owner."""
        id_ = new_token(self._services.entropy, 9)
        try:
            await self._take_place(gm, id_, size)
            return await make(id_)
        except Exception:
            # One that has events may yet be listed. If not, its place goes when they are swept.
            with suppress(StoreError):
                await self._store.write(f"{_FREE} AND campaign = ?", id_)
            raise

    async def _take_place(self, gm: Gm, id_: str, size: int) -> None:
        store, now = self._store, self._services.now()
        # A server may have died between taking a place and writing the first event.
        await store.write(f"{_FREE} AND gm = ? AND at < ?", gm.gm, now - _ABANDONED_MS)
        rows = await store.select(_OWNED, gm.gm)
        while id_ not in [row[2] for row in rows]:
            if len(rows) >= gm.campaigns:
                raise Refusal("gm_campaigns", most=gm.campaigns)
            # Requests that race, on any node, pick the same place, and the table lets one have it.
            place = min(set(range(len(rows) + 1)).difference(row[0] for row in rows))
            statement = "INSERT INTO owners VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
            await store.write(statement, id_, gm.gm, place, size, now)
            rows = await store.select(_OWNED, gm.gm)
        used = sum(reserved for _, reserved, _, name, *_ in rows if name is None)
        for each in _listings(rows):
            used += (await self._sizes.of(each.campaign, each.created)).bytes
        if used > gm.mib * MIB:
            raise Refusal("gm_quota", most=gm.mib)

    async def _update(self, id_: str, **columns: object) -> Gm:
        if not (id_.isalnum() and await self._select("WHERE gm = ?", id_)):
            raise Refusal("unknown_gm")
        for column, value in columns.items():
            await self._store.write(f"UPDATE gms SET {column} = ? WHERE gm = ?", value, id_)
        return (await self._select("WHERE gm = ?", id_))[0]

    async def _select(self, clause: str, *given: object) -> list[Gm]:
        rows = await self._store.select(f"{_GMS} {clause}", *given)
        return [Gm(id_, as_text(name), most, mib, bool(off)) for id_, name, most, mib, off in rows]


def with_link(gm: Gm, key: str, origin: str) -> dict[str, Any]:
    return asdict(gm) | {"key": key, "url": f"{origin}/#key={key}"}


def _quota_in(given: Mapping[str, Any]) -> dict[str, int]:
    read = {each.name: each.read(given) for each in (_CAMPAIGNS, _MIB)}
    return {name: value for name, value in read.items() if value is not None}


def _listings(rows: list[Any]) -> list[Listing]:
    return [Listing(id_, as_text(name), *rest) for _, _, id_, name, *rest in rows if name]
