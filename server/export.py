"""Streaming an archive to an HTTP client, no faster than it reads."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IPushProducer
from twisted.web.server import Request
from zope.interface import implementer

from ..events.archive import ArchiveWriter
from ..projections.table import Seat
from ..projections.visibility import as_seen_by
from .campaign import Campaign
from .loading import pages


@implementer(IPushProducer)
class _Pace:
    def __init__(self) -> None:
        self.pause: Deferred[None] | None = None

    def pauseProducing(self) -> None:
        self.pause = self.pause or Deferred()

    def resumeProducing(self) -> None:
        pause, self.pause = self.pause, None
        if pause:
            pause.callback(None)

    def stopProducing(self) -> None:
        self.resumeProducing()


async def send_archive(request: Request, campaign: Campaign, seat: Seat | None) -> None:
    """As the seat may see it; without one, the full archive."""
    state, services, pace = campaign.state, campaign.services, _Pace()
    writer = ArchiveWriter(campaign.id, seat.id if seat else None, services.keys.signer)
    request.setHeader("content-type", "application/octet-stream")
    request.setHeader("content-disposition", f'attachment; filename="{campaign.id}.tablee"')
    request.registerProducer(pace, True)
    try:
        request.write(writer.start())
        async for page in pages(services.store, campaign.id, 0, state.seq):
            request.write(writer.add(as_seen_by(seat, each) if seat else each for each in page))
            if pace.pause:
                await pace.pause
        request.write(writer.finish(state.seq, state.head))
    finally:
        if request.channel is not None:
            request.unregisterProducer()
