"""Cheats that take a host several steps, against the Python client and the page alike."""

import os

import pytest
from attrs import evolve

from support.logs import signed_request
from support.search.devices import TICK, PageDevice, PythonDevice, page_of_log
from support.search.host import CAMPAIGN, Host
from support.toy import ToyGame
from tablee.events.serialize import pack
from tablee.events.signing import Signer
from tablee.events.table import Enrolled
from tablee.games import Refusal
from tablee.games.engine.referee import Request
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features import FEATURES
from tablee.projections.table import LANES

OWN = Signer(bytes(32))
ROLL = "roll", {"expr": "1d20", "mode": "public"}
both = pytest.mark.parametrize("kind", ["python", "page"])


class Table:
    def __init__(self, folder, pages):
        self.host = Host(Rulebook(FEATURES, ToyGame(), []), os.urandom)
        self._folder, self._pages = folder, pages

    def sit(self, kind, name, seat):
        if kind == "page":
            return self.restart(PageDevice(name, seat, name, CAMPAIGN, self._pages, 0))
        return self.restart(PythonDevice(name, seat, name, CAMPAIGN, self._folder))

    def restart(self, device):
        self.host.hang_up(device)
        device.start()
        self.connect(device)
        return device

    def connect(self, device):
        self.host.connect(device)
        self.host.settle()

    def do(self, device, command, args):
        device.do(command, args)
        self.host.settle()

    def start_at(self, seq):
        """From now on, whoever connects is sent the events from this one."""
        host = self.host
        host._on_hello = lambda link, hello: Host._on_hello(host, link, hello | {"after": seq - 1})

    def intend(self):
        """A GM's intent that is not in the log, and names whoever has promised."""
        host = self.host
        request = Request("s1", *ROLL, nonce=os.urandom(32))
        return host.referee.perform(host.state, host.private, request, host.promised()).records[0]


@pytest.fixture
def table(tmp_path, pages):
    pages.forget()
    return Table(tmp_path, pages)


def grades(device):
    assert not device.errors
    return [each.grade for each in device.report()[0]]


def show(device, *records):
    device.receive(pack({"t": "events", "events": [each.to_wire() for each in records]}))


@both
def test_a_nonce_that_the_host_drew_out_of_her_unsigned(table, kind):
    anne, bruno, host = table.sit(kind, "anne", "s2"), table.sit(kind, "bruno", "s3"), table.host
    nonces = []

    def refuse(link, request):
        nonces.append(request.nonce)
        assert not request.signed
        raise Refusal("internal_error")

    host._on_rehearse = lambda *asked: Host._on_rehearse(host, *asked) | {"args": {"other": 1}}
    host.do = refuse
    table.do(anne, "toy.throw", {})
    del host._on_rehearse, host.do
    # The host now knows her dice, and has yet to give their plan.
    assert nonces
    table.do(anne, "toy.throw", {})
    assert set(grades(bruno)) == set(grades(anne)) == {"second_try"}
    table.do(anne, *ROLL)
    assert grades(bruno)[-1] == TICK


@both
def test_a_gm_who_passes_for_a_player_to_need_no_witness(table, kind):
    host = table.host
    host.commit(host.referee.note(host.state, "s1", Enrolled(host.state.seq + 1, "s1", "player")))
    entry = Enrolled(host.state.seq + 1, "s1", "player", OWN.key)
    host.commit(host.referee.note(host.state, "s1", entry))
    table.start_at(host.state.seq)
    send = host.send

    def first_view(link, message):
        if message["t"] == "view":
            host.send, shown = send, message["sections"]["table"]
            lie = shown | {"seats": [each | {"role": "player"} for each in shown["seats"]]}
            send(link, message | {"sections": message["sections"] | {"table": lie}})
        send(link, message)

    host.send = first_view
    anne = table.sit(kind, "anne", "s2")
    chosen = Request("s1", *ROLL, nonce=os.urandom(32))
    chosen = evolve(chosen, commitment=host.state[LANES].commitments["s1"])
    request, referee = signed_request(OWN, host.state, chosen), host.referee
    decision = referee._decide(host.state, host.private, request, host.seats["s1"], None)
    host.commit(referee._record(host.state, decision))
    assert TICK not in grades(anne)
    assert grades(anne) or anne.report()[1]


def test_a_page_gives_no_share_until_it_has_confirmed_its_history(table):
    anne, host = table.sit("page", "anne", "s2"), table.host
    host.hang_up(anne)
    for _ in range(3):
        host.perform(Request("s3", "say", {"text": "…"}))
    host.connect(anne)
    host.settle()
    promise = host.links[anne].promise
    # It starts afresh and keeps its promise. The host holds back the events that it has missed.
    anne.receive(pack({"t": "refused", "id": None, "code": "unknown_history", "message": ""}))
    host.hang_up(anne)
    for _ in range(3):
        host.perform(Request("s3", "say", {"text": "…"}))
    table.start_at(host.state.seq)
    host.connect(anne)
    anne.fetch = lambda *_: None
    host.settle()
    host.links[anne].promise = promise
    show(anne, table.intend())
    anne.fetch = lambda *query: pack(page_of_log(host.log, host.seats["s2"], *query))
    del host._on_hello
    anne.receive(pack({"t": "refused", "id": None, "code": "unknown_history", "message": ""}))
    table.connect(anne)
    assert not host.shares and not anne.report()[1]


def test_two_tabs_give_no_shares_to_two_histories(table):
    tabs = [table.sit("page", "anne", "s2") for _ in range(2)]
    host, promises = table.host, [link.promise for link in table.host.links.values()]
    for tab, promise in zip(tabs, promises, strict=True):
        for link in host.links.values():
            link.promise = promise
        show(tab, table.intend())
    assert len(host.shares) == 1


def test_a_witness_who_restarts_is_shown_an_earlier_intent(table):
    anne, host = table.sit("python", "anne", "s2"), table.host
    host.send_receipts()
    kept = host.state, dict(host.private), list(host.log)
    host.perform(Request("s3", "say", {"text": "…"}))
    show(anne, table.intend())
    host.hang_up(anne)
    host.state, host.private, host.log = kept
    table.restart(anne)
    show(anne, table.intend())
    assert len([each for each in host.shares.values() if each.signature]) == 1
    assert "witnessed is gone" in anne.report()[1][0]
