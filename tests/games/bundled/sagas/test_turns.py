"""Initiative, heroic turns, Inspiration, arrivals and absences."""

import pytest

from support.sagas import Arena, only
from tablee.games import CHARACTERS, CHECKS, TURNS


@pytest.mark.rule("S1")
def test_initiative_adds_its_bonus_and_a_hero_wins_a_tie():
    arena = Arena(foes=())
    arena.make("G", initiative=3)
    arena.do("GM", "start_fight", faces=[9])
    arena.do("A", "roll_initiative", faces=[11])
    assert arena.up == ""
    arena.do("B", "roll_initiative", faces=[12])
    assert (arena.order, arena.up) == ("BGA", "B")


@pytest.mark.rule("S6")
def test_a_heroic_turn_called_at_initiative_interleaves_and_is_their_turn_for_the_round():
    arena = Arena("ABC").fight("AGBC", partners={"A": ["C"]})
    assert (arena.up, arena.sheet("A").inspiration, arena.sheet("C").inspiration) == ("AC", 0, 1)
    for name in "ACCAA":
        arena.act(name, "move")
    assert arena.why_not("A", "move") == "too_few_actions"
    arena.act("C", "move")
    turns = []
    for _ in range(6):
        turns.append(arena.up)
        arena.end()
    assert turns == ["G", "B", "A", "G", "B", "C"]


@pytest.mark.rule("S6")
def test_it_can_be_called_when_a_run_of_creature_turns_ends_and_at_no_other_time():
    arena = Arena("ABC", foes="GH").fight("GHABC")
    assert arena.offer("B", "heroic_turn") is None
    arena.end()
    assert arena.offer("B", "heroic_turn") is None
    arena.end()
    assert arena.choices("B", "heroic_turn") == ["A", "C"]
    arena.act("A", "move")
    assert arena.offer("B", "heroic_turn") is None
    arena.end()
    assert arena.offer("B", "heroic_turn") is None


@pytest.mark.rule("S6")
def test_whoever_was_up_and_is_not_named_plays_after_it():
    arena = Arena("ABC").fight("GABC")
    arena.end()
    arena.act("B", "heroic_turn", partners=["C"])
    assert (arena.up, arena.offer("C", "heroic_turn")) == ("BC", None)
    arena.act("C", "end_turn")
    assert (arena.up, arena.why_not("C", "move")) == ("BC", "not_your_turn")
    arena.act("B", "end_turn")
    assert (arena.up, arena.actions("A")) == ("A", 3)
    arena.end()
    assert (arena.up, arena[TURNS].round) == ("G", 2)


@pytest.mark.rule("S6")
def test_nobody_plays_twice_in_a_round_or_alone():
    arena = Arena("ABC").fight("AGBC")
    arena.end(2)
    assert (arena.choices("B", "heroic_turn"), arena.offer("A", "heroic_turn")) == (["C"], None)
    assert arena.why_not("B", "heroic_turn", partners=[]) == "wrong_count"


@pytest.mark.rule("S6")
def test_three_actions_at_most_even_after_waiting():
    arena = Arena().fight("GAB")
    arena.end()
    arena.act("A", "wait")
    arena.end(3)
    assert arena.actions("A") == 4
    arena.act("A", "heroic_turn", partners=["B"])
    assert arena.actions("A") == 3


@pytest.mark.rule("S7")
def test_one_inspiration_to_begin_with_and_more_from_the_gm():
    arena = Arena()
    assert arena.sheet("A").inspiration == 1
    arena.fight("GAB", partners={"A": ["B"]}).end()
    for name in "AB":
        arena.act(name, "end_turn")
    arena.end()
    assert arena.offer("A", "heroic_turn") is None
    assert arena.refusal("A", "inspire", who="A") == "forbidden"
    arena.do("GM", "inspire", who="A")
    assert arena.choices("A", "heroic_turn") == ["B"]


@pytest.mark.rule("C5")
def test_latecomers_hold_nobody_up_and_take_their_place_by_initiative():
    arena = Arena().fight("AGB")
    arena.arrive("C")
    arena.make("H")
    arena.end()
    arena.do("C", "roll_initiative", faces=[2])
    arena.do("GM", "roll_for_creatures", faces=[18])
    assert (arena.order, arena.up) == ("AGBHC", "G")


@pytest.mark.rule("C5")
def test_a_player_who_steps_away_is_passed_over_and_keeps_her_place():
    arena = Arena().fight("AGB")
    assert only(arena.do("A", "step_away"), "turn_ended").skipped
    arena.end(2)
    assert arena.up == "G"
    arena.do("A", "come_back")
    arena.end(2)
    assert (arena.order, arena.up) == ("AGB", "A")


@pytest.mark.rule("C5")
def test_six_goblins_in_one_step_each_with_a_sheet_of_its_own():
    arena = Arena(foes=())
    arena.make("Gobelin", count=6, max_hp=4)
    arena.harm("Gobelin 3", 3)
    assert [arena.hp(f"Gobelin {number}") for number in range(1, 7)] == [4, 4, 1, 4, 4, 4]


@pytest.mark.rule("C5")
def test_a_creature_added_by_name_alone_gets_a_blank_sheet():
    arena = Arena().lay()
    arena.do("GM", "add_npc", name="H")
    assert (arena.hp("H"), arena.square("H")) == (10, "L7")


@pytest.mark.rule("C5")
def test_an_attack_on_someone_who_is_retired_is_withdrawn():
    arena = Arena(foe_armour=1).fight("AGB")
    arena.attack("A", "G", [4])
    arena.do("GM", "retire_character", character="G")
    assert (arena[CHECKS], arena.order, arena.up) == ({}, "AB", "A")


@pytest.mark.rule("C4")
def test_the_gm_plays_for_a_player_and_corrects_a_sheet_as_overrides():
    arena = Arena().fight("AGB")
    assert arena.refusal("GM", "move", character="A") == "missing_argument"
    arena.do("GM", "move", character="A", reason="Partie boire")
    assert (arena.actions("A"), arena.log()[-1].override) == (2, "Partie boire")
    arena.do("GM", "set_sheet", character="B", hp=30, max_hp=12, inspiration=3, reason="Niveau")
    assert (arena.hp("B"), arena.sheet("B").inspiration, arena.sheet("B").bonus("FOR")) == (
        12,
        3,
        2,
    )


@pytest.mark.rule("C4")
def test_skipping_and_reordering_keep_the_budget_whole():
    arena = Arena().fight("AGB")
    arena.act("A", "move")
    arena.do("GM", "set_order", order=[arena.id(each) for each in "ABG"], reason="Surprise")
    arena.do("GM", "skip_turn", reason="Elle hésite")
    assert (arena.up, arena.actions("A")) == ("B", 3)


def test_where_nobody_can_act_turns_wait_to_be_ended():
    arena = Arena("A").fight("AG")
    arena.do("GM", "afflict", targets=["A", "G"], condition="paralysed", turns=1)
    assert arena.up == "A"
    arena.end()
    assert (arena.up, arena.conditions("A"), arena.conditions("G")) == ("A", [], [])


def test_the_end_of_a_fight_clears_the_fallen_and_what_was_counted_in_turns():
    arena = Arena().fight("AGB")
    arena.afflict("A", "slowed", turns=5)
    arena.afflict("A", "exposed")
    assert arena.offer("GM", "end_fight") is None
    arena.do("GM", "harm", targets=["G", "B"], amount=10)
    arena.do("GM", "end_fight")
    assert arena[CHARACTERS][arena.id("G")].retired
    assert (arena.up, arena.conditions("A"), arena.hp("B")) == ("", ["exposed"], 0)
    arena.do("GM", "rally")
    assert arena.hp("B") == 10


@pytest.mark.rule("C4")
def test_the_gm_corrects_several_creatures_and_what_is_left_blank_stays():
    arena = Arena(foes="GH", foe_armour=2)
    change = {"max_hp": 4, "characteristics": [{"name": "FOR", "bonus": 5}]}
    arena.do("GM", "set_creatures", creatures=["G", "H"], reason="Erreur", **change)
    for sheet in map(arena.sheet, "GH"):
        assert (sheet.hp, sheet.armour, sheet.bonus("FOR")) == (4, 2, 5)


@pytest.mark.rule("C4")
def test_damage_set_by_hand_corrects_a_landed_attack_either_way():
    arena = Arena()
    arena.attack("A", "G", [4])
    for amount, hp in ((25, 0), (1, 9)):
        arena.do("GM", "set_damage", amount=amount, reason="Point faible")
        assert arena.hp("G") == hp


@pytest.mark.rule("S6")
def test_heroes_on_either_side_of_the_creatures_call_it_for_the_next_round():
    arena = Arena().fight("AGB")
    arena.end()
    assert arena.offer("A", "heroic_next_round") is None
    arena.end()
    arena.act("A", "heroic_next_round", partners=["B"])
    assert (arena.up, arena.sheet("A").inspiration) == ("B", 0)
    assert arena.offer("B", "heroic_next_round") is None
    arena.end()
    assert (arena.up, arena[TURNS].round) == ("AB", 2)
    for name in "AB":
        arena.act(name, "end_turn")
    assert arena.up == "G"
    arena.end()
    assert (arena.up, arena[TURNS].round) == ("A", 3)


@pytest.mark.rule("S6")
def test_one_called_for_the_next_round_leaves_this_round_as_it_was():
    arena = Arena("ABC").fight("AGBC")
    arena.end(2)
    arena.act("C", "heroic_next_round", partners=["A", "B"])
    turns = []
    for _ in range(3):
        turns.append(arena.up)
        arena.end()
    assert turns == ["B", "C", "ABC"]


@pytest.mark.rule("S6")
def test_it_is_not_put_off_where_nobody_has_played():
    arena = Arena().fight("GAB")
    arena.end()
    assert arena.offer("A", "heroic_turn") is not None
    assert arena.offer("A", "heroic_next_round") is None
