import pytest
from attrs import evolve

from support.logs import (
    ANNE,
    BRUNO,
    GM,
    SHARES,
    Log,
    another_face,
    evening,
    rechained,
    with_body,
    with_mark,
)
from tablee.clients.installed import installed_die_sizes
from tablee.events.audit.log import Auditor, BadEvent
from tablee.events.dice import DiceStream, Mark, Opening, Witness, hash_nonce
from tablee.events.serialize import unpack

EVENING = evening()


def proofs(records, whole=True):
    auditor = Auditor(installed_die_sizes(), whole=whole)
    return [proof for proof in map(auditor.check, records) if proof]


def fault(records, whole=True):
    with pytest.raises(BadEvent) as caught:
        proofs(records, whole)
    return str(caught.value)


def rolled():
    log = Log()
    return log, log.do(ANNE, "roll", expr="2d6")


def witnessed():
    log = Log()
    log.do(GM, "roll", expr="2d6", witnesses=[ANNE])
    return log, log.resolve(ANNE)


def test_each_roll_is_graded_by_what_the_log_shows():
    assert proofs(EVENING.records) == [
        *("proven", "proven", "proven", "no_nonce", "unnamed"),
        *("unwitnessed", "proven", "unwitnessed", "dropped"),
    ]


def test_a_roll_hidden_from_a_seat_is_sealed_for_her():
    assert proofs(EVENING.seen_by(ANNE)) == [
        *("proven", "proven", "sealed", "no_nonce", "unnamed"),
        *("unwitnessed", "proven", "sealed", "dropped"),
    ]


@pytest.mark.parametrize("seat", [GM, ANNE, BRUNO])
def test_an_honest_log_passes_from_wherever_a_client_starts(seat):
    records = EVENING.seen_by(seat)
    whole = proofs(records)
    for start in range(len(records)):
        found = proofs(records[start:], whole=False)
        assert found == whole[len(whole) - len(found) :]


def test_a_whole_log_starts_at_one():
    assert fault(EVENING.records[1:]) == "event 1: event 2 stands in its place"


def test_a_gap_and_a_repeat_are_caught():
    records = EVENING.records
    assert fault(records[:4] + records[5:]) == "event 5: event 6 stands in its place"
    assert fault(records[:5] + records[4:]) == "event 6: event 5 stands in its place"


def test_a_record_that_is_not_the_one_hashed_is_caught():
    records = [*EVENING.records[:4], evolve(EVENING.records[4], at=0)]
    assert fault(records) == "event 5: it does not match its hash in the chain"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (another_face, "its dice do not follow"),
        (lambda body: body["data"]["dice"].append(6), "its dice do not follow"),
        (lambda body: body["opening"].update(secret=bytes(32)), "its secret is not the one"),
        (lambda body: body["opening"].update(nonce=b"another"), "its nonce is not the one"),
        (lambda body: body.pop("opening"), "it is malformed"),
        (lambda body: body.pop("sides"), "it is malformed"),
        (lambda body: body.update(data=[]), "it is malformed"),
    ],
)
def test_a_forged_roll_is_caught_though_its_chain_holds(change, reason):
    log, seq = rolled()
    assert f"event {seq}: {reason}" in fault(rechained(with_body(log.records, seq, change)))


@pytest.mark.parametrize("change", [{"spent": bytes(32)}, {"lane": "s2/unopened"}])
def test_a_commitment_must_have_been_logged_before_the_roll(change):
    log, seq = rolled()
    assert "the log did not hold" in fault(rechained(with_mark(log.records, seq, **change)))


def test_a_commitment_is_spent_once():
    log, seq = rolled()
    assert f"event {seq + 1}: its roll spends" in fault(rechained(log.records + log.records[-1:]))


def test_an_unspent_commitment_cannot_be_replaced():
    records = Log().records
    assert "replaces a commitment" in fault(rechained(records + records[-1:]))


@pytest.mark.parametrize("start", [0, 5])
@pytest.mark.parametrize("step", [{}, {"step": 0}, {"step": 2}])
def test_dice_need_a_mark(start, step):
    log, seq = rolled()
    records = with_body(log.records, seq, lambda body: body.update(step))
    records[-1] = evolve(records[-1], mark=b"")
    reason = "a command that is over" if step else "no proof"
    assert reason in fault(rechained(records)[start:], whole=not start)


def test_a_later_command_cannot_draw_on_a_secret_that_is_out():
    log, seq = rolled()
    stream = DiceStream(Opening(**unpack(log.records[-1].body)["opening"]))
    foreseen = [stream.roll(6) for _ in range(4)][2:]
    log.do(BRUNO, "say", text="plus tard")

    def carry_on(body):
        body["step"], body["data"]["dice"] = seq, foreseen

    again = with_body(log.records, seq, carry_on)[seq - 1]
    assert "a command that is over" in fault(rechained([*log.records, evolve(again, mark=b"")]))


def test_a_roll_of_the_gm_cannot_pass_for_a_players():
    log = Log()
    seq = log.do(GM, "roll", expr="2d6")
    assert "passes for a player's" in fault(rechained(with_mark(log.records, seq, witnesses=None)))


@pytest.mark.parametrize("start", [0, 5])
def test_witnesses_must_be_named_in_an_intent(start):
    log, seq = witnessed()
    del log.records[seq - 2]
    assert "named in no intent" in fault(rechained(log.records)[start:], whole=not start)


@pytest.mark.parametrize("change", [{"witnesses": ()}, {"nonce_hash": b""}])
def test_the_roll_must_be_the_one_intended(change):
    log, seq = witnessed()
    assert "not the roll that was" in fault(rechained(with_mark(log.records, seq, **change)))


def test_a_witness_must_give_what_she_promised():
    log, seq = witnessed()
    other = Witness(ANNE, hash_nonce(SHARES[ANNE]), b"chosen afterwards")
    records = rechained(with_mark(log.records, seq, witnesses=(other,)))
    assert "nonce is not the one promised" in fault(records)


@pytest.mark.parametrize("seat", [GM, "s99"])
def test_only_a_player_can_be_a_witness(seat):
    log, seq = witnessed()
    records = log.records
    for at in (seq - 1, seq):
        (witness,) = Mark.from_bytes(records[at - 1].mark).witnesses
        records = with_mark(records, at, witnesses=(evolve(witness, seat=seat),))
    assert "is not a player" in fault(rechained(records))


def test_nothing_comes_between_an_intent_and_its_roll():
    log, _ = witnessed()
    log.do(GM, "toy.score")
    *before, result, meddling = log.records
    assert "does not hold its roll" in fault(rechained([*before, meddling, result]))
