"""One client's session, from its hello to its last command. It does not know about sockets.

A client that sends too fast is never refused for it: its messages wait, in order, and nothing more
is read from it meanwhile.
"""

from time import perf_counter
from typing import Any, Protocol, cast

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.task import deferLater
from twisted.logger import Logger

from tablee.events.serialize import pack
from tablee.games import Refusal
from tablee.games.contract.texts import TEXTS
from tablee.games.engine.referee import Request, seated
from tablee.games.engine.rulebook import explain
from tablee.projections.table import LANES
from tablee.server.campaign.campaign import Campaign
from tablee.server.host.host import Host
from tablee.server.limits.admission import Admission
from tablee.server.limits.rates import KIB, WRONG_CREDENTIAL_COST
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.services import Unavailable
from tablee.server.store import Holder, StoreError

from . import inbound
from .feed import Feed

HELLO_SECONDS = 10.0
MOST_UNANSWERED = 128
FULL_DISK_SECONDS = 1.0
_BYTES_COUNTED_AS_A_MESSAGE = 8 * KIB
_ROLL_CALL = pack({"t": "roll_call"})

_log = Logger()


class Link(Protocol):
    """The connection under a session."""

    def send(self, message: bytes) -> None: ...

    def disconnect(self, *, reconnect: bool) -> None: ...

    def set_reading(self, reading: bool) -> None: ...


class Session:
    def __init__(
        self, host: Host, admission: Admission, link: Link, address: str, language: str
    ) -> None:
        self._host = host
        self._admission = admission
        self._link = link
        self.send = link.send
        self._address = address
        self.sender = f"hello {address}"
        """Whom its share of the reactor counts against: its address, then its campaign. A hello
        does not queue behind its address's requests, where a crowd would outlast its deadline."""
        self._language = language
        self._hello: inbound.Hello | None = None
        self._seat_key = ""
        self._inbox: list[bytes] = []
        self._unanswered = 0
        self._delay: IDelayedCall | None = None
        self._draining = False
        self._reading = True
        self._winding_down = False
        self._ended: Deferred[None] = Deferred()
        self._deadline: IDelayedCall | None = admission.reactor.callLater(
            HELLO_SECONDS, self.dismiss, None
        )
        self.feed: Feed | None = None

    @property
    def owes_answers(self) -> bool:
        return self._unanswered > 0 and not self._ended.called

    @property
    def is_awaited(self) -> bool:
        return bool(self._unanswered or self._inbox)

    def receive(self, payload: bytes) -> None:
        if not self._ended.called:
            self._inbox.append(payload)
            if self.feed:
                self.feed.campaign.journal.keep_pulsing(self.feed)
            self._drain_inbox()

    def wind_down(self) -> None:
        """Ignore new commands, which the client will send again. Witnesses are still heard."""
        self._winding_down = True

    def end(self) -> None:
        cancel(self._deadline)
        cancel(self._delay)
        self._inbox.clear()
        if not self._ended.called:
            self._ended.callback(None)

    def answered(self) -> None:
        self._unanswered -= 1
        if self._inbox and self._delay is None and self._unanswered <= MOST_UNANSWERED // 2:
            # Resume on the next turn, since the feed is in the middle of sending.
            self._delay = self._admission.reactor.callLater(0, self._resume)

    def dismiss(self, refusal: Refusal | None) -> None:
        if not self._ended.called:
            if refusal:
                self._link.send(pack(self._refused(None, refusal)))
            self.end()
            self._link.disconnect(reconnect=refusal is None)

    def _drain_inbox(self) -> None:
        if self._draining:
            return
        self._draining = True
        try:
            while self._inbox and self._is_ready():
                self._process(self._inbox.pop(0))
        except Refusal as refusal:
            self.dismiss(refusal)
        finally:
            self._draining = False
        if self._reading == bool(self._inbox):
            self._reading = not self._inbox
            self._link.set_reading(self._reading)

    def _is_ready(self) -> bool:
        if self._delay is not None:
            return False
        if self.feed is None:
            return self._hello is None
        if not self._unanswered:
            return True
        return self._unanswered < MOST_UNANSWERED and not self.feed.campaign.pacing.is_crowded

    def _process(self, payload: bytes) -> None:
        self._charge_rate(1 + len(payload) // _BYTES_COUNTED_AS_A_MESSAGE)
        message = inbound.read(payload)
        if self.feed is not None:
            self._handle(self.feed, message)
        elif message.get("t") == "hello":
            self._language = inbound.language_of(message.get("lang") or self._language)
            self._hello = inbound.hello(message)
            spawn(self._authenticate(self._hello))
        elif message.get("t") == "do":
            raise Refusal("bad_message", cause="hello comes first")

    def _charge_rate(self, cost: int) -> None:
        """Count a message against the seat's or the address's rate. Any delay is for the next."""
        admission, seat = self._admission, self._seat_key
        rates = admission.seats if seat else admission.addresses
        if delay := rates.spend(seat or self._address, cost):
            admission.record_limit("seat_rate" if seat else "address_rate", self._address)
            cancel(self._delay)
            self._delay = admission.reactor.callLater(delay, self._resume)

    def _resume(self) -> None:
        self._delay = None
        self._drain_inbox()

    async def _authenticate(self, hello: inbound.Hello) -> None:
        cancel(self._deadline)
        self._deadline = None
        try:
            checked_at = self._admission.reactor.seconds()
            holder = await self._host.seat_of(hello.token)
            self._admission.add_socket(holder, self, self._address)
            try:
                await self._serve(holder, hello, checked_at)
            finally:
                self._admission.remove_socket(holder, self)
        except Refusal as refusal:
            if refusal.code == "bad_token":
                self._admission.addresses.spend(self._address, WRONG_CREDENTIAL_COST)
            self.dismiss(refusal)
        except (Unavailable, StoreError):
            pass
        finally:
            self.dismiss(None)

    async def _serve(self, holder: Holder, hello: inbound.Hello, checked_at: float) -> None:
        async with self._host.using(holder.campaign) as campaign:
            seat = seated(campaign.state, holder.name)
            feed = Feed(campaign, seat, hello.device, self._language, self)
            campaign.attach(feed)
            try:
                if hello.device and seat.role != "spectator":
                    await campaign.ensure_lane(seat.id, hello.device)
                # Check the token again if it may have been replaced before the feed was attached.
                if campaign.unseated_at >= checked_at or campaign.journal.is_shared:
                    await self._host.seat_of(hello.token)
                if not self._ended.called:
                    self._begin(feed, hello)
                await self._ended
            finally:
                feed.stop()

    def _begin(self, feed: Feed, hello: inbound.Hello) -> None:
        self.sender = feed.campaign.id
        self.feed, self._seat_key = feed, f"{feed.campaign.id} {feed.seat.id}"
        # Apply the seat's pending rate-limit delay now, so that reconnecting does not reset it.
        self._charge_rate(0)
        feed.wants_pointers, feed.takes_idle_pulse = hello.pointers, hello.idle_pulse
        if hello.changes:
            feed.keep_view(hello.view)
        feed.start(hello.after, hello.signs, hello.changes)
        self._drain_inbox()

    def _handle(self, feed: Feed, message: dict[str, Any]) -> None:
        kind = message.get("t")
        if kind == "witness":
            self._witness(feed, message)
        elif kind == "point":
            feed.campaign.pointers.take(feed, message)
        elif kind == "looking":
            feed.campaign.presence.set_looking(feed, message.get("on") is True)
            feed.campaign.journal.announce()
        elif kind in ("do", "rehearse", "enrol", "history", "ping") and not self._winding_down:
            self._unanswered += 1
            spawn(self._answer(feed, message))

    def _witness(self, feed: Feed, message: dict[str, Any]) -> None:
        nonce = inbound.bytes_in(message, "nonce", inbound.SHORTEST_NONCE)
        commitment = inbound.bytes_in(message, "commitment")
        if feed.seat.role == "player":
            if commitment:
                call = self._call_roll if message.get("answers_calls") is True else None
                feed.campaign.witnesses.promise(feed, feed.seat.id, commitment, call)
                feed.campaign.left_rolls.watch()
            if nonce:
                feed.campaign.witnesses.reveal(inbound.share(message, nonce))

    def _call_roll(self) -> None:
        self.send(_ROLL_CALL)

    async def _answer(self, feed: Feed, message: dict[str, Any]) -> None:
        id_ = message.get("id")
        assert self._hello is not None
        try:
            if message["t"] == "ping":
                feed.answer({"t": "pong"})
            elif message["t"] == "history":
                feed.history(inbound.whole_number(message, "before"))
            elif message["t"] == "enrol":
                await self._enrol(feed, message)
            elif message["t"] == "rehearse":
                # A roll that is left for a witness is made on the seat's own lane.
                device = None if message.get("witness") else self._hello.device
                await self._rehearse(feed, inbound.request(message, feed.seat.id, device))
            else:
                request = inbound.request(message, feed.seat.id, self._hello.device)
                perform = self._retry_while_full if message.get("retry") is True else self._perform
                seq = await perform(feed.campaign, request)
                feed.answer({"t": "done", "id": id_, "seq": seq})
        except Refusal as refusal:
            feed.answer(self._refused(id_ if isinstance(id_, str) else None, refusal))
        except (Unavailable, StoreError):
            self.dismiss(None)

    async def _rehearse(self, feed: Feed, request: Request) -> None:
        args, plan = await feed.campaign.rehearse(request)
        answer = {
            "t": "rehearsed",
            "id": request.id,
            "args": args,
            "plan": plan and plan.to_bytes(),
        }
        if feed.seat.role == "gm":
            answer["commitment"] = feed.campaign.state[LANES].commitments.get(feed.seat.id)
        feed.answer(answer)

    async def _enrol(self, feed: Feed, message: dict[str, Any]) -> None:
        key, voucher = inbound.bytes_in(message, "key"), inbound.bytes_in(message, "voucher")
        if key is None or not isinstance(message.get("id"), str):
            raise Refusal("bad_message", cause="id: a string; key: 32 bytes")
        campaign, seat, signature = feed.campaign, feed.seat.id, inbound.signature_in(message)
        await campaign.change(
            lambda: campaign.referee.enrol(campaign.state, seat, key, voucher, signature), seat
        )
        feed.answer({"t": "done", "id": message["id"], "seq": campaign.state.seq})

    async def _retry_while_full(self, campaign: Campaign, request: Request) -> int:
        """Perform a retry. A full shared disk cannot refuse it: its first try may yet commit."""
        while True:
            try:
                return await self._perform(campaign, request)
            except Refusal as refusal:
                if not (campaign.journal.is_shared and refusal.code == "storage_full"):
                    raise
            await deferLater(cast(Any, self._admission.reactor), FULL_DISK_SECONDS)

    async def _perform(self, campaign: Campaign, request: Request) -> int:
        started = perf_counter()
        try:
            seq = await campaign.perform(request, lambda: not self._ended.called)
        except (Refusal, Unavailable, StoreError):
            raise
        except Exception as error:
            # Refuse it, or it would be sent again for ever, unless the store did commit it.
            _log.failure("A command failed outside the rules")
            kept = await campaign.services.store.answer(campaign.id, request.seat, request.id)
            if kept is None:
                raise Refusal("internal_error") from error
            raise Unavailable from error
        self._admission.metrics.command_seconds.observe(perf_counter() - started)
        return seq

    def _refused(self, id_: str | None, refusal: Refusal) -> dict[str, Any]:
        self._admission.metrics.refusals.labels(refusal.code).inc()
        texts = self.feed.campaign.rulebook.texts if self.feed else TEXTS
        message = explain(refusal, self._language, texts)
        refused: dict[str, Any] = {"t": "refused", "id": id_, "code": refusal.code}
        if refusal.code == "faces_needed":
            refused["sides"] = refusal.details["sides"]
        return refused | {"message": message}
