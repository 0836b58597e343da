"""The page's verifier, written from docs/program/dice.md alone, agrees with Python's."""

import json
import shutil
from random import Random

import msgpack
import pytest
from attrs import evolve

from support import forged_logs
from support.logs import rechained
from support.signed_vectors import signed_verdict
from support.vectors import FILE, records_of, roster_of, verdict
from support.verify import in_node, verdicts_in_node
from tablee.clients.bots.simulation import Simulation
from tablee.clients.installed import installed_library
from tablee.events.serialize import to_sparse
from tablee.games import TABLE
from tablee.games.bundled.tarot.cards import Result, value_of
from tablee.projections.visibility import as_seen_by

VECTORS = json.loads(FILE.read_text())

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def test_the_hashes_streams_and_signature_of_the_vectors():
    assert in_node(vectors=VECTORS) == {
        "hash": VECTORS["hash"]["hash"],
        "commitment": VECTORS["commitment"]["commitment"],
        "nonce_hash": VECTORS["nonce_hash"]["hash"],
        "piece": VECTORS["piece"]["commitment"],
        "signed": [True, False],
        "faces": [stream["faces"] for stream in VECTORS["streams"]],
    }


def test_every_case_of_the_vectors():
    cases = VECTORS["cases"]
    found = verdicts_in_node(records_of(VECTORS, case) for case in cases)
    for case, each in zip(cases, found, strict=True):
        assert each == {"grades": case["grades"], "fault": case["fault"]}, case["name"]


def test_every_signed_case_of_the_vectors():
    cases = VECTORS["signed_cases"]
    given = [
        {
            "records": [each.to_wire() for each in records_of(VECTORS, case)],
            "roster": list(map(to_sparse, roster_of(VECTORS, case))),
        }
        for case in cases
    ]
    for case, each in zip(cases, in_node(signed=given), strict=True):
        assert each == {key: case[key] for key in ("grades", "signed", "fault")}, case["name"]


@pytest.mark.parametrize(
    ("forge", "outcome"),
    [
        (forged_logs.an_intent_under_a_true_head, "split"),
        (forged_logs.a_sealing_under_a_true_head, "unseen_seal"),
        (forged_logs.a_die_after_draws_that_are_wasted, "unplanned"),
        (forged_logs.a_mark_on_no_dice, "faces"),
        (forged_logs.a_role_changed_in_the_roster_alone, "roster"),
    ],
)
def test_a_log_that_is_forged_in_several_places(forge, outcome):
    records, roster = forge()
    found = signed_verdict(records, roster)
    last = found["fault"]["code"] if found["fault"] else [*found["grades"].values()][-1]
    assert last == outcome
    given = {"records": [e.to_wire() for e in records], "roster": list(map(to_sparse, roster))}
    assert in_node(signed=[given]) == [found]


@pytest.mark.slow
def test_each_games_page_module_declares_the_die_sizes_that_its_rules_do():
    library = installed_library()
    # The free table and the starters share the module of `custom`.
    own = {n: r for n, r in {**library.games, **library.addons}.items() if r.page.parent.name == n}
    assert in_node() == {name: dict(rules.audited_dice) for name, rules in own.items()}


@pytest.mark.parametrize("game", ["free", "guild", "gold", "sagas", "tarot"])
def test_a_log_played_by_bots_whole_or_redacted_from_anywhere(game):
    simulation = Simulation(installed_library().rulebook(game, ["luck"]), seed=3)
    full = [record for commit in simulation.play(250) for record in commit]
    player = next(seat for seat in simulation.state[TABLE].seats.values() if seat.role == "player")
    redacted = [as_seen_by(player, record) for record in full]
    starts = Random(1).sample(range(1, len(full) - 60), 25)
    logs = [full, redacted, full[starts[0] :], redacted[starts[1] :]]
    logs += [log[start : start + 60] for log in (full, redacted) for start in starts]

    expected = list(map(verdict, logs))
    assert verdicts_in_node(logs) == expected
    assert [each["fault"] for each in expected] == [None] * len(logs)
    assert "proven" in expected[0]["grades"].values()


@pytest.mark.parametrize("d10", [False, True])
def test_a_tarot_line_is_held_against_the_cards_that_were_turned(d10):
    simulation, honest = Simulation(installed_library().rulebook("tarot", ["luck"]), seed=3), []
    for commit in simulation.play(600):
        events = [msgpack.unpackb(each.body) | {"seq": each.seq} for each in commit]
        first = next((at for at, each in enumerate(events) if "sides" in each), len(events))
        for at, each in enumerate(events[first:], first):
            if each["type"] in ("tarot.drawn", "tarot.changed"):
                earlier = events[:at]
                if d10 == any(e["type"] == "tarot.card_turned" and "sides" in e for e in earlier):
                    honest.append([each, earlier])
    assert honest and all(in_node(told=honest))
    for line, _ in honest:
        line["data"]["values"].append(1)
        (line["data"].get("result") or {"extras": []})["extras"].append("cups.1")
    assert not any(in_node(told=honest))


def tarot_draw(*cards, extras=(), staked=2, bonus=2):
    """A draw's line and its earlier events. A card in a list is passed off as a court card."""
    events = [{"type": "tarot.staked", "data": {"bonus": staked}}]
    for card in (*cards, *extras):
        events.append({"type": "pile_drawn", "data": {"pile": "tarot", "positions": [0]}})
        if isinstance(card, list):
            events.append({"type": "tarot.court_drawn", "data": {}})
            events.append({"type": "tarot.court_seen", "data": {"piece": {"value": card[0]}}})
        else:
            events.append({"type": "tarot.card_turned", "data": {"piece": {"value": card}}})
    result = Result(cards[-1], tuple(extras))
    values = list(map(value_of, (result.card, *extras)))
    told = {"values": values, "result": {"card": result.card, "extras": list(extras)}}
    line = {"type": "tarot.drawn", "data": told | {"bonus": bonus, "total": result.points + bonus}}
    return [line, [each | {"seq": seq} for seq, each in enumerate(events)]]


def test_a_host_cannot_pick_among_later_tarot_cards_nor_change_the_bonus():
    honest = [
        tarot_draw(["cups.king"], "cups.7"),
        tarot_draw("cups.10", extras=["coins.10", "cups.8"]),
    ]
    forged = [
        tarot_draw(["cups.9"], "cups.7"),
        tarot_draw("cups.9", "cups.7"),
        tarot_draw("cups.10"),
        tarot_draw("cups.10", extras=["coins.10"]),
        tarot_draw("cups.10", extras=["cups.2", "cups.9"]),
        tarot_draw("cups.7", extras=["cups.1"]),
        tarot_draw("cups.7", bonus=0),
    ]
    assert in_node(told=honest + forged) == [True] * len(honest) + [False] * len(forged)


def altered(value, random):
    """The same shape, with one number, text, flag or run of bytes changed."""
    if isinstance(value, dict | list) and value:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = altered(value[key], random)
        return value
    if isinstance(value, bytes):
        return random.randbytes(len(value))
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    return {"s1": "s2", "s2": "s1"}.get(value, value + "0") if isinstance(value, str) else value


@pytest.mark.slow
def test_the_same_first_fault_wherever_a_log_is_altered_and_chained_again():
    honest = records_of(VECTORS, VECTORS["cases"][0])
    random, logs = Random(1), []
    for _ in range(300):
        at = random.randrange(len(honest))
        part = "mark" if honest[at].mark and random.random() < 0.5 else "body"
        changed = msgpack.packb(altered(msgpack.unpackb(getattr(honest[at], part)), random))
        log = [*honest[:at], evolve(honest[at], **{part: changed}), *honest[at + 1 : at + 8]]
        logs.append(rechained(log))

    expected = list(map(verdict, logs))
    for number, found in enumerate(verdicts_in_node(logs)):
        assert found == expected[number], number
    assert len({each["fault"]["code"] for each in expected if each["fault"]}) > 10
