"""A player cannot have an honest server log a request that verifiers would blame on it."""

import os
from contextlib import nullcontext

import pytest
from attrs import evolve, frozen

from support.logs import ANNE
from support.signed_vectors import KEYS, THROW, SignedLog, signed_verdict
from tablee.events.dice import Mark, hash_nonce
from tablee.events.requests import hash_asked, hash_request, request_statement
from tablee.events.serialize import pack, unpack
from tablee.games import GM_AND_PLAYERS, Commands, Event, Form, Game, Refusal
from tablee.server.websocket import inbound

commands = Commands()


@frozen
class Thrown(Event):
    TYPE = "aimed.thrown"
    dice: tuple[int, ...]


@commands.add("aimed.throw", GM_AND_PLAYERS, "play", Form(aim={"turn": 1}, stakes={}))
def throw(act, turn):
    act.emit(Thrown((act.roll(6),)))


class Aimed(Game):
    name = "aimed"
    events = (Thrown,)
    commands = tuple(commands)


def send(log, plan=THROW, **changes):
    honest, nonce = log.ask(ANNE, "toy.throw", plan=THROW), os.urandom(32)
    exact = pack(unpack(honest.exact) | changes)
    signed = evolve(honest.signed, asked=hash_asked(nonce, hash_request(exact), plan))
    statement = request_statement(Mark(ANNE, honest.commitment, hash_nonce(nonce), True), signed)
    signed = evolve(signed, signature=KEYS[ANNE].sign(statement))
    message = {"id": "1", "request": exact, "plan": plan, "signed": signed.to_plain()}
    request = inbound.request(
        message | {"nonce": nonce, "commitment": honest.commitment}, ANNE, None
    )
    log.adopt(log.referee.perform(log.state, log.private, request))


def test_true_does_not_pass_for_the_1_that_a_form_is_aimed_at():
    log = SignedLog(Aimed())
    for turn, outcome in ((True, pytest.raises(Refusal, match="bad_message")), (1, nullcontext())):
        request = log.ask(ANNE, "aimed.throw", turn=turn)
        with outcome:
            log.referee.perform(log.state, log.private, request)


def test_a_plain_request_is_taken():
    log = SignedLog()
    send(log, log.planned(ANNE).plan)
    assert list(signed_verdict(log.records)["grades"].values()) == ["proven"]


@pytest.mark.parametrize(
    "odd",
    [
        {"args": None},
        {"salt": {b"a key that the page cannot read": 1}},
        {"plan": pack({"secret": 0})},
        {"plan": pack({"further": "toy.thrown"})},
        {"plan": pack({"values": {"Force": "2"}})},
        {"plan": pack({b"other": 1})},
    ],
)
def test_a_request_that_verifiers_would_read_otherwise_is_refused(odd):
    with pytest.raises(Refusal, match="bad_message"):
        send(SignedLog(), **odd)
