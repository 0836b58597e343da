"""A model of a store: each call takes effect at some instant between its start and its reply."""

from collections import defaultdict

from twisted.internet.defer import Deferred, succeed

from tablee.server.store import STATE, Conflict, Duplicate, Holder, StoreError, StoreFull, Tail


class Database:
    """One campaign's durable data."""

    def __init__(self):
        self.log = []
        self.listing = None
        self.answers = {}
        self.private = {}
        self.credentials = {}
        self.snapshots = defaultdict(lambda: None)
        self.ears = []

    def append(self, append):
        if append.command in self.answers:
            raise Duplicate(self.answers[append.command])
        last = self.log[-1].head if self.log else append.after
        if append.records[0].seq != len(self.log) + 1 or append.after not in (None, last):
            raise Conflict
        self.log += append.records
        self.listing = append.listing or self.listing
        if append.command:
            self.answers[append.command] = len(self.log)
        self.private = _updated(self.private, append.private)
        self.credentials = _updated(self.credentials, append.credentials)

    def holder(self, hash_):
        names = [name for name, each in self.credentials.items() if each == hash_]
        return Holder(self.listing.campaign, names[0]) if names else None

    def tail(self, after, limit):
        records = self.log[after : after + limit]
        return self.listing and Tail(len(self.log), self.log[-1].head, records, dict(self.private))


def _updated(values, changes):
    return {name: value for name, value in (values | dict(changes)).items() if value is not None}


class Store:
    """One server's way to the database."""

    def __init__(self, world, node):
        self._world, self._node, self._db = world, node, world.database
        self._notes, self._channels = world.pipe(), set()
        self._is_deaf = False
        self.damaged, self.is_stalled = {}, False

    def append(self, append):
        def write():
            # A new device that finds the disk full is sent away, and would end the evening.
            opens_lane = b"lane_opened" in append.records[0].body
            if not opens_lane and self._world.happens("full disk", 0.02):
                raise StoreFull
            self._db.append(append)
            if self._world.happens("lost reply", 0.02):
                raise StoreError

        return self._call(write)

    def read(self, campaign, after, limit):
        page = min(limit, self._world.random.choice((2, 7, 500)))
        return self._call(lambda: self._db.log[after : after + page])

    def report_damage(self, campaign, cause):
        return succeed(StoreError(cause))

    def answer(self, campaign, seat, command_id):
        return self._call(lambda: self._db.answers.get((seat, command_id)))

    def listing(self, campaign):
        return self._call(lambda: self._db.listing)

    def holder(self, credential_hash):
        return self._call(lambda: self._db.holder(credential_hash))

    def private(self, campaign):
        return self._call(lambda: dict(self._db.private))

    def snapshot(self, campaign, name=STATE):
        if self._world.happens("corrupt snapshot", 0.1):
            return self._call(lambda: (self._db.snapshots[name] or b"")[:-1] + b"?")
        return self._call(lambda: self._db.snapshots[name])

    def save_snapshot(self, campaign, snapshot, name=STATE):
        return self._call(lambda: self._db.snapshots.update({name: snapshot}))

    def write(self, statement, *given):
        return self._call(lambda: None)

    def tail(self, campaign, after, limit):
        return self._call(lambda: self._db.tail(after, limit))

    def heads(self, campaigns):
        return self._call(lambda: {id_: self._db.log[-1].head for id_ in campaigns if self._db.log})

    def broadcast(self, notes):
        def send():
            if self._world.happens("lost note", 0.02):
                raise StoreError
            for ear in self._db.ears:
                ear(notes)
            if self._world.happens("lost reply", 0.02):
                raise StoreError

        return self._call(send)

    def listen(self, hear, listening):
        def deliver(payloads):
            if self._node.is_alive:
                for payload in payloads:
                    hear(payload)

        def reconnect():
            self._is_deaf = False
            self._notes(self._node.run, listening, sorted(self._channels))

        def ear(notes):
            payloads = [payload for channel, payload in notes if channel in self._channels]
            if payloads and not self._is_deaf and self._world.happens("lost listener", 0.02):
                self._is_deaf = True
                self._world.clock.callLater(self._world.random.uniform(0, 5), reconnect)
            if payloads and not self._is_deaf:
                self._notes(self._node.run, deliver, payloads)

        self._listening = listening
        self._db.ears.append(ear)
        return succeed(None)

    def subscribe(self, channel, *, on):
        def take_effect():
            (self._channels.add if on else self._channels.discard)(channel)
            if on and not self._is_deaf:
                self._notes(self._node.run, self._listening, [channel])

        self._notes(take_effect)

    def _call(self, effect):
        world, node, reply = self._world, self._node, Deferred()
        # What a server sent just before it died may still reach a database on another machine.
        outlives = node.is_alive and world.is_shared and world.random.random() < 0.5

        def take_effect():
            try:
                if not (node.is_alive or outlives) or world.happens("store error", 0.003):
                    raise StoreError
                result = effect()
            except StoreError as error:
                result = error
            world.clock.callLater(world.latency(), node.run, answer, result)

        def answer(result):
            result = result if node.is_alive else StoreError()
            (reply.errback if isinstance(result, StoreError) else reply.callback)(result)

        world.clock.callLater(world.latency(), take_effect)
        return reply
