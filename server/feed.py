"""What one connection is sent. It keeps a cursor in the log, never a backlog in memory.

Events go first, then the view that they lead to, then the answers to commands: a client that is
told "done" has already seen the result.
"""

from collections import deque
from collections.abc import Awaitable, Sequence
from typing import Any, Protocol

from twisted.logger import Logger

from ..events.dice import lane_name
from ..events.plain import pack, to_plain
from ..events.record import Record
from ..games import Refusal
from ..games.furniture.pictures import lightened
from ..projections.table import LANES, Seat
from ..projections.visibility import as_seen_by, sees
from .campaign import Campaign
from .loading import PAGE, pages
from .reactor import spawn
from .store import StoreError

RECENT = 100
_PULSE = pack({"t": "pulse"})

_log = Logger()


class Outlet(Protocol):
    def send(self, message: bytes) -> None: ...

    def answered(self) -> None: ...

    def dismiss(self, refusal: Refusal | None) -> None: ...


class Feed:
    def __init__(
        self, campaign: Campaign, seat: Seat, device: str | None, language: str, outlet: Outlet
    ) -> None:
        self.campaign = campaign
        self.seat = seat
        self.lane = lane_name(seat.id, device)
        self._language = language
        self._outlet = outlet
        self._cursor: int | None = None
        self._paused = False
        self._reading = False
        self._answers: list[bytes] = []
        self._histories: deque[int] = deque()
        self._sections: dict[str, Any] = {}
        self._undo: Any = None
        self._presence: object = None
        self._receipt: object = None

    def start(self, after: int | None) -> None:
        campaign, state = self.campaign, self.campaign.state
        if after is not None and after > state.seq:
            raise Refusal("unknown_history")
        welcome = {
            "t": "welcome",
            "seat": self.seat.id,
            "head": state.seq,
            "role": self.seat.role,
            "campaign": campaign.id,
            "key": campaign.services.keys.signer.key,
            "url": campaign.services.public_url,
            "lane": self.lane,
            "commitment": state[LANES].commitments.get(self.lane),
        }
        if campaign.pulse_seconds:
            welcome["pulse"] = campaign.pulse_seconds
        self._outlet.send(pack(welcome))
        self._cursor = max(0, state.seq - RECENT) if after is None else after
        self.wake()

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

    def pulse(self) -> None:
        if self._cursor is not None and not self._paused:
            self._outlet.send(_PULSE)

    def answer(self, message: dict[str, Any]) -> None:
        self._answers.append(pack(message))
        self.wake()

    def history(self, before: int) -> None:
        """Pages are large, so each is read only when the client has room for it."""
        self._histories.append(before)
        self.wake()

    def committed(self, records: Sequence[Record], packed: dict[Any, bytes]) -> None:
        if self._cursor == records[0].seq - 1 and not (self._paused or self._reading):
            visible = tuple([sees(self.seat, record.audience) for record in records])
            if visible not in packed:
                packed[visible] = self._events(records)
            self._cursor = records[-1].seq
            self._outlet.send(packed[visible])
        self.wake()

    def wake(self) -> None:
        if self._cursor is None or self._paused or self._reading:
            return
        if self._cursor < self.campaign.state.seq:
            spawn(self._read(self._catch_up(self._cursor)))
            return
        try:
            self._send_view()
        except Exception:
            # One game's bug must not keep events from any seat, nor undo from the GM.
            _log.failure("The view of {id} failed", id=self.campaign.id)
            self._send_sections({})
        self._send_news()
        if self._histories and not self._paused:
            spawn(self._read(self._send_history(self._histories.popleft())))

    async def _read(self, reading: Awaitable[None]) -> None:
        self._reading = True
        try:
            await reading
        except StoreError as error:
            _log.warn("A replay of {id} failed: {error!r}", id=self.campaign.id, error=error)
            self.dismiss(None)
        self._reading = False
        self.wake()

    async def _catch_up(self, after: int) -> None:
        # The store may already hold a commit that the campaign has yet to adopt.
        limit = min(PAGE, self.campaign.state.seq - after)
        records = await self.campaign.services.store.read(self.campaign.id, after, limit)
        if not records:
            raise StoreError(f"event {after + 1} is missing")
        if self._cursor is not None:
            self._cursor = records[-1].seq
            self._outlet.send(self._events(records))

    async def _send_history(self, before: int) -> None:
        until = min(before - 1, self.campaign.state.seq)
        store, after = self.campaign.services.store, max(0, until - RECENT)
        found = [
            each async for page in pages(store, self.campaign.id, after, until) for each in page
        ]
        self._outlet.send(pack({"t": "history", "events": self._as_seen(found)}))
        self._outlet.answered()

    def _events(self, records: Sequence[Record]) -> bytes:
        return pack({"t": "events", "events": self._as_seen(records)})

    def _as_seen(self, records: Sequence[Record]) -> list[dict[str, Any]]:
        return [lightened(as_seen_by(self.seat, record)).to_wire() for record in records]

    def _send_view(self) -> None:
        sections, changed = self.campaign.view(self.seat, self._language), {}
        if sections is not self._sections:
            sent = self._sections
            changed = {n: v for n, v in sections.items() if n not in sent or sent[n] != v}
            changed |= dict.fromkeys(sent.keys() - sections.keys())
        self._send_sections(changed)
        self._sections = sections

    def _send_sections(self, changed: dict[str, Any]) -> None:
        state = self.campaign.state
        undo = {"seq": state.steps[-1].seqs[-1] if state.steps else None}
        if self.seat.role == "gm" and undo != self._undo:
            changed["undo"] = undo
        is_first = self._undo is None
        if changed or is_first:
            self._outlet.send(pack({"t": "view", "seq": state.seq, "sections": changed}))
        self._undo = undo

    def _send_news(self) -> None:
        presence, receipt = self.campaign.presence, self.campaign.receipt
        if presence is not self._presence:
            self._presence = presence
            self._outlet.send(pack({"t": "presence", "seats": presence}))
        if receipt is not self._receipt:
            self._receipt = receipt
            self._outlet.send(pack({"t": "receipt", **to_plain(receipt)}))
        answers, self._answers = self._answers, []
        for answer in answers:
            self._outlet.send(answer)
            self._outlet.answered()
