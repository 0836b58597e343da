"""Odds, as a seat is given them, against `icepool`'s."""

from fractions import Fraction

import icepool
import pytest
from icepool import Die, Pool, d, d4, d6, d8, d10, d12, d20

from support.definitions import OTHER_GAMES, Table, bands, game, named
from tablee.games import Refusal


def chances(die):
    return {str(each): Fraction(count, die.denominator()) for each, count in die.items() if count}


def agree(odds, judge, *dice, **flags):
    """`judge` and each flag take what the dice give."""
    expected = chances(icepool.map(judge, *dice, star=False))
    for name, test in flags.items():
        expected[name] = chances(icepool.map(test, *dice, star=False)).get("True", 0)
    assert {name: each for name, each in odds.items() if each} == expected


def first(*pairs):
    return next(name for name, holds in pairs if holds)


def counts(die, count, *tests):
    """How many of these dice pass each test."""
    return count @ die.map(lambda face: icepool.Vector([int(test(face)) for test in tests]))


@pytest.mark.parametrize(
    ("edge", "die"), [("none", d20), ("advantage", d20.highest(2)), ("disadvantage", d20.lowest(2))]
)
def test_d20(edge, die):
    odds = Table("d20", strength=7).odds(
        roll="test", ability="str", trained=True, bonus=3, difficulty=15, edge=edge
    )

    def judge(n):
        return first(
            ("critical_success", n == 20),
            ("fumble", n == 1),
            ("success", n - 2 + 2 + 3 >= 15),
            ("failure", 1),
        )

    agree(odds, judge, die)
    assert list(odds) == ["fumble", "failure", "success", "critical_success"]


@pytest.mark.parametrize(("skill", "bonus"), [(47, 0), (47, 2), (63, -1)])
def test_d100_as_it_is_read_off_real_dice(skill, bonus):
    def judge(tens, units):
        n = (min if bonus >= 0 else max)(10 * each + units or 100 for each in tens)
        return first(
            *(("critical_success", n == 1), ("fumble", n >= (96 if skill < 50 else 100))),
            *(("extreme_success", n <= skill // 5), ("hard_success", n <= skill // 2)),
            *(("success", n <= skill), ("failure", 1)),
        )

    odds = Table("d100", wits=skill).odds(roll="test", skill="wits", bonus_dice=bonus)
    agree(odds, judge, (d10 - 1).pool(1 + abs(bonus)).expand(), d10 - 1)


@pytest.mark.parametrize("size", [0, 1, 4])
def test_pool(size):
    def judge(faces):
        best = max(faces) if size else min(faces)
        return first(
            ("critical", size and faces.count(6) > 1),
            ("success", best == 6),
            ("at_a_price", best > 3),
            ("setback", 1),
        )

    agree(Table("pool", fight=size).odds(roll="action"), judge, d6.pool(size or 2).expand())


def test_resistance_costs_six_less_the_highest():
    odds = Table("pool", fight=1, force=2).odds(roll="resistance")
    agree(odds, lambda a, b: -1 if a == b == 6 else 6 - max(a, b), d6, d6)


def test_moves():
    odds = Table("moves", daring=-1).odds(roll="take_a_risk")
    agree(
        odds,
        lambda n: first(("miss", n < 7), ("mixed_success", n < 10), ("full_success", 1)),
        2 @ d6 - 1,
    )


def test_ladder():
    odds = Table("ladder", athletics=3).odds(roll="overcome", opposition=2)

    def judge(n):
        return first(
            ("failure", n < 0), ("tie", n == 0), ("success", n < 3), ("success_with_flair", 1)
        )

    agree(odds, judge, 4 @ Die([-1, 0, 1]) + 1)


@pytest.mark.parametrize("momentum", [2, -4])
def test_oracle(momentum):
    def judge(action, a, b):
        score = min(10, 5 + (0 if action == -momentum else action))
        return ("miss", "weak_hit", "strong_hit")[(score > a) + (score > b)]

    odds = Table("oracle", speed=3, momentum=momentum).odds(roll="act", bonus=2)
    agree(odds, judge, d6, d10, d10, twist=lambda _, a, b: a == b)


def other(name, **args):
    return Table(OTHER_GAMES[name]).odds(**args)


def test_an_exploding_trait_die_and_a_wild_die():
    def judge(a, b):
        return first(
            ("snake_eyes", a == b == 1),
            ("raise", max(a, b) >= 8),
            ("success", max(a, b) >= 4),
            ("failure", 1),
        )

    agree(other("wild die"), judge, d8.explode(depth=10), d6.explode(depth=10))


def test_a_pool_of_three_colours():
    agree(other("pushed pool"), lambda n: "success" if n else "failure", 6 @ (d6 == 6))


def test_hunger_dice_and_paired_tens():
    tests = (lambda n: n >= 6), (lambda n: n == 10), (lambda n: n == 1)

    def judge(plain, blood):
        hits, tens, _ = plain + blood
        wins = hits + tens // 2 * 2 >= 3
        return first(
            ("messy", wins and tens > 1 and blood[1]),
            ("critical", wins and tens > 1),
            ("win", wins),
            ("bestial", blood[2]),
            ("loss", 1),
        )

    agree(other("hunger"), judge, counts(d10, 5, *tests), counts(d10, 2, *tests))


def test_symbol_faces():
    green = Die(
        [
            icepool.Vector(each)
            for each in [(0, 0), (0, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]
        ]
    )
    purple = Die(
        [icepool.Vector(each) for each in [(0, 0), (1, 0), (2, 0), *[(0, 1)] * 3, (0, 2), (1, 1)]]
    )
    net = 3 @ green - 2 @ purple
    agree(
        other("symbols"),
        lambda n: "passed" if n[0] > 0 else "failed",
        net,
        ahead=lambda n: n[1] > 0,
    )


def test_keep_two_and_an_effect_die():
    def judge(*faces):
        return "success" if sum(sorted(each for each in faces if each > 1)[-2:]) > 9 else "failure"

    def big(*faces):
        left = sorted(
            (face, -size) for face, size in zip(faces, (6, 8, 10), strict=True) if face > 1
        )[:-2]
        return bool(left) and -left[0][1] >= 8

    odds = other("keep two", traits=["a", "b", "c"])
    agree(odds, judge, d6, d8, d10, big=big, botch=lambda *faces: max(faces) == 1)


def test_successes_under_a_number():
    tests = (lambda n: n <= 12), (lambda n: n <= 3), (lambda n: n == 20)
    pool = counts(d20, 4, *tests)
    agree(
        other("2d20", bought=2),
        lambda n: "success" if n[0] + n[1] >= 2 else "failure",
        pool,
        complication=lambda n: n[2] > 0,
    )


def test_hope_and_fear():
    def judge(a, b):
        return first(("critical", a == b), ("success", a + b + 2 >= 14), ("failure", 1))

    agree(other("hope and fear"), judge, d12, d12, with_fear=lambda a, b: b > a)


@pytest.mark.parametrize("edge", [False, True])
def test_glitches_with_and_without_exploding_sixes(edge):
    die = None
    for _ in range(4 if edge else 1):
        six = icepool.Vector((1, 0)) if die is None else die + icepool.Vector((1, 0))
        die = Die([*(icepool.Vector((int(n == 5), int(n == 1))) for n in range(1, 6)), six])
    odds = other("glitches", edge=edge)
    agree(
        odds, lambda n: "success" if n[0] >= 4 else "failure", 14 @ die, glitch=lambda n: n[1] > 7
    )


@pytest.mark.parametrize(("rolled", "kept"), [(5, 3), (10, 5), (2, 4), (3, 0)])
def test_roll_and_keep(rolled, kept):
    total = d10.explode(depth=4).highest(rolled, min(rolled, kept))
    agree(
        other("roll and keep", rolled=rolled, kept=kept),
        lambda n: "success" if n >= 25 else "failure",
        total,
    )


def test_a_roll_with_no_outcomes_gives_its_totals():
    agree(other("thrown again", roll="damage"), str, 2 @ d4.reroll([1, 2], depth=1))
    agree(other("thrown again", roll="score"), str, d6.highest(4, 3))


def test_the_other_readings():
    total = "1000 * matched(Pool) + 100 * matches(Pool) + 10 * nth(Pool, 2) + lowest(Pool, 2)"
    total += " + count(Pool > lowest(Pool))"
    odds = Table(game(named("Roll", dice=[named("Pool", count=4, sides=5)], total=total))).odds()

    def judge(n):
        return (
            1000 * max(n[::-1], key=n.count)
            + 100 * max(map(n.count, n))
            + 10 * n[-2]
            + n[0]
            + n[1]
            + sum(each > n[0] for each in n)
        )

    agree(odds, judge, Pool([d(5)] * 4).expand())


def test_odds_that_would_cost_too_much_are_refused_and_the_roll_is_not():
    dice = [named("Pool", count=30, sides=20)]
    table = Table(game(named("Roll", dice=dice, outcomes=bands("Set: matches(Pool) > 3", "None"))))
    with pytest.raises(Refusal, match="odds_too_costly"):
        table.odds()
    assert table.roll(*[7] * 30).outcome == "set"
