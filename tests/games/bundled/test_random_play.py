"""What must hold however a table is played."""

import random

import pytest

from support.random_play import pick
from tablee.clients.installed import installed_die_sizes
from tablee.events.audit.log import Auditor
from tablee.events.table import Struck
from tablee.games import CHECKS, STRESS, TABLE, TURNS
from tablee.games.bundled.guild import GAME
from tablee.games.bundled.guild.party import playing
from tablee.games.bundled.guild.projections import GUILD, PARTY, TRIAL
from tablee.games.testing import Bench
from tablee.projections import snapshot

pytestmark = pytest.mark.slow

COMMANDS = 700


def play(seed, undo_odds=0):
    """Yields the bench after each accepted command, with its events and the state before it."""
    rng, bench = random.Random(seed), Bench(GAME, seed=seed)
    for name in "ABC":
        bench.join(name)
    for step in range(COMMANDS):
        if step % 200 == 199:
            bench.join("Late")
        before = bench.state
        seat, command, args = pick(bench, [seat.id for seat in bench[TABLE].seated()], rng)
        if undo_odds and rng.random() < undo_odds and bench.offers(bench.gm, "undo"):
            seat, command, args = bench.gm, "undo", {}
        yield bench, bench.do(seat, command, **args), before


@pytest.mark.parametrize("seed", range(6))
def test_offers_are_accepted_and_the_guild_stays_within_its_rules(seed):
    for bench, events, _ in play(seed):
        assert all(0 < stress <= 3 for stress in bench[STRESS].values())
        assert all(len(sheet.items) <= 6 for sheet in bench[PARTY].values())
        assert len(bench[CHECKS]) <= 1
        assert len(set(bench[TURNS].order)) == len(bench[TURNS].order)
        assert not bench[TRIAL].live or bench[TRIAL].difficulty > 0
        is_on = bench[GUILD].adventure is not None and playing(bench.scene(bench.gm))
        if is_on and not isinstance(events[0], Struck):
            assert bench[TURNS].active or bench.offers(bench.gm, "guild.name_next")


@pytest.mark.parametrize("seed", range(2))
def test_the_log_alone_gives_the_live_state_with_or_without_a_snapshot(seed):
    snapshots = []
    for step, (bench, _, _) in enumerate(play(seed)):
        if step % 97 == 0:
            rulebook = bench.rulebook
            snapshots.append(snapshot.dump(rulebook.projector, bench.state, rulebook.versions))
    assert bench.replayed() == bench.state
    for stored in snapshots:
        state = snapshot.load(rulebook.projector, stored, rulebook.versions)
        assert rulebook.projector.replay(state, bench.records[state.seq :]) == bench.state
    auditor = Auditor(installed_die_sizes(), whole=True)
    assert "no_nonce" in {auditor.check(record) for record in bench.records}


def test_undo_brings_back_the_play_that_the_struck_command_found():
    found, undone = [], 0
    for bench, events, before in play(11, undo_odds=0.05):
        if isinstance(events[0], Struck):
            assert bench.state.play == found.pop()
            undone += 1
        elif not all(event.LASTING for event in events):
            found.append(before.play)
    assert undone
