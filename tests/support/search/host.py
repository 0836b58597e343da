"""A small server on the real referee, with no clock. `Forger` overrides its steps to cheat."""

from collections import deque
from types import SimpleNamespace

from attrs import evolve

from tablee.events.dice import Witness, lane_name
from tablee.events.serialize import pack, to_plain, to_sparse, unpack
from tablee.events.signing import Signer
from tablee.games import Refusal
from tablee.games.contract.rules import Scene
from tablee.games.engine.referee import Referee, keep
from tablee.games.views.build import offers
from tablee.projections.table import LANES, ROSTER, TABLE
from tablee.projections.visibility import as_seen_by
from tablee.server.websocket import inbound

from .devices import page_of_log

CAMPAIGN = "marais"
_MOST_MESSAGES = 200


class Host:
    def __init__(self, rulebook, entropy):
        self.rulebook, self.entropy, self.signer = rulebook, entropy, Signer(entropy(32))
        self.referee = Referee(rulebook, lambda: 1_700_000_000_000, entropy)
        self.log, self.private, self.links, self.shares = [], {}, {}, {}
        self._inbox, self._answers = deque(), {}
        self.offered = {"roll", "toy.throw", "tarot.attempt"}
        """The commands in the views that it sends. The others would only slow the search."""
        self.adopt(self.referee.found(CAMPAIGN, "Les Marais", "Arbitre", self.signer.key))
        for name in ("Anne", "Bruno", "Carl"):
            self.adopt(self.referee.join(self.state, name, "player"))
        self.seats = self.state[TABLE].seats

    def adopt(self, change):
        self.state = change.state
        self.log += change.records
        keep(self.private, change)

    def commit(self, change):
        self.adopt(change)
        self.send_events()
        return self.state.seq

    def connect(self, device):
        """A new socket for this device. What was on its way on the old one is lost."""
        self.hang_up(device)
        seat = self.seats[device.seat]
        link = SimpleNamespace(device=device, seat=seat, cursor=None, promise=None, view=None)
        self.links[device] = link
        device.send = lambda packed: self.heard(link, unpack(packed))
        device.fetch = lambda *query: pack(page_of_log(self.log, seat, *query))
        device.opened()

    def hang_up(self, device):
        if self.links.pop(device, None):
            device.lost()

    def heard(self, link, message):
        if message["t"] != "witness":
            self._inbox.append((link, message))
            return
        link.promise = message.get("commitment")
        if message.get("nonce"):
            share = inbound.share(message, message["nonce"])
            self.shares[share.commitment] = share

    def send(self, link, message):
        if self.links.get(link.device) is link:
            link.device.receive(pack(message))
            if not link.device.is_open:
                self.hang_up(link.device)

    def settle(self):
        """Answer messages until there are none."""
        for _ in range(_MOST_MESSAGES):
            if not self._inbox:
                return
            link, message = self._inbox.popleft()
            if self.links.get(link.device) is link:
                self._handle(link, message)

    def send_events(self):
        for link in list(self.links.values()):
            if link.cursor is not None and link.cursor < len(self.log):
                records, link.cursor = self.log[link.cursor :], len(self.log)
                events = [as_seen_by(link.seat, each).to_wire() for each in records]
                self.send(link, {"t": "events", "events": events})

    def send_view(self, link):
        if link.cursor is not None and link.view is not self.state.play:
            link.view, table = self.state.play, self.state[TABLE]
            seats = [{"id": each.id, "role": each.role} for each in table.seats.values()]
            named = {"campaign": CAMPAIGN, "name": table.name, "game": table.game, "addons": []}
            offered = self.offers(link.seat.id, self.offered)
            sections = {"table": named | {"seats": seats}, "offers": offered}
            self.send(link, {"t": "view", "seq": self.state.seq, "sections": sections})

    def offers(self, seat, names=None):
        commands = self.rulebook.commands
        listed = [each for name, each in commands.items() if names is None or name in names]
        return offers(Scene(self.rulebook, self.state, self.seats[seat]), "en", listed)

    def send_receipts(self):
        receipt = self.signer.receipt(CAMPAIGN, self.state.seq, self.state.head)
        for link in list(self.links.values()):
            if link.cursor is not None:
                self.send(link, {"t": "receipt", **to_plain(receipt)})

    def welcome(self, link):
        return {
            "t": "welcome",
            "seat": link.seat.id,
            "role": link.seat.role,
            "head": self.state.seq,
            "campaign": CAMPAIGN,
            "key": self.signer.key,
            "lane": link.lane,
            "commitment": self.state[LANES].commitments.get(link.lane),
            "roster": list(map(to_sparse, self.state[ROSTER].entries)),
        }

    def promised(self):
        players = (each for each in self.links.values() if each.seat.role == "player")
        found = {each.seat.id: each.promise for each in players if each.promise}
        return [Witness(*each) for each in found.items() if each[1] not in self.shares]

    def perform(self, request, witnesses=None):
        """Returns the seq of the command's last event."""
        witnesses = self.promised() if witnesses is None else witnesses
        seq = self.commit(self.referee.perform(self.state, self.private, request, witnesses))
        return self.resolve() if self.state[LANES].intent else seq

    def resolve(self):
        return self.commit(self.referee.resolve(self.state, self.private, self.shares))

    def do(self, link, request):
        return self.perform(request)

    def _handle(self, link, message):
        try:
            answer = getattr(self, f"_on_{message['t']}")(link, message)
        except Refusal as refusal:
            answer = {"t": "refused", "code": refusal.code, "message": ""}
        except Exception as error:
            answer = self.failed(error)
        if answer:
            self.send(link, answer | {"id": message.get("id")})

    def failed(self, error):
        raise error

    def _on_hello(self, link, message):
        link.device_id = message["device"]
        link.lane = lane_name(link.seat.id, link.device_id)
        if link.lane not in self.state[LANES].commitments:
            self.commit(self.referee.open_lane(self.state, link.seat.id, link.device_id))
        self.send(link, self.welcome(link))
        link.cursor = min(message.get("after") or 0, len(self.log))
        self.send_events()
        self.send_view(link)

    def _on_enrol(self, link, message):
        given = (message.get(name) for name in ("key", "voucher", "signature"))
        if change := self.referee.enrol(self.state, link.seat.id, *given):
            self.commit(change)
        return {"t": "done", "seq": self.state.seq}

    def _on_rehearse(self, link, message):
        request = inbound.request(message, link.seat.id, link.device_id)
        if request.command == "reveal":
            return {"t": "rehearsed", "args": request.args, "plan": None}
        args, plan = self.referee.rehearse(self.state, self.private, request)
        return {"t": "rehearsed", "args": args, "plan": plan and plan.to_bytes()}

    def _on_do(self, link, message):
        request = inbound.request(message, link.seat.id, link.device_id)
        if request.command == "reveal":
            request = evolve(request, past=(self.log[request.args["seq"] - 1],))
        if request.id not in self._answers:
            self._answers[request.id] = self.do(link, request)
        return {"t": "done", "seq": self._answers[request.id]}

    def _on_history(self, link, message):
        shown = page_of_log(self.log[: message["before"] - 1], link.seat, "", "")
        self.send(link, {"t": "history", "events": shown["events"]})

    def _on_ping(self, link, message):
        return {"t": "pong"}
