"""Moves that a host could make once it knows a signed request's dice."""

import pytest

from support.cards import CardGame
from support.logs import ANNE, BRUNO, GM, rechained, with_body
from support.signed_vectors import SignedLog, signed_verdict
from tablee.events.serialize import unpack
from tablee.games.bundled.tarot import GAME as TAROT


def last_grade(records):
    found = signed_verdict(records)
    assert found["fault"] is None
    return list(found["grades"].values())[-1]


def test_another_players_signed_roll_is_no_move():
    log = SignedLog()
    waiting = log.planned(ANNE)
    log.give(log.planned(BRUNO))
    log.give(waiting)
    assert last_grade(log.records) == "proven"


@pytest.mark.parametrize("chat", [0, 3])
@pytest.mark.parametrize(("bonus", "grade"), [(0, "proven"), (2, "stakes_moved")])
@pytest.mark.parametrize("changed", ["tarot.staked", "toy.thrown"])
def test_a_bonus_that_changes_once_the_dice_are_known(changed, bonus, grade, chat):
    """Her true command is logged. Chat shifts the id of its check, and costs no tick."""
    is_tarot = changed == "tarot.staked"
    log = SignedLog(*[TAROT] * is_tarot)
    if is_tarot:
        sheet = {"attributes": [{"name": "Force", "score": 0}], "skills": []}
        log.do(ANNE, "tarot.make_character", name="Ysolde", seat=ANNE, **sheet)
    waiting = log.planned(ANNE, "tarot.attempt" if is_tarot else "toy.throw")
    for _ in range(chat):
        log.do(BRUNO, "say", text="Courage")
    log.give(waiting)
    seq = next(each.seq for each in log.records if unpack(each.body)["type"] == changed)
    forged = with_body(log.records, seq, lambda body: body["data"].update(bonus=bonus))
    assert last_grade(rechained(forged) if bonus else log.records) == grade


def test_a_shuffle_is_a_move_even_in_another_players_signed_roll():
    log = SignedLog(CardGame())
    log.do(GM, "cards.shuffle")
    log.give(log.planned(BRUNO, "cards.draw"))
    waiting = log.planned(ANNE, "cards.draw")
    log.give(log.planned(BRUNO, "cards.shuffle_and_draw"))
    log.give(waiting)
    assert last_grade(log.records) == "stakes_moved"


@pytest.mark.parametrize("at", range(3))
def test_an_event_hidden_in_her_own_command_before_its_dice(at):
    log = SignedLog()
    start = log.state.seq
    log.give(log.planned(ANNE))
    records = [each.placeholder() if each.seq == start + 1 + at else each for each in log.records]
    if at:
        assert last_grade(records) == "stakes_moved"
    else:
        assert signed_verdict(records)["fault"]["code"] == "request"


def test_an_event_hidden_between_a_gms_intent_and_her_dice():
    log = SignedLog()
    end = log.give(log.planned(GM), witness=ANNE)
    assert last_grade(log.records) == "proven"
    records = [each.placeholder() if each.seq == end - 2 else each for each in log.records]
    assert last_grade(records) == "stakes_moved"


def test_a_secret_roll_shown_to_all():
    log = SignedLog()
    seq = log.give(log.ask(ANNE, mode="gm"))
    log.records = rechained(with_body(log.records, seq, lambda body: body.pop("to")))
    assert signed_verdict(log.records)["fault"] == {"seq": seq, "code": "request"}
