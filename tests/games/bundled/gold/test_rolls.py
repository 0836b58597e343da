"""Rolls against a difficulty, oppositions, and the life of their checks."""

import pytest

from support.gold import CAUSE, COMRADES, GoldTable, one
from tablee.games import CHECKS, CheckOpened
from tablee.games.bundled.gold.events import Asked, Rolled, Settled, SideRolled, Staked
from tablee.games.bundled.gold.projections import ROLLS


@pytest.mark.rule("P3")
@pytest.mark.parametrize(
    ("faces", "outcome", "margin"),
    [
        ([4, 1], "success", 0),
        ([2, 6], "success", 2),
        ([3, 3], "failure", -1),
        ([1, 1], "failure", -3),
    ],
)
def test_the_highest_die_is_set_against_the_difficulty(faces, outcome, margin):
    table = GoldTable()
    rolled = one(table.fight(faces), Rolled)
    assert (rolled.dice, rolled.difficulty) == (tuple(faces), 4)
    assert (rolled.outcome, rolled.margin) == (outcome, margin)


@pytest.mark.rule("P3")
def test_the_pool_is_as_large_as_the_characteristic_that_is_used():
    table = GoldTable()
    events = table.do(table.alice, "gold.attempt", characteristic="wits", difficulty=2, faces=[2])
    assert one(events, Rolled).dice == (2,)
    assert one(events, CheckOpened).traits == {table.rebel: ("wits",)}


@pytest.mark.rule("P4")
@pytest.mark.parametrize("difficulty", [1, 7])
def test_difficulty_runs_from_2_to_6(difficulty):
    table = GoldTable()
    asked = {"character": table.rebel, "difficulty": difficulty}
    assert table.refusal(table.gm, "gold.ask", **asked) == "out_of_range"
    assert table.refusal(table.alice, "gold.attempt", **asked) == "out_of_range"
    assert one(table.fight([6, 1], difficulty=6), Rolled).outcome == "success"
    assert one(table.fight([1, 1], difficulty=2), Rolled).outcome == "failure"


@pytest.mark.rule("P4")
def test_a_player_cannot_change_the_difficulty_that_was_asked_but_the_gm_can():
    table = GoldTable()
    table.ask(table.rebel, 5)
    assert table.refusal(table.alice, "gold.roll", difficulty=2) == "unknown_argument"
    assert table.refusal(table.alice, "gold.attempt", difficulty=2) == "roll_under_way"
    table.do(table.gm, "gold.set_difficulty", difficulty=3)
    assert one(table.roll(table.rebel, [3, 1]), Rolled).outcome == "success"


@pytest.mark.rule("C1")
def test_difficulty_motivations_and_danger_are_logged_before_the_dice():
    table = GoldTable()
    events = table.do(table.alice, "gold.attempt", motivations=[CAUSE], faces=[1, 2, 6])
    told = [type(each) for each in events if isinstance(each, Asked | Staked | Rolled)]
    assert told == [Asked, Staked, Rolled]
    assert (one(events, Asked).difficulty, one(events, Staked).harm) == (4, "wound")


@pytest.mark.rule("C2")
def test_a_roll_that_nobody_can_answer_settles_at_once():
    table = GoldTable()
    assert one(table.fight([1, 2]), Settled).harm is None
    assert one(table.fight([1, 2, 5], CAUSE), Settled).harm is None
    assert table[CHECKS] == {}


@pytest.mark.rule("C2")
@pytest.mark.parametrize("ending", ["pass", "settle", "step_away", "end_evening"])
def test_a_dangerous_failure_waits_for_its_player_until_play_moves_on(ending):
    table = GoldTable()
    table.do(table.gm, "start_evening")
    table.fight([1, 2, 3], CAUSE)
    assert table.view(table.gm)["checks"][0]["waiting"] == [table.alice]
    seat = table.alice if ending in ("pass", "step_away") else table.gm
    assert one(table.do(seat, ending), Settled).harm == "wound"
    assert table[CHECKS] == {}


@pytest.mark.rule("C2")
def test_one_open_check_does_not_hold_up_another():
    table = GoldTable()
    table.fight([1, 2, 3], CAUSE)
    table.do(table.basile, "gold.attempt", motivations=["le jeu"], faces=[1, 1, 1])
    assert [each["subject"] for each in table.offers(table.gm, "settle")] == ["Louise", "Jo"]
    table.do(table.basile, "pass")
    assert [each.characters for each in table[CHECKS].values()] == [(table.rebel,)]
    assert (table.peril(table.rebel), table.peril(table.gambler)) == (None, "wound")


@pytest.mark.rule("C4")
def test_the_gm_rolls_for_an_absent_player_as_an_override_and_nobody_else_can():
    table = GoldTable()
    check = table.ask(table.rebel)
    aim = {"check": check, "character": table.rebel}
    assert table.refusal(table.basile, "gold.roll", **aim) == "stale"
    table.do(table.gm, "gold.roll", reason="Alice est partie", faces=[5, 1])
    [body] = [each for each in table.log() if isinstance(each.event, Rolled)]
    assert body.override == "Alice est partie"


@pytest.mark.rule("C4")
def test_the_gm_corrects_a_result_and_the_dice_stand():
    table = GoldTable()
    table.fight([5, 1, 1], CAUSE)
    table.do(table.gm, "gold.set_difficulty", difficulty=6, reason="Il fait nuit")
    assert (table.result(table.rebel), table.peril(table.rebel)) == (("failure", -1), "wound")
    table.do(table.gm, "gold.set_margin", margin=0, reason="La lune se lève")
    assert (table.result(table.rebel), table.peril(table.rebel)) == (("success", 0), None)
    assert table.latest(table.rebel).sides[0].dice == (5, 1, 1)


@pytest.mark.rule("P5")
@pytest.mark.parametrize(
    ("faces", "mine", "theirs"),
    [
        ([6, 1, 4, 4, 4], ("success", 2), ("failure", -2)),
        ([2, 2, 1, 1, 3], ("failure", -1), ("success", 1)),
        ([5, 4, 5, 1, 1], ("tie", 0), ("tie", 0)),
    ],
)
def test_opposed_characters_compare_their_highest_dice(faces, mine, theirs):
    table = GoldTable()
    table.oppose(table.rebel, table.guard)
    events = table.roll(table.rebel, faces)
    pools = [list(each.dice) for each in events if isinstance(each, SideRolled)]
    assert pools == [faces[:2], faces[2:]]
    assert (table.result(table.rebel), table.result(table.guard)) == (mine, theirs)


@pytest.mark.rule("P5")
def test_both_sides_declare_before_any_die_is_thrown():
    table = GoldTable()
    table.do(table.alice, "gold.challenge", opponent=table.gambler, opposing="mind")
    assert not table.offers(table.alice, "gold.roll") + table.offers(table.basile, "gold.roll")
    table.do(table.basile, "gold.declare", motivations=["le jeu"], faces=[])
    assert not table.offers(table.basile, "gold.declare") + table.offers(table.basile, "gold.roll")
    events = table.roll(table.rebel, [1, 1, 1, 6, 2, 3], CAUSE, COMRADES)
    assert [type(each) for each in events[:3]] == [Staked, SideRolled, SideRolled]
    traits = {table.rebel: ("fighting",), table.gambler: ("mind",)}
    assert one(events, CheckOpened).traits == traits
    table.do(table.basile, "pass")
    assert (table.peril(table.rebel), table.peril(table.gambler)) == (None, "wound")


@pytest.mark.rule("P5")
def test_the_gm_cannot_throw_for_her_side_before_the_player_has_declared():
    table = GoldTable()
    table.oppose(table.guard, table.rebel)
    assert table.refusal(table.gm, "gold.roll", character=table.guard) == "not_offered"


@pytest.mark.rule("P5")
def test_a_tie_puts_nobody_in_danger():
    table = GoldTable()
    table.oppose(table.rebel, table.guard)
    table.roll(table.rebel, [1, 1, 5, 5, 4, 4], CAUSE)
    assert (table[CHECKS], table.peril(table.rebel)) == ({}, None)


@pytest.mark.rule("P5")
@pytest.mark.parametrize(
    ("faces", "outcome"),
    [([5, 4, 5, 3, 3], "success"), ([2, 5, 3, 5, 1], "failure"), ([5, 4, 5, 4, 1], "failure")],
)
def test_with_the_option_the_next_dice_break_a_tie_and_any_die_beats_none(faces, outcome):
    table = GoldTable()
    table.do(table.gm, "set_option", option="gold.break_ties", value=True)
    table.oppose(table.rebel, table.guard)
    table.roll(table.rebel, faces)
    assert table.result(table.rebel) == (outcome, 0)


@pytest.mark.rule("C5")
def test_two_of_the_gms_characters_can_oppose_each_other():
    table = GoldTable()
    thief = table.do(table.gm, "gold.make_npc", name="Voleur", wits=2)[0].character
    table.oppose(thief, table.guard, characteristic="wits")
    table.roll(thief, [2, 6, 3])
    assert table.result(table.guard) == ("failure", -3)


def test_a_withdrawn_roll_leaves_nothing_behind():
    table = GoldTable()
    table.ask(table.rebel)
    table.do(table.gm, "withdraw")
    assert table[ROLLS] == {}
