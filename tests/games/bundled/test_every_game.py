"""What must hold at any table, of any installed game, with or without an add-on."""

import os
import random

import pytest

from support.games import EVERY_GAME
from support.random_play import pick
from tablee.clients import Bot
from tablee.clients.installed import installed_library
from tablee.events.play import CheckSettled
from tablee.games import SITTING, TABLE, Refusal
from tablee.games.testing import Bench

pytestmark = pytest.mark.slow

LIBRARY = installed_library()
TABLES = [
    pytest.param((game, *addons), id="+".join(rules.name for rules in (game, *addons)))
    for game in map(LIBRARY.games.get, EVERY_GAME)
    for addons in [(), *zip(LIBRARY.addons.values())]
    if game.name != "free"
]
SEED = int(os.environ.get("SEED", 1))


def seats_of(bench):
    return [seat.id for seat in bench[TABLE].seated()]


def table(rules, seed):
    bench = Bench(*rules, seed=seed)
    for name in "ABC":
        bench.join(name)
    return bench


def play_until_a_check_settles(bench, bot, rng):
    """By the offers that play waits for alone: no override, no undo."""
    for _ in range(400):
        seats = seats_of(bench)
        moves = ((seat, bot.play(bench.offers(seat))) for seat in rng.sample(seats, len(seats)))
        seat, move = next(((seat, move) for seat, move in moves if move), (None, None))
        assert move, f"play waits for nobody, in {bench[SITTING]}"
        if any(
            isinstance(event, CheckSettled) for event in bench.do(seat, move.command, **move.args)
        ):
            return
    raise AssertionError("play goes round without a check")


@pytest.mark.parametrize("rules", TABLES)
def test_no_table_is_stuck_whatever_came_before(rules):
    rng, bench, bot = random.Random(SEED), table(rules, SEED), Bot(SEED)
    for _ in range(20):
        for _ in range(25):
            seat, command, args = pick(bench, seats_of(bench), rng)
            if command != "remove_seat":
                bench.do(seat, command, **args)
        play_until_a_check_settles(bench, bot, rng)
    assert bench.replayed() == bench.state


@pytest.mark.parametrize("rules", TABLES)
def test_a_command_that_is_late_misdirected_or_mangled_is_refused_or_sound(rules):
    rng, bench, earlier, refused = random.Random(SEED), table(rules, SEED), [], 0
    for _ in range(500):
        earlier.append(pick(bench, seats_of(bench), rng))
        seat, command, args = earlier[-1]
        bench.do(seat, command, **args)
        seat, command, args = rng.choice(earlier[-15:])
        if args and rng.random() < 0.4:
            args = args | {
                rng.choice(list(args)): rng.choice([None, -1, 10**9, "", "c1", [[]], {}])
            }
        if seat not in seats_of(bench) or rng.random() < 0.3:
            seat = rng.choice(seats_of(bench))
        before = bench.state
        try:
            bench.do(seat, command, **args)
        except Refusal as refusal:
            assert f"refusal.{refusal.code}" in bench.rulebook.texts
            assert bench.state is before
            refused += 1
    assert refused > 100
    assert bench.replayed() == bench.state
