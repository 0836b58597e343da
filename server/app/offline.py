"""Administering a store from the command line, with no port open."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from attrs import asdict, frozen

from tablee.clients.installed import installed_library
from tablee.clients.shared.progress import Progress, watched
from tablee.games import Refusal
from tablee.games.engine.rulebook import explain
from tablee.projections.table import TABLE
from tablee.server.admin.admin import Admin
from tablee.server.admin.gm_links import with_link
from tablee.server.host.host import Host
from tablee.server.readmodels.loading import load
from tablee.server.store import StoreError
from tablee.server.store.copying import copy
from tablee.server.store.opening import Address, open_source, open_target, path_in
from tablee.server.store.survey import Survey
from tablee.server.transfer.copy import fork, import_archive, links_of, mark_restored
from tablee.server.transfer.export import archive_of

from .assembly import Settings, open_host


@asynccontextmanager
async def hosting(reactor: Any, address: Address, *, create: bool = False) -> AsyncIterator[Host]:
    """A host on the store. Without `create`, a missing store is an error: it may be a typo."""
    if not create:
        with open_source(address):
            pass
    host = await open_host(reactor, Settings(address), installed_library(), lambda _: None)
    try:
        yield host
    finally:
        await host.close()
        await host.services.store.close()


async def restore(
    reactor: Any,
    backup: Path,
    address: Address,
    without: Collection[str],
    shorten: Collection[str] = (),
    report: Callable[[Survey], None] = lambda _: None,
) -> int:
    """Fill an empty store from a backup, `report` its damage, and return the number of campaigns.

    Each campaign starts a new epoch in a temporary copy first, so that none is served with its old
    dice.
    """
    path = path_in(address)
    with open_source(backup):
        pass
    with (
        open_target(address) as target,
        TemporaryDirectory(prefix=".tablee-", dir=path and path.parent) as folder,
    ):
        with (
            open_source(backup) as source,
            open_target(draft := Path(folder) / "draft") as drafted,
        ):
            survey = copy(source, drafted, without, shorten)
        if unknown := sorted({*without, *shorten}.difference(survey.listings)):
            raise StoreError(f"the backup has no campaign {unknown[0]}")
        async with hosting(reactor, draft) as host:
            refusals = {}
            for each in await host.services.store.campaigns():
                try:
                    if fork_id := await _start_epoch(host, each.campaign):
                        survey.note(
                            each.campaign, f"its signing key is lost: it is now the fork {fork_id}"
                        )
                except Refusal as refusal:
                    refusals[each.campaign] = refusal
        if refusals:
            raise StoreError(_ways_round(refusals, shorten))
        with open_source(draft) as source:
            copy(source, target)
    report(survey)
    return len(survey.listings.keys() - without)


async def _start_epoch(host: Host, campaign: str) -> str | None:
    """A restore must be signed with the log's key. Without it, fork, and return the new id."""
    services = host.services
    loaded = await load(services.store, services.library, campaign)
    if loaded.position.state[TABLE].key == services.keys.signer.key:
        await mark_restored(services, campaign)
        return None
    forked = await fork(services, campaign, None, None)
    await host.delete(campaign)
    return forked.table.campaign


def _ways_round(refusals: dict[str, Refusal], shortened: Collection[str]) -> str:
    causes, can_shorten = [], []
    for id_, refusal in refusals.items():
        is_damage = refusal.code == "campaign_damaged"
        causes.append(f"{id_}: {refusal.details['cause'] if is_damage else explain(refusal, 'en')}")
        if is_damage and id_ not in shortened:
            can_shorten.append(f"--shorten={id_}")
    advice = "To restore the rest: " + " ".join(f"--without={id_}" for id_ in refusals)
    if can_shorten:
        advice += f" To keep what comes before the damage: {' '.join(can_shorten)}"
    return f"nothing was restored. {'; '.join(causes).rstrip('.')}. {advice}"


@frozen
class LocalAdmin:
    """The operations of the client's `RemoteAdmin`, on a store that this process has opened."""

    host: Host
    admin: Admin
    origin: str
    """The start of the links that it returns."""

    async def delete(self, campaign: str) -> list[str]:
        return list(map(str, await self.admin.delete(campaign)))

    async def gms(self) -> list[dict[str, Any]]:
        return list(map(asdict, await self.admin.gms.all()))

    async def add_gm(self, given: dict[str, Any]) -> dict[str, Any]:
        return with_link(*await self.admin.gms.add(given), self.origin)

    async def renew_gm(self, gm: str) -> dict[str, Any]:
        return with_link(*await self.admin.gms.renew(gm), self.origin)

    async def set_gm_quota(self, gm: str, given: dict[str, Any]) -> dict[str, Any]:
        return asdict(await self.admin.gms.set_quota(gm, given))

    async def revoke_gm(self, gm: str) -> dict[str, Any]:
        return asdict(await self.admin.gms.revoke(gm))

    async def new_gm_link(self, campaign: str) -> str:
        return f"{self.origin}/#token={(await self.host.reissue_link(campaign)).token}"

    async def export(self, campaign: str, file: BinaryIO, progress: Progress) -> None:
        services = self.host.services
        state = (await load(services.store, services.library, campaign)).position.state
        async for chunk in archive_of(services, state, None, progress):
            file.write(chunk)

    async def fork(self, campaign: str, at: int | None, name: str | None) -> dict[str, Any]:
        return links_of(await fork(self.host.services, campaign, at, name), self.origin)

    async def import_(self, file: BinaryIO, progress: Progress) -> dict[str, Any]:
        imported = await import_archive(self.host.services, watched(file, progress))
        return links_of(imported, self.origin)
