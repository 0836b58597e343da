"""A campaign's archive, page by page."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from hashlib import sha256

from tablee.clients.shared.progress import Progress
from tablee.events.audit.archive import FOR_THE_TABLE, ArchiveWriter, BlobPart
from tablee.games import Refusal
from tablee.games.features.maps.model import Map
from tablee.games.features.maps.projections import TABLETOP
from tablee.games.features.maps.region import Region
from tablee.games.rerun.withheld import Withholding
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import as_seen_by
from tablee.server.readmodels.loading import pages
from tablee.server.services import Services
from tablee.server.store import blobs

from .maps import MapsInLog, parts_of


async def archive_of(
    services: Services,
    state: State,
    seat: Seat | None,
    progress: Progress | None = None,
    overview: Callable[[str, Map, Region], Awaitable[bytes]] | None = None,
) -> AsyncIterator[bytes]:
    """The chunks of an archive of what the seat may see. Without a seat, of the full archive.

    `overview` makes the pictures of a player's maps, under their fog.
    """
    campaign, store = state[TABLE].campaign, services.store
    writer = ArchiveWriter(campaign, seat.id if seat else None, services.keys.signer)
    has_originals, maps = seat is None or seat.role == "gm", MapsInLog()
    if has_originals:
        yield writer.start(with_blobs=bool(await blobs.sizes(store, campaign)))
    else:
        yield writer.start(with_blobs=bool(overview and state[TABLETOP].revision))
    async for page in pages(store, campaign, 0, state.seq):
        maps.take(page, with_fog=not has_originals)
        yield writer.add(as_seen_by(seat, each) if seat else each for each in page)
        if progress:
            progress(page[-1].seq, state.seq)
    if has_originals:
        for name in maps.names():
            # A damaged picture is left out, or it would make the whole archive fail its check.
            if await blobs.is_sound(store, campaign, name):
                async for part in parts_of(store, campaign, name):
                    yield writer.add_blob(part)
    elif overview:
        for map_ in maps.as_last_shown():
            with suppress(Refusal):
                data = await overview(campaign, map_, map_.lifted)
                yield writer.add_blob(BlobPart(sha256(data).hexdigest(), 0, data, map_.id))
    yield writer.finish(state.seq, state.head)


async def table_archive_of(services: Services, state: State) -> AsyncIterator[bytes]:
    """The chunks of the archive that withholds only whispers and notes."""
    campaign, withholding = state[TABLE].campaign, Withholding()
    writer = ArchiveWriter(campaign, FOR_THE_TABLE, services.keys.signer)
    yield writer.start()
    async for page in pages(services.store, campaign, 0, state.seq):
        yield writer.add(*withholding.page(page))
    yield writer.finish(state.seq, state.head)
