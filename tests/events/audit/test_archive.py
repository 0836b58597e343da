import io
import random

import msgpack
import pytest
from attrs import evolve

from support.logs import (
    ANNE,
    CAMPAIGN,
    SIGNER,
    Log,
    another_face,
    archive_of,
    evening,
    read_archive,
    rechained,
    with_body,
)
from tablee.events.audit.archive import BadArchive, Header
from tablee.events.signing import Signer

EVENING = evening()
FULL = EVENING.archive()
FIRST_ROLL = next(record.seq for record in EVENING.records if record.mark)


def refusal(data):
    with pytest.raises(BadArchive) as caught:
        read_archive(data)
    return str(caught.value)


def items(data):
    return list(msgpack.Unpacker(io.BytesIO(data)))


def packed(values):
    return b"".join(map(msgpack.packb, values))


@pytest.mark.parametrize("seat", [None, ANNE])
def test_an_archive_gives_back_its_records(seat):
    reader, records = read_archive(EVENING.archive(seat))
    written = EVENING.seen_by(seat) if seat else EVENING.records
    assert reader.header == Header(CAMPAIGN, SIGNER.key, seat)
    assert records == written


def test_items_may_straddle_the_chunks_that_are_read():
    log = Log()
    for _ in range(20):
        log.do(ANNE, "say", text="é" * 9000)
    assert read_archive(log.archive())[1] == log.records


def test_a_changed_die_names_its_event():
    records = with_body(EVENING.records, FIRST_ROLL, another_face)
    assert refusal(archive_of(records)).startswith(f"event {FIRST_ROLL}: it does not match")


def test_a_changed_die_names_its_event_even_if_the_server_signs_it():
    records = rechained(with_body(EVENING.records, FIRST_ROLL, another_face))
    assert refusal(archive_of(records)).startswith(f"event {FIRST_ROLL}: its dice do not follow")


def test_an_archive_cut_anywhere_is_refused():
    header = len(msgpack.packb(items(FULL)[0]))
    for size in (*range(0, len(FULL), 41), len(FULL) - 1):
        assert ("cut short" if size >= header else "not a Tablée archive") in refusal(FULL[:size])


def test_an_archive_that_loses_its_last_event_is_refused():
    *kept, _, end = items(FULL)
    assert "not the one that the archive's end names" in refusal(packed([*kept, end]))


@pytest.mark.parametrize("tail", [b"\x00", b"\xc0", b"\xc1", b"\x81", FULL])
def test_nothing_may_follow_the_end(tail):
    assert "something follows" in refusal(FULL + tail)


def test_a_newer_format_is_refused_whole_and_says_so():
    header, *rest = items(FULL)
    assert "version 3, unknown or newer" in refusal(packed([header | {"version": 3}, *rest]))


def test_a_body_cannot_be_withheld_after_sealing():
    values = items(EVENING.archive(ANNE))
    values[FIRST_ROLL] = EVENING.records[FIRST_ROLL - 1].placeholder().to_wire()
    assert "changed after the server sealed it" in refusal(packed(values))


def test_a_seats_archive_cannot_pass_for_the_full_one():
    assert "missing from a full archive" in refusal(archive_of(EVENING.seen_by(ANNE)))


def test_only_the_key_that_the_log_names_can_sign_it():
    forged = archive_of(EVENING.records, signer=Signer(bytes(32)))
    assert "names another campaign or key" in refusal(forged)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"{}",
        b"SQLite format 3\0",
        b"\x91" * 5000,
        b"\xdd\xff\xff\xff\xff",
        b"\x82\xa6format\xaetablee.archive\xa7version" + b"\x91" * 1010 + b"\x01",
    ],
    ids=["empty", "json", "sqlite", "nested", "huge array", "nested version"],
)
def test_another_kind_of_file_is_refused(data):
    assert refusal(data) == "this is not a Tablée archive"


def test_an_endless_item_is_not_held_in_memory():
    header = msgpack.packb(items(FULL)[0])
    assert "event 1: it is malformed" in refusal(header + b"\xc6\x7f\xff\xff\xff" + bytes(2**25))


@pytest.mark.slow
@pytest.mark.parametrize("seat", [None, ANNE])
def test_any_flipped_bit_is_refused(seat):
    data, rng = EVENING.archive(seat), random.Random(1)
    bits = len(data) * 8
    header_and_end = [*range(0, 900, 3), *range(bits - 1700, bits, 7)]
    for bit in (*header_and_end, *rng.sample(range(bits), 700)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        assert refusal(bytes(flipped))


def test_a_time_that_no_calendar_holds_is_refused():
    records = rechained([*EVENING.records[:3], evolve(EVENING.records[3], at=2**53)])
    assert refusal(archive_of(records)) == "event 4: it is malformed"


def test_a_key_that_is_no_bytes_is_refused():
    records = with_body(EVENING.records[:3], 1, lambda body: body["data"].update(key={}))
    assert refusal(archive_of(rechained(records))).startswith("event 1: it is malformed")
