"""Logs that a host forges in several places at once, each with the roster that it hands over.

A verifier that starts mid-log cannot tie its first record's contents to that record's head.
"""

from unittest import mock

from attrs import evolve, frozen

from support.cards import CardGame, Dealt, deal
from support.logs import ANNE, GM, rechained, with_body
from support.signed_vectors import KEYS, SignedLog, roster_before
from tablee.events.dice import Mark, Witness
from tablee.events.table import Enrolled
from tablee.games import GM_AND_PLAYERS, Commands, Event, Form
from tablee.games.contract.vault import PrivateVault
from tablee.games.engine.referee import Request

_commands = Commands()


@frozen
class _Thrown(Event):
    TYPE = "cards.thrown"
    dice: tuple[int, ...]


@_commands.add("cards.throw", GM_AND_PLAYERS, "play", Form(stakes={}))
def _draw_and_throw(act):
    deal(act)
    deal(act)
    act.emit(_Thrown((act.roll(20),)))


class _Wasteful(CardGame):
    events = (Dealt, _Thrown)
    commands = (*CardGame.commands, *_commands)


def a_die_after_draws_that_are_wasted():
    """The host writes the plan. With her nonce, it draws until the next die suits it."""
    log = SignedLog(_Wasteful())
    log.do(GM, "cards.shuffle")
    plan = {"dice": (("pile_drawn", (4, 3)),), "further": ("pile_drawn", _Thrown.TYPE)}
    log.give(log.planned(ANNE, "cards.throw", **plan))
    return log.records, []


def an_intent_under_a_true_head():
    """The GM has Anne's signed share, and then picks her own nonce."""
    log = SignedLog()
    before, private = log.state, dict(log.private)
    log.give(log.ask(GM), witness=ANNE)
    true_intent, (share,) = log.records[-2], Mark.from_bytes(log.records[-1].mark).witnesses
    log.state, log.private = before, private
    request = log.ask(GM, state=evolve(before, seq=true_intent.seq, head=true_intent.head))
    log.adopt(log.referee.perform(before, private, request, [Witness(ANNE, share.commitment)]))
    log.state = evolve(log.state, head=true_intent.head)
    log.adopt(log.referee.resolve(log.state, log.private, {share.commitment: share}))
    intent, roll = log.records[-2:]
    return [evolve(intent, head=true_intent.head), roll], roster_before(log.records, intent.seq)


def a_sealing_under_a_true_head():
    """The host has Anne's nonce, and then picks the order of the deck."""
    true, log, seal = SignedLog(CardGame()), SignedLog(CardGame()), PrivateVault.seal
    seq = true.do(GM, "cards.shuffle")
    with mock.patch.object(PrivateVault, "seal", lambda v, name, all_: seal(v, name, all_[::-1])):
        log.referee._entropy(1)
        log.do(GM, "cards.shuffle")
    assert log.records[-1].body != true.records[-1].body
    log.state = evolve(log.state, head=true.state.head)
    _, plan = log.referee.rehearse(log.state, log.private, Request(ANNE, "cards.draw", {}))
    log.give(log.ask(ANNE, "cards.draw", plan=plan.to_bytes(), state=true.state))
    sealing, *rest = log.records[seq - 1 :]
    return [evolve(sealing, head=true.state.head), *rest], roster_before(log.records, seq)


def a_mark_on_no_dice():
    """In the name of a seat that has a key, with a total of the host's choice."""

    def without_dice(body):
        del body["sides"]
        body["data"].update(dice=[], total=20)

    log = SignedLog()
    seq = log.do(ANNE, "roll", expr="1d20")
    return rechained(with_body(log.records, seq, without_dice)), []


def a_role_changed_in_the_roster_alone():
    """No line would tell the table that its GM rolls as a player, with no witness."""
    log = SignedLog()
    entry = Enrolled(log.state.seq + 1, GM, "player", KEYS[GM].key)
    seq = log.adopt(log.referee.note(log.state, GM, entry))
    return log.records[-2:], roster_before(log.records, seq - 1)
