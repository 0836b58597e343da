"""A plain TCP load balancer on loopback: any healthy server will do, and nothing is sticky."""

from twisted.internet import reactor
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import LoopingCall

from support.waiting import eventually, pause

CHECK_SECONDS = 1.0


class _End(Protocol):
    def __init__(self, balancer, received=None):
        self.balancer, self.received = balancer, received
        self.other, self.server_port = None, None

    def connectionMade(self):
        self.balancer.ends.add(self)
        self.transport.setTcpNoDelay(True)

    def dataReceived(self, data):
        if self.received is not None:
            self.received += data
        if self.other:
            self.other.transport.write(data)

    def connectionLost(self, reason):
        self.balancer.ends.discard(self)
        if self.other:
            self.other.transport.loseConnection()


class _Front(_End):
    def __init__(self, balancer, kept):
        super().__init__(balancer)
        self.kept = kept

    def connectionMade(self):
        super().connectionMade()
        self.transport.pauseProducing()
        Deferred.fromCoroutine(self._join())

    async def _join(self):
        healthy = sorted(self.balancer.healthy)
        for port in self.balancer.random.sample(healthy, len(healthy)):
            if back := await _connect(port, _End(self.balancer, self.kept)):
                self.other, back.other, self.server_port = back, self, port
                if self not in self.balancer.ends:
                    return back.transport.abortConnection()
                return self.transport.resumeProducing()
        return self.transport.abortConnection()


def _connect(port, end):
    endpoint = TCP4ClientEndpoint(reactor, "127.0.0.1", port, timeout=CHECK_SECONDS)
    return connectProtocol(endpoint, end).addErrback(lambda _: None)


class Balancer:
    def __init__(self, ports, random):
        self.random = random
        self.healthy = set(ports)
        self.ends = set()
        self._doors = []
        self._checking = LoopingCall(
            lambda: gatherResults([Deferred.fromCoroutine(self._check(each)) for each in ports])
        )
        self._stopped = self._checking.start(CHECK_SECONDS)

    def door(self):
        """An address for one client, and every byte that servers will have sent through it."""
        kept = bytearray()
        factory = Factory.forProtocol(lambda: _Front(self, kept))
        self._doors.append(reactor.listenTCP(0, factory, interface="127.0.0.1"))
        return f"http://127.0.0.1:{self._doors[-1].getHost().port}", kept

    def clients(self):
        return [end for end in self.ends if end.server_port]

    async def close(self):
        self._checking.stop()
        await self._stopped
        for door in self._doors:
            await door.stopListening()
        for end in list(self.ends):
            end.transport.abortConnection()
        await eventually(lambda: not self.ends)

    async def _check(self, port):
        answer = bytearray()
        if end := await _connect(port, _End(self, answer)):
            end.transport.write(b"GET /healthz HTTP/1.0\r\n\r\n")
            deadline = reactor.seconds() + CHECK_SECONDS
            while not answer and reactor.seconds() < deadline:
                await pause(0.02)
            end.transport.abortConnection()
        (self.healthy.add if b" 200 " in answer[:20] else self.healthy.discard)(port)
