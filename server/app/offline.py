"""Administering a store from the command line, with no port open."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from attrs import frozen

from tablee.clients.installed import installed_library
from tablee.clients.shared.progress import Progress, watched
from tablee.games import Refusal
from tablee.games.engine.rulebook import explain
from tablee.server.host.host import Host
from tablee.server.readmodels.loading import load
from tablee.server.store import StoreError
from tablee.server.store.copying import copy
from tablee.server.store.opening import Address, open_source, open_target, path_in
from tablee.server.store.sqlite import file as sqlite_file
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


async def restore(reactor: Any, backup: Path, address: Address, without: Collection[str]) -> int:
    """Fill an empty store from a backup, and return the number of campaigns.

    Each starts a new epoch in a temporary copy first, so that none is served with its old dice.
    """
    path = path_in(address)
    with open_source(backup):
        pass
    with (
        open_target(address) as target,
        TemporaryDirectory(prefix=".tablee-", dir=path and path.parent) as folder,
    ):
        sqlite_file.duplicate(backup, draft := Path(folder) / "draft")
        sqlite_file.set_retired(draft, None)
        async with hosting(reactor, draft) as host:
            listed = [each.campaign for each in await host.services.store.campaigns()]
            if unknown := sorted(set(without).difference(listed)):
                raise StoreError(f"the backup has no campaign {unknown[0]}")
            kept = [id_ for id_ in listed if id_ not in without]
            for id_ in kept:
                try:
                    await mark_restored(host.services, id_)
                except Refusal as refusal:
                    cause = explain(refusal, "en")
                    raise StoreError(f"{cause} To restore the rest: --without={id_}") from refusal
        with open_source(draft) as source:
            copy(source, target, without)
    return len(kept)


@frozen
class LocalAdmin:
    """The operations of the client's `RemoteAdmin`, on a store that this process has opened."""

    host: Host
    origin: str
    """The start of the links that it returns."""

    async def delete(self, campaign: str) -> None:
        await self.host.delete(campaign)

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
