"""What a client notices when its server cheats."""

import pytest
from attrs import evolve

from support.logs import ANNE, CAMPAIGN, GM, SIGNER, Log, another_face, rechained, with_body
from tablee.clients.trust import Trust
from tablee.events.dice import Witness, hash_nonce
from tablee.events.signing import Signer
from tablee.games.referee import Request
from tablee.projections.table import LANES


class Watch:
    """Anne's client, which came in at the end of a log and has seen none of it."""

    def __init__(self):
        self.log, self.trust = Log(), Trust()
        self.seq = self.log.state.seq
        self.welcome()

    def welcome(self, **changes):
        state = self.log.state
        lane = {"lane": ANNE, "commitment": state[LANES].commitments[ANNE]}
        campaign = {"key": SIGNER.key, "campaign": CAMPAIGN, "head": state.seq}
        self.trust.welcomed(campaign | lane | changes)

    def nonce(self):
        return self.trust.roll_fields("roll", None)["nonce"]

    def catch_up(self):
        """How often the client was called as a witness."""
        records, self.seq = self.log.records[self.seq :], len(self.log.records)
        return sum(self.trust.take(record)[1] for record in records)

    def intend(self):
        log, promise = self.log, Witness(ANNE, self.trust.witness_message()["commitment"])
        request = Request(GM, "roll", {"expr": "1d6"})
        log.adopt(log.referee.perform(log.state, log.private, request, [promise]))

    def resolve(self, *shares):
        nonces = {hash_nonce(share): share for share in shares}
        self.log.adopt(self.log.referee.resolve(self.log.state, self.log.private, nonces))

    def alarm(self):
        self.catch_up()
        (alarm,) = self.trust.alarms
        return alarm


@pytest.fixture
def watch():
    return Watch()


def test_an_honest_roll_moves_the_client_to_a_new_nonce_and_commitment(watch):
    nonce = watch.nonce()
    watch.log.do(ANNE, "roll", expr="1d6", nonce=nonce)
    watch.catch_up()
    fields = watch.trust.roll_fields("roll", None)
    assert fields["commitment"] == watch.log.state[LANES].commitments[ANNE]
    assert fields["nonce"] != nonce
    assert watch.trust.alarms == []


def test_other_faces_than_the_stream_gives(watch):
    seq = watch.log.do(ANNE, "roll", expr="1d6", nonce=watch.nonce())
    watch.log.records = rechained(with_body(watch.log.records, seq, another_face))
    assert "dice do not follow" in watch.alarm()


def test_a_roll_with_another_nonce_than_the_one_sent(watch):
    watch.nonce()
    watch.log.do(ANNE, "roll", expr="1d6", nonce=b"one that the server prefers")
    assert "spent without its nonce" in watch.alarm()


def test_a_roll_on_another_commitment_than_the_one_in_the_welcome(watch):
    watch.trust = Trust()
    watch.welcome(commitment=bytes(32))
    watch.log.do(ANNE, "roll", expr="1d6", nonce=watch.nonce())
    assert "used with another commitment" in watch.alarm()


def test_a_roll_on_a_lane_opened_after_the_nonce_left(watch):
    log = watch.log
    request = Request(ANNE, "roll", {"expr": "1d6"}, device="chosen", nonce=watch.nonce())
    log.adopt(log.referee.open_lane(log.state, ANNE, "chosen"))
    log.adopt(log.referee.perform(log.state, log.private, request))
    assert "used with another commitment" in watch.alarm()


def test_a_lane_opened_again_after_the_nonce_left(watch):
    watch.nonce()
    watch.log.adopt(watch.log.referee.open_lane(watch.log.state, ANNE, ""))
    assert "replaced unspent" in watch.alarm()


def test_stakes_that_change_after_the_nonce_left(watch):
    for stakes in (b"easy", b"easy", b"hard"):
        watch.trust.roll_fields("guild.roll", stakes)
    assert "stakes of guild.roll changed" in watch.alarm()


def test_another_key_on_coming_back(watch):
    watch.welcome(key=Signer(bytes(32)).key)
    assert "another key" in watch.alarm()


def test_a_receipt_that_is_forged_or_for_another_history(watch):
    seq = watch.log.do(ANNE, "say", text="a")
    watch.catch_up()
    honest = SIGNER.receipt(CAMPAIGN, seq, watch.log.state.head)
    other = SIGNER.receipt(CAMPAIGN, seq, bytes(32))
    for receipt in (honest, evolve(honest, signature=other.signature), other):
        watch.trust.take_receipt(receipt)
    forged, conflicting = watch.trust.alarms
    assert "not signed" in forged and "another history" in conflicting
    assert watch.trust.receipt == honest


def test_a_share_is_revealed_only_once_an_intent_names_it(watch):
    promise = watch.trust.witness_message()
    assert promise["nonce"] is None
    watch.intend()
    assert watch.catch_up()
    answer = watch.trust.witness_message()
    assert hash_nonce(answer["nonce"]) == promise["commitment"] != answer["commitment"]


def test_a_witness_who_answered_and_is_listed_as_missing(watch):
    watch.intend()
    watch.catch_up()
    watch.resolve()
    assert "listed as missing" in watch.alarm()


def test_a_witness_who_was_away_for_the_whole_roll_raises_no_alarm(watch):
    watch.intend()
    watch.resolve()
    watch.welcome()
    assert not watch.catch_up()
    assert watch.trust.alarms == []
