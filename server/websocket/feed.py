"""What one connection is sent. It keeps a cursor in the log, never a backlog in memory.

Events go first, then the view that they lead to, then the answers to commands: a client that is
told "done" has already seen the result.
"""

from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from twisted.logger import Logger

from tablee.clients.page import page_of
from tablee.events.dice import lane_name
from tablee.events.record import Record
from tablee.events.serialize import pack, to_sparse
from tablee.games import Refusal
from tablee.games.features.pictures import without_attachment
from tablee.projections.table import LANES, ROSTER, Seat
from tablee.server.campaign.broadcast import Commit, events_message
from tablee.server.campaign.campaign import Campaign
from tablee.server.campaign.view_cache import SentView
from tablee.server.campaign.workload import OutOfTime
from tablee.server.cluster.node import IDLE_PULSES, PULSE
from tablee.server.readmodels.loading import PAGE, pages
from tablee.server.runtime.reactor import spawn
from tablee.server.services import Unavailable
from tablee.server.store import StoreError

RECENT = 60
"""How many past events a new client is sent."""
HISTORY_PAGE = 100
LARGE_MESSAGE = 16 * 1024
MOST_AT_ONCE = 4 * 2**20
"""The bytes of a large commit, over all its listeners, past which each reads it from the log."""
_PULSE_MESSAGE = pack({"t": "pulse"})

_log = Logger()


class Outlet(Protocol):
    @property
    def is_awaited(self) -> bool:
        """Whether a message of the client's has yet to be dealt with."""

    def send(self, message: bytes) -> None: ...

    def answered(self) -> None: ...

    def dismiss(self, refusal: Refusal | None) -> None: ...


class Feed:
    def __init__(
        self, campaign: Campaign, seat: Seat, device: str | None, language: str, outlet: Outlet
    ) -> None:
        self.campaign = campaign
        self.seat = seat
        self.language = language
        self.lane = lane_name(seat.id, device)
        self.wants_pointers = self.takes_idle_pulse = False
        self._sent_view = SentView(seat, language, campaign.services.entropy(4))
        self._outlet = outlet
        self._cursor: int | None = None
        self._paused = False
        self._reading = False
        self._answers: list[bytes] = []
        self._histories: list[int] = []
        self._presence: bytes | None = None
        self._receipt: bytes | None = None

    def start(
        self, after: int | None, with_roster: bool = False, with_changes: bool = False
    ) -> None:
        campaign, state = self.campaign, self.campaign.state
        if after is not None and after > state.seq:
            raise Refusal("unknown_history")
        self._sent_view.wants_changes = with_changes
        welcome = {
            "t": "welcome",
            "seat": self.seat.id,
            "head": state.seq,
            "role": self.seat.role,
            "campaign": campaign.id,
            "key": campaign.services.keys.signer.key,
            "url": campaign.services.public_url,
            "page": page_of(campaign.services.library).build,
            "lane": self.lane,
            "commitment": state[LANES].commitments.get(self.lane),
        }
        if with_roster:
            welcome["roster"] = list(map(to_sparse, state[ROSTER].entries))
        if campaign.journal.is_shared:
            welcome["pulse"] = PULSE
            if self.takes_idle_pulse:
                welcome["idle_pulse"] = IDLE_PULSES * PULSE
            campaign.journal.keep_pulsing(self)
        self._outlet.send(pack(welcome))
        self._cursor = max(0, state.seq - RECENT) if after is None else after
        self.wake()

    def keep_view(self, tag: int | None) -> None:
        """Before `start`: go on from the view that the client holds, if that is the seat's last."""
        campaign, seat = self.campaign, self.seat
        last = campaign.sent_views.get(seat.id)
        # A thread may be halfway through updating it.
        if last and tag is not None and not campaign.workload.is_busy:
            self._sent_view = last.continued(tag, self._sent_view)
        campaign.sent_views[seat.id] = self._sent_view

    def stop(self) -> None:
        self._cursor = None
        self.campaign.detach(self)

    def dismiss(self, refusal: Refusal | None) -> None:
        self.stop()
        self._outlet.dismiss(refusal)

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = False
        self.wake()

    @property
    def needs_pulses(self) -> bool:
        is_idle = self.takes_idle_pulse and not (self._reading or self._outlet.is_awaited)
        return self._cursor is not None and not is_idle

    def pulse(self) -> None:
        if self._cursor is not None and not self._paused:
            self._outlet.send(_PULSE_MESSAGE)

    def point(self, message: bytes) -> None:
        # A client that is behind may not have the map or the token yet.
        if self.wants_pointers and self._cursor is not None and not (self._paused or self._reading):
            self._outlet.send(message)

    def answer(self, message: dict[str, Any]) -> None:
        self._answers.append(pack(message))
        self.wake()

    def history(self, before: int) -> None:
        """Queue a request for a page of older events. It is read once the client has room."""
        self._histories.append(before)
        self.wake()

    def committed(self, commit: Commit) -> None:
        if self._cursor == commit.after and not (self._paused or self._reading):
            message = commit.for_all or commit.message_for(self.seat)
            size = len(message)
            if size < LARGE_MESSAGE or size * len(self.campaign.presence.listeners) < MOST_AT_ONCE:
                self._cursor = commit.last
                self._outlet.send(message)
                if commit.is_quiet and self.seat.role != "gm":
                    return
        self.wake()

    def wake(self) -> None:
        """Send whatever the client lacks, unless it is paused or a read is under way."""
        if self._cursor is None or self._paused or self._reading:
            return
        campaign = self.campaign
        if self._cursor < campaign.state.seq:
            if not (missed := campaign.recent.after(self._cursor)):
                spawn(self._read(self._catch_up(self._cursor)))
                return
            self._send_events(missed)
        try:
            view = self._sent_view.update(campaign.view_cache)
        except OutOfTime:
            spawn(self._read(self._send_slow_view()))
            return
        if view and len(view) >= LARGE_MESSAGE:
            campaign.workload.sending(len(view))
        self._send(view, len(self._answers))
        if self._histories and not self._paused:
            spawn(self._read(self._send_history(self._histories.pop(0))))

    def _send(self, view: bytes | None, answered: int) -> None:
        """Send a view, and what follows it: so many answers are of commands that it shows."""
        campaign, outlet = self.campaign, self._outlet
        if view:
            outlet.send(view)
        if self._presence is not campaign.presence.message:
            self._presence = campaign.presence.message
            outlet.send(self._presence)
        if self._receipt is not campaign.receipt_message:
            self._receipt = campaign.receipt_message
            outlet.send(self._receipt)
        if answered:
            answers, self._answers = self._answers[:answered], self._answers[answered:]
            for answer in answers:
                outlet.send(answer)
                outlet.answered()

    async def _send_slow_view(self) -> None:
        """Play goes on while it is made, so the connection may skip some views."""
        answered = len(self._answers)
        view = await self._sent_view.update_in_thread(self.campaign.view_cache)
        if self._cursor is not None:
            self._send(view, answered)
            if self._histories and not self._paused:
                await self._send_history(self._histories.pop(0))

    async def _read(self, reading: Awaitable[None]) -> None:
        self._reading = True
        self.campaign.journal.keep_pulsing(self)
        try:
            await reading
        except StoreError as error:
            _log.warn("A replay of {id} failed: {error!r}", id=self.campaign.id, error=error)
            self.dismiss(None)
        except Refusal as refusal:
            # After a failover a shared log may be shorter, and sound: this then unloads it.
            with suppress(Refusal, Unavailable):
                await self.campaign.journal.refresh()
            self.dismiss(refusal)
        self._reading = False
        self.wake()

    async def _catch_up(self, after: int) -> None:
        # Stop at the campaign's seq: the store may hold a commit that it has yet to adopt.
        limit = min(PAGE, self.campaign.state.seq - after)
        records = await self.campaign.log.read(after, limit)
        if self._cursor is not None:
            self._send_events(records)

    def _send_events(self, records: Sequence[Record]) -> None:
        self._cursor = records[-1].seq
        self._outlet.send(events_message(self.seat, records))

    async def _send_history(self, before: int) -> None:
        until = min(before - 1, self.campaign.state.seq)
        reading, after = self.campaign.reading, max(0, until - HISTORY_PAGE)

        async def message() -> bytes:
            found = pages(reading.services.store, self.campaign.id, after, until)
            # Pictures are dropped page by page, so that a run of them is never held at once.
            records = [without_attachment(each) async for page in found for each in page]
            return events_message(self.seat, records, "history")

        self._outlet.send(await reading.report(message))
        self._outlet.answered()
