"""`Client`: a seat at a table, from Python. It reconnects, resumes and retries by itself."""

import os
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Self

from twisted.internet.defer import Deferred

from tablee.events.record import Record
from tablee.events.serialize import from_plain, pack
from tablee.events.signing import Receipt

from .connection import Connection
from .http.campaigns import Seat
from .proofs.dice import Trust
from .proofs.keys import Key
from .proofs.receipts import History
from .proofs.signing import is_as_given, needs_no_rehearsal
from .shared.changes import ReceivedSections
from .shared.lock import Lock
from .shared.wire import LARGEST_MESSAGE, Event, Refused, event_of

_ANSWERS = ("done", "refused", "rehearsed")


class Client:
    """`async with Client(seat) as table:` connects, and waits for the first view.

    With `after`, it reads every event after that one (0 for all); without, those that happen
    from now on. Each is given once, in order, whatever happens to the connection.
    """

    def __init__(
        self,
        seat: Seat,
        *,
        after: int | None = None,
        language: str = "en",
        device: str | None = None,
        receipts: str | PathLike[str] | None = None,
        on_pointer: Callable[[dict[str, Any]], object] | None = None,
    ) -> None:
        self.seat = seat.id
        self._on_pointer = on_pointer
        self.view: dict[str, Any] = {}
        self.presence: list[str] = []
        self.connected = False
        self._hello: dict[str, Any] = {
            "t": "hello",
            "token": seat.token,
            "lang": language,
            "device": device or os.urandom(9).hex(),
            "signs": True,
            "pointers": on_pointer is not None,
            "changes": True,
            "idle_pulse": True,
        }
        self._sections = ReceivedSections()
        self._cursor: int | None = None
        self._wanted_after = after
        self._events: deque[Event] = deque()
        file = None if receipts is None else Path(receipts)
        self._trust = Trust(History(file), file and file.parent, seat.campaign, seat.id)
        self._from_now = after is None
        self._pending: dict[str, Any] | None = None
        self._answer: dict[str, Any] = {}
        self._one_at_a_time = Lock()
        self._waiting: list[Deferred[None]] = []
        self._ended: Refused | None = None
        self._connection = Connection(
            seat.server, seat.campaign, self._opened, self._received, self._lost
        )

    @property
    def seq(self) -> int:
        """The last event received."""
        return max(self._cursor or 0, self._wanted_after or 0)

    @property
    def offers(self) -> list[dict[str, Any]]:
        """What this seat can do now."""
        return [offer for offer in self.view.get("offers", ()) if "blocked" not in offer]

    @property
    def tokens(self) -> dict[str, dict[str, Any]]:
        """By id, those that this seat sees on the table's map."""
        sections = self.view.items()
        return {name[6:]: each for name, each in sections if name.startswith("token.")}

    @property
    def alarms(self) -> list[str]:
        """Signs of a dishonest server: each roll, receipt or history that failed its check."""
        return self._trust.alarms

    @property
    def receipt(self) -> Receipt | None:
        """The latest head that the server has signed."""
        return self._trust.history.receipt

    @property
    def keys(self) -> list[Key]:
        """The keys that sign for the seats, this client's included."""
        roster = self._trust.roster
        found = dict.fromkeys((each.seat, each.key) for each in roster.entries if each.key)
        return [Key(*each, roster.speaks_for(*each), roster.is_accepted(*each)) for each in found]

    @property
    def key(self) -> Key | None:
        """This client's own, if it has somewhere to keep one."""
        signing = self._trust.signing
        return Key(self.seat, signing.key, True, True) if signing else None

    async def accept(self, key: Key) -> None:
        """Take a key for a friend's, or for another device of this seat, which then vouches."""
        if (signing := self._trust.signing) is None:
            self._trust.roster.accepted.add((key.seat, key.key))
        elif vouching := signing.accept(key.seat, key.key):
            async with self._one_at_a_time:
                await self._ask(vouching)

    async def __aenter__(self) -> Self:
        return await self.connect()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def connect(self) -> Self:
        self._connection.start()
        try:
            await self.until(lambda: self.connected)
            await self._enrol()
        except BaseException:
            await self.close()
            raise
        return self

    async def close(self) -> None:
        self._ended = self._ended or Refused("closed", "this client is closed")
        stopped = self._connection.stop()
        self._wake()
        await stopped

    async def do(self, command: str, /, *, faces: Sequence[int] | None = None, **args: Any) -> int:
        """Give a command, once, and return its last event's seq; the view then shows its result.

        It is aimed at the turn or check that the view shows, unless `args` name another.
        `faces` are those of physical dice.
        """
        async with self._one_at_a_time:
            await self.until(lambda: self.connected)
            return int((await self._ask(await self._message(command, args, faces)))["seq"])

    async def leave(self, witness: str, command: str, /, **args: Any) -> int:
        """As the GM, leave a roll to be made when that player next connects, with her as witness.

        Returns the seq of `roll_left`. It takes a client that signs.
        """
        async with self._one_at_a_time:
            await self.until(lambda: self.connected)
            await self._enrol()
            offer, args = self._aimed(command, args)
            stakes, signing = offer.get("stakes_hash"), self._trust.signing
            asked = {"t": "rehearse", "command": command, "args": args, "stakes": stakes}
            answer = await self._ask(asked | {"witness": witness})
            is_roll = answer["plan"] is not None and answer.get("commitment")
            if not (signing and is_roll and is_as_given(answer["args"], args, offer)):
                raise Refused("no_roll_to_leave", "only a signed roll of the GM's can be left")
            asked |= {"args": answer["args"], "plan": answer["plan"]}
            fields = signing.sign_left(asked, answer["commitment"], *self._trust.last_read)
            return int((await self._ask({"t": "do", "witness": witness, **fields}))["seq"])

    def point(self, kind: str, map: str, **place: Any) -> None:
        """Send a ping, a drag or a ruler. It is not answered, and may be dropped."""
        self._connection.send({"t": "point", "kind": kind, "map": map, **place})

    async def next_event(self) -> Event:
        await self.until(lambda: bool(self._events))
        return self._events.popleft()

    async def events(self) -> AsyncIterator[Event]:
        """Each event, until the client is closed. Raises `Refused` if the seat is sent away."""
        while True:
            try:
                yield await self.next_event()
            except Refused as refused:
                if refused.code != "closed":
                    raise
                return

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for a condition on this client, which is looked at after each message."""
        while not condition():
            if self._ended:
                raise Refused(self._ended.code, self._ended.message)
            self._waiting.append(Deferred())
            await self._waiting[-1]

    async def _ask(self, message: dict[str, Any]) -> dict[str, Any]:
        """Send a message, again after each reconnection, and return its answer."""
        message = message | {"id": os.urandom(12).hex()}
        if len(pack(message)) > LARGEST_MESSAGE:
            raise Refused("too_large", f"a message holds {LARGEST_MESSAGE} bytes at most")
        self._pending, self._answer = message, {}
        try:
            self._connection.send(message)
            await self.until(lambda: self._answer)
        finally:
            self._pending = None
        if self._answer["t"] == "refused":
            raise Refused(self._answer["code"], self._answer["message"])
        return self._answer

    async def _enrol(self) -> None:
        """A spectator, or a seat with too many keys, is refused, and goes on unsigned."""
        if (signing := self._trust.signing) and not signing.is_enrolled:
            with suppress(Refused):
                await self._ask({"t": "enrol", "key": signing.key})

    def _aimed(self, command: str, args: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The one open offer that fits, if any, and the arguments with its aim."""
        fitting = [
            offer
            for offer in self.view.get("offers", ())
            if offer["command"] == command
            and all(args.get(name, value) == value for name, value in offer["args"].items())
        ]
        open_ = [offer for offer in fitting if "blocked" not in offer]
        # With several to choose from, the server's refusal names the argument that is missing.
        offer = open_[0] if len(open_) == 1 else {}
        return offer, offer.get("args", {}) | args

    async def _message(
        self, command: str, args: dict[str, Any], faces: Sequence[int] | None
    ) -> dict[str, Any]:
        offer, args = self._aimed(command, args)
        stakes = offer.get("stakes_hash")
        message: dict[str, Any] = {"t": "do", "command": command, "args": args}
        if faces is not None:
            return message | {"faces": list(faces), "stakes": stakes}
        if not (stakes or (command == "say" and "[[" in str(args.get("text")))):
            return message
        await self._enrol()
        if self._trust.signing and self._trust.signing.is_enrolled:
            tidy, plan = {"mode": "public"} | args, None
            if not needs_no_rehearsal(command, tidy):
                answer = await self._ask(message | {"t": "rehearse", "stakes": stakes})
                tidy, plan = answer["args"], answer["plan"]
                if plan is None:
                    return message | {"stakes": stakes}
            if is_as_given(tidy, args, offer):
                return {"t": "do"} | self._trust.signed_fields(command, tidy, stakes, plan)
        return message | self._trust.roll_fields(command, args, stakes)

    def _opened(self) -> None:
        # With no event received yet, start where the caller, a welcome or a kept receipt says.
        starts = (self._wanted_after, self._trust.history.read_from)
        after = self._cursor or min((each for each in starts if each is not None), default=None)
        self._connection.send(self._hello | {"after": after})

    def _lost(self) -> None:
        self.connected = False
        self._wake()

    def _received(self, message: dict[str, Any]) -> None:
        kind = message.get("t")
        if kind == "welcome":
            self._welcomed(message)
        elif kind == "events":
            for wire in message["events"]:
                self._take(Record.from_wire(wire))
        elif kind == "view":
            sections = self._sections.take(message, is_first=not self.connected)
            self.view = self.view | sections
            self._hello["view"] = message.get("tag")
            for name, section in sections.items():
                if section is None and name.startswith(("token.", "tokens.")):
                    del self.view[name]
            seats = self.view.get("table", {}).get("seats", ())
            self._trust.meet({seat["id"]: seat["role"] for seat in seats})
            self.connected = True
        elif kind == "point" and self._on_pointer:
            self._on_pointer(message)
        elif kind == "roll_call":
            self._promise()
        elif kind == "presence":
            self.presence = message["seats"]
        elif kind == "receipt":
            self._trust.history.take_receipt(from_plain(message, Receipt))
        elif kind == "refused" and message["id"] is None:
            # Only a seq that the server gave, not one that the caller chose, proves a cut log.
            from_server = self._cursor or self._trust.history.read_from is not None
            if message["code"] == "unknown_history" and from_server:
                self._trust.history.shortened()
            self._ended = Refused(message["code"], message["message"])
            self._connection.stop()
        elif kind in _ANSWERS and self._pending and message["id"] == self._pending["id"]:
            self._answer = message
            if self._pending["t"] == "do":
                self._trust.answered(message.get("seq"))
        self._wake()

    def _welcomed(self, welcome: dict[str, Any]) -> None:
        self._trust.welcomed(welcome)
        self.seat = welcome["seat"]
        if self._wanted_after is None:
            self._wanted_after = welcome["head"]
        self._promise()
        if self._pending:
            self._connection.send(self._pending | {"retry": True})

    def _promise(self) -> None:
        self._connection.send(self._trust.witness_message() | {"answers_calls": True})

    def _take(self, record: Record) -> None:
        self._cursor = record.seq
        verdict, is_witness = self._trust.take(record)
        if is_witness:
            self._promise()
        if record.seq > (self._wanted_after or 0):
            event, signing = event_of(record, verdict), self._trust.signing
            # Its own enrolment is part of connecting, and not the first thing that happened next.
            if signing and event.data.get("key") == signing.key and self._starts_now(record.seq):
                self._wanted_after = record.seq
            else:
                self._events.append(event)

    def _starts_now(self, seq: int) -> bool:
        return self._from_now and self._wanted_after == seq - 1

    def _wake(self) -> None:
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            if not each.called:
                each.callback(None)
