"""The rules are run again on a full archive, and find what does not follow from the dice."""

import io

import pytest

from support.cards import CardGame
from support.logs import ANNE, BRUNO, GM, Log, archive_of, rechained, with_body
from support.played import LIBRARY, played, records_in
from tablee.clients import verify_archive
from tablee.events.serialize import unpack
from tablee.games.contract.vault import PrivateVault
from tablee.games.engine.referee import Request
from tablee.games.library import Library


def report_of(records, seat=None):
    return verify_archive(io.BytesIO(archive_of(records, seat)))


def forged(game, kind, change):
    """A bots' game up to its first such event, changed and signed again by another server."""
    records = records_in(played(game))
    bodies = ((each.seq, unpack(each.body)) for each in records)
    # A clock sets a counter too, but not as its command's first event.
    firsts = ((seq, x) for seq, x in bodies if x["type"] != "counter_set" or "cause" in x)
    seq = next(seq for seq, body in firsts if body["type"] == kind)
    end = next(each.seq for each in records[seq:] if "step" not in unpack(each.body))
    own = Log().state.lasting["table"]
    records = with_body(
        records[: end - 1], 1, lambda body: body["data"].update(campaign=own.campaign, key=own.key)
    )
    return rechained(with_body(records, seq, change)), seq


def plus_one(name):
    return lambda body: body["data"].update({name: body["data"][name] + 1})


@pytest.mark.parametrize("game", ["guild", "gold", "sagas", "tarot", "free"])
@pytest.mark.slow
def test_honest_play_gives_the_same_events(game):
    report = verify_archive(io.BytesIO(played(game)))
    assert (report.differences, report.not_run) == ((), None)
    assert report.commands_run > 100 and report.free_rolls_run


def test_honest_piles_are_opened_and_counted():
    assert sum(verify_archive(io.BytesIO(played(game))).piles_counted for game in ("tarot", "free"))


@pytest.mark.parametrize(
    ("game", "kind", "change", "words"),
    [
        ("guild", "guild.rolled", plus_one("bonus"), "the rules give bonus"),
        ("guild", "guild.rolled", lambda body: body["data"].update(outcome="no_and"), "outcome"),
        ("gold", "gold.rolled", plus_one("margin"), "the rules give margin"),
        ("sagas", "sagas.rolled", plus_one("total"), "the rules give total"),
        ("tarot", "tarot.drawn", plus_one("total"), "the rules give total"),
        ("free", "rolled", plus_one("total"), "its dice make"),
        ("free", "luck.received", lambda body: body.update(to=["s1", "s2"]), "the audience"),
        ("free", "counter_set", lambda body: body.pop("cause"), "no command gave it"),
        ("free", "counter_set", lambda body: body.update(by="s2"), "the rules refuse"),
    ],
)
def test_an_outcome_that_does_not_follow_is_named(game, kind, change, words):
    records, seq = forged(game, kind, change)
    first, *_ = report_of(records).differences
    assert first.startswith(f"event {seq}: ") and words in first


def test_stakes_other_than_those_that_the_roller_named_are_found():
    records, _ = forged("guild", "guild.rolled", lambda body: body["opening"].update(stakes=b"x"))
    assert "stakes of the roll have just changed" in report_of(records).differences[0]


def test_stakes_are_read_from_the_opening_beside_the_mark_and_from_no_other():
    log = Log(LIBRARY.games["free"])
    seq = log.do(ANNE, "say", text="[[1d6]]")
    args = {"text": "[[1d6]]", "to": []}
    cause = {"command": "say", "args": args, "rules": log.rulebook.logged_versions}
    decoy = {"secret": b"s", "nonce": b"n"}
    records = with_body(log.records, seq - 1, lambda b: b.update(cause=cause, opening=decoy))
    assert report_of(rechained(records)).differences == ()
    records = with_body(records, seq, lambda body: body["opening"].update(stakes=b"x"))
    assert "stakes of the roll have just changed" in report_of(rechained(records)).differences[0]


def test_a_roll_that_names_no_stakes_is_counted():
    named, _ = forged("guild", "guild.rolled", lambda body: None)
    left_out, _ = forged("guild", "guild.rolled", lambda body: body["opening"].pop("stakes"))
    assert (report_of(named).without_stakes, report_of(left_out).without_stakes) == (0, 1)


def test_a_seats_archive_has_its_free_rolls_added_up():
    log = Log(LIBRARY.games["free"])
    log.do(GM, "roll", expr="1d6", mode="self")
    seq = log.do(ANNE, "roll", expr="4d6k3")
    log.records = rechained(with_body(log.records, seq, plus_one("total")))
    (difference,) = report_of(log.seen_by(ANNE), ANNE).differences
    assert difference.startswith(f"event {seq}: its dice make")


def test_the_rolls_of_a_message_come_in_the_order_of_its_text():
    log = Log(LIBRARY.games["free"])
    log.do(ANNE, "say", text="[[1D20\N{NO-BREAK SPACE}− 1 épée # à deux mains]] puis [[ d% ]]")
    seq = log.do(ANNE, "say", text="[[1d6]] [[1d20]]") - 2
    swapped = with_body(log.records, seq, lambda body: body["data"].update(text="[[1d20]] [[1d6]]"))
    assert report_of(rechained(swapped)).differences == (
        f"event {seq}: its rolls are not those of its text, in their order",
    )


def test_a_promise_that_outlives_its_players_role_spoils_no_archive():
    log = Log(LIBRARY.games["free"])
    promotion = Request(GM, "set_role", {"seat": ANNE, "role": "gm"})
    log.adopt(log.referee.perform(log.state, log.private, promotion))
    log.do(GM, "roll", expr="1d6", witnesses=[ANNE, BRUNO])
    log.resolve(ANNE, BRUNO)
    assert report_of(log.records).rolls == {"proven": 1}


def test_a_pile_stacked_and_declared_so_is_found(monkeypatch):
    """To a verifier that runs no rules, such a pile is what it says that it is."""
    monkeypatch.setattr("tablee.clients.installed.load_library", lambda _: Library([CardGame()]))
    log, seal = Log(CardGame()), PrivateVault.seal
    monkeypatch.setattr(PrivateVault, "seal", lambda vault, name, _: seal(vault, name, ["sun"] * 4))
    seq = log.do(GM, "cards.shuffle")
    opened = log.do(GM, "cards.show")
    declared = with_body(log.records, seq, lambda body: body["data"].update(among={"sun": 4}))
    among, count = report_of(rechained(declared)).differences
    assert among.startswith(f"event {seq}: in pile_sealed, the rules give among")
    assert count.startswith(f"event {opened}: the pile that it opens did not hold")
