"""What a host does to a store from the command line, with no port open."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tablee.clients.installed import installed_library
from tablee.games import Refusal
from tablee.games.engine.referee import first_gm
from tablee.games.engine.rulebook import explain
from tablee.server.host.host import Host
from tablee.server.store import StoreError
from tablee.server.store.copying import copy
from tablee.server.store.opening import Address, open_source, open_target, path_in
from tablee.server.store.sqlite import file as sqlite_file
from tablee.server.transfer.copy import mark_restored

from .assembly import Settings, open_host


@asynccontextmanager
async def hosting(reactor: Any, address: Address, *, create: bool = False) -> AsyncIterator[Host]:
    """Without `create`, a slip of the hand in the address is an error, not a new store."""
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
    """The number of campaigns. They get their new epoch in a draft, before any can be served."""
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


async def reissue_gm_token(host: Host, id_: str) -> str:
    async with host.using(id_) as campaign:
        gm = first_gm(campaign.state).id
        tokens = await campaign.change(
            lambda: campaign.referee.reissue_link(campaign.state, gm, gm)
        )
        return tokens[gm]
