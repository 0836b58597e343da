"""The odds in offers, against a count of every possible throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from support.gold import CAUSE, COMRADES, GOLD, GoldTable
from tablee.games.bundled.gold.pools import chances_opposed, judge

MOTIVATIONS = [GOLD, CAUSE, COMRADES]


def throws(size):
    return product(range(1, 7), repeat=size)


def counted(sizes, difficulty=None, break_ties=False):
    every = product(*map(throws, sizes))
    counts = Counter(judge(pools, difficulty, break_ties).outcome for pools in every)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def possible(chances):
    return {outcome: chance for outcome, chance in chances.items() if chance}


@pytest.mark.rule("P3")
def test_two_dice_against_4_succeed_3_times_in_4_and_three_against_5_19_in_27():
    table = GoldTable()
    asked = table.odds(table.gm, "gold.ask", character=table.rebel, difficulty=4)
    assert asked["success"] == Fraction(3, 4)
    table.ask(table.rebel, 5)
    assert table.odds(table.alice, "gold.roll", motivations=[GOLD])["success"] == Fraction(19, 27)


@pytest.mark.rule("P6")
@pytest.mark.parametrize(("characteristic", "score"), [("mind", 2), ("wits", 1)])
def test_an_attempt_shows_the_odds_of_every_way_to_fill_it_in(characteristic, score):
    table = GoldTable()
    for difficulty, count in product(range(2, 7), range(4)):
        given = {"characteristic": characteristic, "difficulty": difficulty}
        shown = table.odds(table.alice, "gold.attempt", motivations=MOTIVATIONS[:count], **given)
        assert shown == counted([score + count], difficulty)


@pytest.mark.rule("P5")
@pytest.mark.parametrize("break_ties", [False, True])
@pytest.mark.parametrize("sizes", [(1, 1), (1, 3), (2, 2), (3, 2), (4, 1)])
def test_the_odds_of_an_opposition(sizes, break_ties):
    assert possible(chances_opposed(*sizes, break_ties)) == counted(sizes, None, break_ties)


@pytest.mark.rule("P5")
def test_the_last_to_declare_sees_odds_that_count_the_others_motivations():
    table = GoldTable()
    table.oppose(table.rebel, table.gambler, characteristic="wits")
    assert table.odds(table.basile, "gold.declare", motivations=[GOLD]) == counted([3, 1])
    table.do(table.basile, "gold.declare", motivations=[GOLD])
    assert table.odds(table.alice, "gold.roll", motivations=[GOLD]) == counted([2, 3])


def test_the_largest_pools_give_fractions_that_a_browser_holds_exactly():
    chances = chances_opposed(9, 9, True)
    assert chances["success"] == chances["failure"]
    assert max(chance.denominator for chance in chances.values()) < 2**53


def test_the_gm_sees_the_odds_of_the_last_of_many_characters():
    table = GoldTable()
    for number in range(12):
        last = table.do(table.gm, "gold.make_npc", name=f"Garde {number}", fighting=3)[0].character
    assert table.odds(table.gm, "gold.ask", character=last, difficulty=5) == counted([3], 5)
