"""A host cannot have the re-run skip an event unnoticed: `verify` fails, or `--strict` lists it."""

import io

import pytest
from click.testing import CliRunner

from support.logs import ANNE, BRUNO, GM, Log, archive_of, rechained, with_body
from support.played import LIBRARY
from tablee.clients import verify_archive
from tablee.events import table as e
from tablee.events.requests import vouch_statement
from tablee.events.signing import Signer
from tablee.server.cli import main

FREE = LIBRARY.games["free"]
NEVER_SHIPPED = [0, -1, "2", 2.0, True, b"2", [2]]


def played():
    """A log, and the seqs of its two commands, its two free rolls and its epoch."""
    log = Log(FREE)
    seqs = {"first": log.do(GM, "add_counter", name="Torches", value=3)}
    seqs["roll"] = log.do(ANNE, "roll", expr="1d8+2")
    seqs["epoch"] = log.state.seq + 1
    log.move()
    seqs["last"] = log.do(GM, "add_counter", name="Vivres", value=5)
    seqs["last roll"] = log.do(ANNE, "roll", expr="1d8+2")
    return log.records, seqs


RECORDS, AT = played()
BEFORE_EPOCH = RECORDS[: AT["epoch"] - 1]


def forged(changes, records=RECORDS, seat=None):
    if records is RECORDS and changes.keys() & {"first", "roll"}:
        # The epoch holds a signature of the events before it.
        records = BEFORE_EPOCH
    for where, change in changes.items():
        records = with_body(records, AT.get(where, where), change)
    return archive_of(rechained(records), seat)


def rules(named):
    return lambda body: body.get("cause", body["data"])["rules"].update(named)


def data(**fields):
    return lambda body: body["data"].update(fields)


def differences(archive):
    return verify_archive(io.BytesIO(archive)).differences


def verify(archive, *flags):
    return CliRunner().invoke(main, ["verify", "-", *flags], archive, catch_exceptions=False)


def test_an_honest_log_passes_strictly_and_a_seats_own_archive_cannot():
    assert verify(forged({}), "--strict").exit_code == 0
    own = forged({}, seat=ANNE)
    assert (verify(own).exit_code, verify(own, "--strict").exit_code) == (0, 3)
    assert f"events 1 to {len(RECORDS)}: a seat's archive" in verify(own, "--strict").stdout


@pytest.mark.parametrize("seat", [None, ANNE])
@pytest.mark.parametrize("version", NEVER_SHIPPED, ids=repr)
@pytest.mark.parametrize("where", ["first", "epoch", "roll"])
def test_a_version_that_never_shipped_fails(where, version, seat):
    for name in ("free", "tablee.counters", "tablee.release"):
        change = data(notation=version) if where == "roll" else rules({name: version})
        result = verify(forged({where: change}, seat=seat))
        assert result.exit_code == 1 and f"event {AT[where]}: " in result.stderr


def test_a_version_that_never_existed_does_not_cover_a_wrong_sum():
    result = verify(forged({"first": rules({"free": 0}), "roll": data(total=-9)}))
    assert result.exit_code == 1 and "which never existed" in result.stderr
    assert f"event {AT['roll']}: its dice make" in result.stdout


@pytest.mark.parametrize(
    ("changes", "where"),
    [
        ({"last": rules({"tablee.core": 1})}, "last"),
        ({"last": lambda body: body["cause"]["rules"].pop("tablee.release")}, "last"),
        ({"last": rules({"tablee.release": 1})}, "last"),
        ({"epoch": rules({"tablee.release": 9})}, "last"),
        ({"last": lambda body: body["cause"].update(rules={})}, "last"),
        ({"epoch": lambda body: body["data"].pop("rules")}, "epoch"),
        ({"roll": lambda body: body["data"].pop("notation")}, "roll"),
        # A newer version for one command alone, so as to have it skipped.
        ({"last": rules({"tablee.notation": 9})}, "last roll"),
        ({"first": rules({"tablee.notation": 9})}, "roll"),
    ],
)
def test_a_version_that_goes_back_fails(changes, where):
    found = differences(forged(changes))
    assert found[0].startswith(f"event {AT[where]}: it goes back from version")


def test_a_command_must_name_a_version_of_its_game():
    archive = forged({"first": lambda body: body["cause"]["rules"].pop("free")})
    assert differences(archive) == (f"event {AT['first']}: it names no version of free",)


def test_a_revealed_roll_is_held_to_the_notation_of_its_time():
    log = Log(FREE)
    latest, log.referee.rulebook = log.rulebook, log.rulebook.as_logged(None)
    old = log.do(GM, "roll", expr="1d6", mode="self")
    log.referee.rulebook = latest
    log.do(ANNE, "roll", expr="1d6")
    log.do(GM, "reveal", seq=old)
    assert differences(log.archive(ANNE)) == ()
    log.referee.rulebook = latest.as_logged(None)
    late = log.do(GM, "reveal", seq=log.do(GM, "roll", expr="1d6", mode="self"))
    assert differences(log.archive(ANNE))[0].startswith(f"event {late}: it goes back")


@pytest.mark.parametrize(
    ("where", "change", "listed"),
    [
        ("last", rules({"free": 9}), "event {last}: it was decided by another version"),
        ("last", rules({"tablee.music": 1}), "event {last}: it was decided by another version"),
        ("last roll", data(notation=9, total=-9), "event {end}: it was read by version 9"),
        ("last", lambda body: body.update(type="maps.shown"), "events {last} to {end}: they stop"),
        ("last", lambda body: body.update(v=9), "events {last} to {end}: they stopped"),
        ("last", data(value=[]), "events {last} to {end}: they stopped"),
        (
            "last",
            lambda body: (body.update(type="addon_added", data={"addon": "x"}), body.pop("cause")),
            "events {last} to {end}: ",
        ),
    ],
)
def test_what_cannot_be_run_again_is_no_failure_but_strict_lists_it(where, change, listed):
    archive = forged({where: change})
    lenient, strict = verify(archive), verify(archive, "--strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 3)
    assert lenient.stdout.splitlines()[-1].startswith("  NOT all checked")
    assert listed.format(last=AT["last"], end=len(RECORDS)) in strict.stdout


@pytest.mark.parametrize("later", [data(total=-9), data(notation=0)])
def test_free_rolls_and_versions_are_still_checked_after_the_rules_have_stopped(later):
    archive = forged({"last": lambda body: body.update(type="maps.shown"), "last roll": later})
    assert differences(archive)[0].startswith(f"event {AT['last roll']}: ")


def test_a_long_list_of_unchecked_events_still_reaches_the_last():
    log = Log(FREE)
    records, seqs = log.records, [log.do(ANNE, "roll", expr="1d6") for _ in range(105)]
    archive = forged(dict.fromkeys(seqs, data(notation=9)), records)
    unchecked = verify_archive(io.BytesIO(archive)).unchecked
    assert (len(unchecked), unchecked[0].first, unchecked[-1].last) == (100, seqs[0], seqs[-1])


@pytest.mark.parametrize(
    ("by", "event", "to", "words"),
    [
        (ANNE, e.RoleChanged(ANNE, "gm"), None, "not a GM's"),
        (ANNE, e.SeatRemoved(BRUNO), None, "not a GM's"),
        (GM, e.RoleChanged(ANNE, "gm"), (GM,), "hidden from part of the table"),
        (GM, e.AddonAdded("luck"), (GM,), "hidden from part of the table"),
        (ANNE, e.SeatJoined(ANNE, "Anne", "gm"), None, "a seat that is taken"),
        (GM, e.CampaignCreated("marais", "Autre", "free", (), b""), None, "creates the campaign"),
        (GM, e.Enrolled(8, ANNE, "player", bytes(32)), None, "not its sender's"),
        ("s9", e.Enrolled(8, "s9", "player", bytes(32)), None, "not at the table"),
        (GM, e.Enrolled(8, GM, "player", bytes(32)), None, "a role that it does not have"),
        (ANNE, e.Enrolled(8, ANNE, "player", bytes(32)), (ANNE,), "hidden from part"),
    ],
)
def test_an_event_of_the_table_that_no_server_writes_fails(by, event, to, words):
    log = Log(FREE)
    seq = log.adopt(log.referee.note(log.state, by, event, to))
    (found,) = differences(archive_of(log.records))
    assert found.startswith(f"event {seq}: ") and words in found


def test_an_epoch_cannot_begin_inside_a_command():
    log = Log(FREE)
    said = log.do(ANNE, "say", text="Bonsoir")
    log.move()
    inside = dict.fromkeys(range(said + 1, log.state.seq + 1), lambda b: b.update(step=said))
    (found,) = differences(forged(inside, log.records))
    assert found == f"event {said + 1}: it starts an epoch in the middle of another command"


def test_an_epoch_of_our_version_can_hold_nothing_that_the_rules_did_not_give():
    slipped = {AT["last"] - 1: lambda b: b.update(type="evening_started", data={"evening": 1})}
    assert "the rules give nothing more" in differences(forged(slipped))[0]


def test_a_free_roll_by_hand_needs_the_tables_leave():
    def by_hand(body):
        body.update(type="rolled", sides=[6], entered=True)
        body["data"] = {"expr": "1d6", "mode": "public", "total": 6, "dice": [6], "dropped": []}
        body["data"]["notation"] = 2

    log = Log(FREE)
    seq = log.do(ANNE, "say", text="6")
    assert "entered by hand" in differences(forged({seq: by_hand}, log.records))[0]


def test_the_report_gives_each_key_and_who_vouched_for_it():
    log, (phone, laptop, other) = Log(FREE), (Signer(bytes([n]) * 32) for n in range(3))
    word = phone.key, phone.sign(vouch_statement(ANNE, laptop.key))
    for key, vouching in ((phone.key, (None, None)), (laptop.key, word), (other.key, word)):
        log.adopt(log.referee.enrol(log.state, ANNE, key, *vouching))
    log.do(ANNE, "roll", expr="1d6")
    log.do(BRUNO, "roll", expr="1d6")
    first, second, third = verify_archive(io.BytesIO(log.archive())).keys
    assert [each.standing for each in (first, second, third)] == ["first", "vouched", "new"]
    assert (second.voucher, third.voucher) == (first.fingerprint, None)
    printed = verify(log.archive(), "--strict").stdout
    assert f"{first.fingerprint} of Anne (s2), event 8, the seat's first: nobody vouched" in printed
    assert f"{third.fingerprint} of Anne (s2), event 10, NEW" in printed
    assert "1 roll proven\n    0 of them signed by the roller; for 1," in printed
    assert "1 roll unproven (not signed" in printed


def test_a_later_release_is_left_unchecked_and_not_accused():
    report = verify_archive(io.BytesIO(forged({"last": rules({"tablee.release": 9})})))
    assert report.differences == () and report.not_run.startswith("1 commands")
