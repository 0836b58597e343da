from hashlib import sha256

import pytest
from attrs import evolve

from support.logs import CAMPAIGN, SIGNER
from tablee.events.hashing import tagged_hash
from tablee.events.record import NO_HEAD, Record, chain
from tablee.events.serialize import MALFORMED
from tablee.events.signing import Signer

RECORD = chain(NO_HEAD, 1, 1000, b"mark", b"s" * 16, b"body", None)


def by_the_manual(*parts):
    return sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()


def test_a_head_is_built_as_the_manual_says():
    digest = by_the_manual(b"tablee.body", b"s" * 16, b"body")
    seq, at = (1).to_bytes(8, "big"), (1000).to_bytes(8, "big")
    assert RECORD.head == by_the_manual(b"tablee.head", bytes(32), seq, at, b"mark", digest)


def test_parts_do_not_run_together():
    assert tagged_hash(b"tag", b"ab", b"c") != tagged_hash(b"tag", b"a", b"bc")


@pytest.mark.parametrize(
    "change", [{"seq": 2}, {"at": 1001}, {"mark": b""}, {"salt": b"t" * 16}, {"body": b"bodz"}]
)
def test_every_part_of_a_record_is_in_its_hash(change):
    assert Record.from_wire(RECORD.to_wire()).follows(NO_HEAD)
    assert not Record.from_wire(RECORD.to_wire() | change).follows(NO_HEAD)


def test_a_record_follows_one_head_only():
    assert not RECORD.follows(RECORD.head)


def test_a_placeholder_keeps_its_place_and_nothing_to_guess_from():
    wire = evolve(RECORD, audience=("s2",)).placeholder().to_wire()
    assert wire.keys() == {"seq", "at", "head", "mark", "digest"}
    assert Record.from_wire(wire).follows(NO_HEAD)


@pytest.mark.parametrize(
    "change", [{"seq": -1}, {"seq": True}, {"at": 1.5}, {"head": "text"}, {"salt": 7}, {"body": 7}]
)
def test_a_record_of_the_wrong_shape_is_refused(change):
    with pytest.raises(MALFORMED):
        Record.from_wire(RECORD.to_wire() | change)


def test_a_receipt_binds_key_campaign_seq_and_head():
    receipt = SIGNER.receipt(CAMPAIGN, 1, RECORD.head)
    assert receipt.is_signed(SIGNER.key, CAMPAIGN)
    assert not receipt.is_signed(Signer(bytes(32)).key, CAMPAIGN)
    assert not receipt.is_signed(b"not a key", CAMPAIGN)
    assert not receipt.is_signed(SIGNER.key, "another")
    assert not evolve(receipt, seq=2).is_signed(SIGNER.key, CAMPAIGN)
    assert not evolve(receipt, head=NO_HEAD).is_signed(SIGNER.key, CAMPAIGN)
