"""What must hold however a gold table is played."""

import random

import pytest

from support.gold import Meddler
from support.random_play import answers, pick
from tablee.clients.installed import installed_die_sizes
from tablee.events.audit.log import Auditor
from tablee.games import CHARACTERS, CHECKS, TABLE, Refusal
from tablee.games.bundled.gold import GAME
from tablee.games.bundled.gold.events import (
    Harmed,
    MarkCarried,
    Rolled,
    Sacrificed,
    Settled,
    Spared,
)
from tablee.games.bundled.gold.projections import ROLLS, SHEETS
from tablee.games.testing import Bench
from tablee.projections import snapshot

pytestmark = pytest.mark.slow


def seated(bench):
    return [seat.id for seat in bench[TABLE].seated()]


def table(seed, *addons):
    bench = Bench(GAME, *addons, seed=seed)
    for name in "ABC":
        bench.join(name)
    return bench, random.Random(seed)


def check_invariants(bench):
    rolls = bench[ROLLS].values()
    assert {roll.check for roll in rolls if not roll.settled} == set(bench[CHECKS])
    busy = [character for check in bench[CHECKS].values() for character in check.characters]
    assert len(busy) == len(set(busy))
    assert not any(bench[SHEETS][character].dead for character in busy)
    assert set(bench[SHEETS]) == {id_ for id_, c in bench[CHARACTERS].items() if not c.retired}
    for roll in rolls:
        for side in roll.sides:
            assert len(side.dangers) == len(side.motivations)
            assert not roll.outcome or len(side.dice) == side.score + len(side.motivations)
            assert not side.peril or roll.result(side.character).outcome == "failure"


def test_offers_are_accepted_every_event_is_reached_and_the_log_gives_the_state():
    # Only a file brings that one. Tables are added for as long as a rare event is missing.
    wanted, reached = set(GAME.events) - {MarkCarried}, set()
    for seed, addons in enumerate([(), *[(Meddler(),)] * 11]):
        if seed > 2 and wanted <= reached:
            break
        bench, rng = table(seed, *addons)
        for _ in range(500):
            seat, command, args = pick(bench, seated(bench), rng)
            reached |= set(map(type, bench.do(seat, command, **args)))
            check_invariants(bench)
        assert bench.replayed() == bench.state
        for seat in seated(bench):
            assert bench.replayed(seat).play == bench.state.play
        projector, versions = bench.rulebook.projector, bench.rulebook.versions
        stored = snapshot.dump(projector, bench.state, versions)
        assert snapshot.load(projector, stored, versions) == bench.state
        auditor = Auditor(installed_die_sizes(), whole=True)
        assert "no_nonce" in {auditor.check(record) for record in bench.records}
    assert wanted <= reached


def test_leading_offers_and_passes_alone_start_an_empty_table_and_keep_it_going():
    (bench, rng), events = table(0), []
    for _ in range(300):
        seat, offer = rng.choice(
            [
                (seat, offer)
                for seat in seated(bench)
                for offer in bench.offers(seat)
                if offer.get("rank") == "lead" or offer["command"] == "pass"
                if not offer.get("override")
            ]
        )
        events += bench.do(seat, offer["command"], **offer["args"], **answers(offer["fields"], rng))
    assert sum(isinstance(each, Rolled) for each in events[len(events) // 2 :]) > 20
    endangered = sum(isinstance(each, Settled) and bool(each.harm) for each in events)
    answered = sum(isinstance(each, Sacrificed | Harmed | Spared) for each in events)
    waiting = sum(bool(side.peril) for roll in bench[ROLLS].values() for side in roll.sides)
    assert 0 < answered == endangered - waiting


def test_a_command_that_comes_too_late_or_from_the_wrong_seat_is_refused_or_sound():
    (bench, rng), earlier, refused = table(7, Meddler()), [], 0
    for _ in range(300):
        seat, command, args = pick(bench, seated(bench), rng)
        bench.do(seat, command, **args)
        earlier.append((command, args))
        command, args = rng.choice(earlier[-10:])
        before = bench.state
        try:
            bench.do(rng.choice(seated(bench)), command, **args)
        except Refusal:
            assert bench.state is before
            refused += 1
        check_invariants(bench)
    assert refused > 100
    assert bench.replayed() == bench.state
