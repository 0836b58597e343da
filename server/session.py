"""One client's conversation, from its hello to its last command. It knows no socket."""

from typing import Any, Protocol

from twisted.internet.defer import Deferred

from ..events.plain import pack
from ..games import Refusal
from ..games.referee import Request, seated
from ..games.rulebook import explain
from ..games.texts import TEXTS
from . import messages
from .campaign import Unavailable
from .feed import Feed
from .host import Host
from .reactor import cancel, spawn
from .store import StoreError

HELLO_SECONDS = 10.0
MOST_UNANSWERED = 128


class Link(Protocol):
    def send(self, message: bytes) -> None: ...

    def hang_up(self, *, come_back: bool) -> None: ...

    def listen(self, listening: bool) -> None: ...


class Session:
    def __init__(self, host: Host, link: Link, language: str) -> None:
        self._host = host
        self._link = link
        self._language = language
        self._hello: messages.Hello | None = None
        self._early: list[dict[str, Any]] = []
        self._unanswered = 0
        self._ended: Deferred[None] = Deferred()
        self._deadline = host.services.reactor.callLater(HELLO_SECONDS, self.dismiss, None)
        self.feed: Feed | None = None

    def receive(self, payload: bytes) -> None:
        if self._ended.called:
            return
        try:
            message = messages.read(payload)
            if self.feed is not None:
                self._handle(self.feed, message)
            elif self._hello is not None:
                self._early.append(message)
                self._link.listen(len(self._early) < MOST_UNANSWERED)
            elif message.get("t") == "hello":
                self._language = messages.language_of(message.get("lang") or self._language)
                self._hello = messages.hello(message)
                spawn(self._attend(self._hello))
            elif message.get("t") == "do":
                raise Refusal("bad_message", cause="hello comes first")
        except Refusal as refusal:
            self.dismiss(refusal)

    def end(self) -> None:
        cancel(self._deadline)
        if not self._ended.called:
            self._ended.callback(None)

    def send(self, message: bytes) -> None:
        self._link.send(message)

    def answered(self) -> None:
        self._unanswered -= 1
        if self._unanswered == MOST_UNANSWERED // 2:
            self._link.listen(True)

    def dismiss(self, refusal: Refusal | None) -> None:
        if not self._ended.called:
            if refusal:
                self._link.send(pack(self._refused(None, refusal)))
            self.end()
            self._link.hang_up(come_back=refusal is None)

    async def _attend(self, hello: messages.Hello) -> None:
        cancel(self._deadline)
        try:
            holder = await self._host.seat_of(hello.token)
            async with self._host.using(holder.campaign) as campaign:
                seat = seated(campaign.state, holder.name)
                feed = Feed(campaign, seat, hello.device, self._language, self)
                campaign.attach(feed)
                try:
                    if hello.device and seat.role != "spectator":
                        await campaign.ensure_lane(seat.id, hello.device)
                    # A link reissued from now on dismisses the feed; this catches one before.
                    await self._host.seat_of(hello.token)
                    if not self._ended.called:
                        self._begin(feed, hello)
                    await self._ended
                finally:
                    feed.stop()
        except Refusal as refusal:
            self.dismiss(refusal)
        except (Unavailable, StoreError):
            pass
        finally:
            self.dismiss(None)

    def _begin(self, feed: Feed, hello: messages.Hello) -> None:
        self.feed = feed
        feed.start(hello.after)
        self._link.listen(True)
        while self._early:
            self._handle(feed, self._early.pop(0))

    def _handle(self, feed: Feed, message: dict[str, Any]) -> None:
        kind = message.get("t")
        if kind == "witness":
            self._witness(feed, message)
        elif kind in ("do", "history", "ping"):
            self._unanswered += 1
            if self._unanswered == MOST_UNANSWERED:
                self._link.listen(False)
            spawn(self._answer(feed, message))

    def _witness(self, feed: Feed, message: dict[str, Any]) -> None:
        nonce, commitment = messages.nonce(message), messages.digest(message, "commitment")
        if feed.seat.role == "player":
            if commitment:
                feed.campaign.witnesses.promise(feed, feed.seat.id, commitment)
            if nonce:
                feed.campaign.witnesses.reveal(nonce)

    async def _answer(self, feed: Feed, message: dict[str, Any]) -> None:
        id_ = message.get("id")
        try:
            if message["t"] == "ping":
                feed.answer({"t": "pong"})
            elif message["t"] == "history":
                feed.history(messages.whole_number(message, "before"))
            else:
                seq = await feed.campaign.perform(self._request(feed, message))
                feed.answer({"t": "done", "id": id_, "seq": seq})
        except Refusal as refusal:
            feed.answer(self._refused(id_ if isinstance(id_, str) else None, refusal))
        except (Unavailable, StoreError):
            self.dismiss(None)

    def _request(self, feed: Feed, message: dict[str, Any]) -> Request:
        assert self._hello is not None
        return messages.request(message, feed.seat.id, self._hello.device)

    def _refused(self, id_: str | None, refusal: Refusal) -> dict[str, Any]:
        texts = self.feed.campaign.rulebook.texts if self.feed else TEXTS
        message = explain(refusal, self._language, texts)
        refused: dict[str, Any] = {"t": "refused", "id": id_, "code": refusal.code}
        if refusal.code == "faces_needed":
            refused["sides"] = refusal.details["sides"]
        return refused | {"message": message}
