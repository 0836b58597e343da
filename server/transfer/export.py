"""A campaign's archive, page by page."""

from collections.abc import AsyncIterator

from twisted.web.server import Request

from tablee.clients.shared.progress import Progress
from tablee.events.audit.archive import ArchiveWriter
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import as_seen_by
from tablee.server.campaign.campaign import Campaign
from tablee.server.readmodels.loading import pages
from tablee.server.runtime.streaming import send_file
from tablee.server.services import Services


async def archive_of(
    services: Services, state: State, seat: Seat | None, progress: Progress | None = None
) -> AsyncIterator[bytes]:
    """As the seat may see it; without one, the full archive."""
    campaign = state[TABLE].campaign
    writer = ArchiveWriter(campaign, seat.id if seat else None, services.keys.signer)
    yield writer.start()
    async for page in pages(services.store, campaign, 0, state.seq):
        yield writer.add(as_seen_by(seat, each) if seat else each for each in page)
        if progress:
            progress(page[-1].seq, state.seq)
    yield writer.finish(state.seq, state.head)


async def send_archive(request: Request, campaign: Campaign, seat: Seat | None) -> None:
    request.setHeader("tablee-events", str(campaign.state.seq))
    chunks = archive_of(campaign.services, campaign.state, seat)
    await send_file(request, f"{campaign.id}.tablee", "application/octet-stream", chunks)
