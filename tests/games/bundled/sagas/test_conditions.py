"""The ten conditions, their sources and their durations."""

import pytest

from support.sagas import Arena, only

pytestmark = pytest.mark.rule("S10")


def damage(events):
    return only(events, "sagas.damage_rolled").amount


def test_slowed_makes_a_move_cost_two_but_not_a_jump():
    arena = Arena().fight("AGB")
    arena.afflict("A", "slowed")
    arena.act("A", "move")
    assert (arena.actions("A"), arena.why_not("A", "move")) == (1, "too_few_actions")
    assert only(arena.act("A", "jump"), "sagas.spent").amount == 1


def test_stunned_is_one_action_fewer_however_many_sources():
    arena = Arena().fight("AGB")
    arena.afflict("A", "stunned", source="G")
    arena.afflict("A", "stunned", source="B")
    assert arena.actions("A") == 2


def test_stunned_with_one_turn_left_comes_back_on_undo_then_expires_once():
    arena = Arena().fight("AGB")
    arena.afflict("A", "stunned", turns=1)
    arena.end()
    assert arena.conditions("A") == []
    arena.do("GM", "undo")
    assert (arena.up, arena.conditions("A"), arena.actions("A")) == ("A", ["stunned"], 2)
    assert only(arena.act("A", "end_turn"), "sagas.condition_ended").cause == "expired"
    assert (arena.conditions("A"), arena.replayed()) == ([], arena.state)


def test_a_duration_counts_the_bearers_turns_and_starts_afresh_from_the_same_power():
    arena = Arena()
    arena.teach("A", "Glu", condition="slowed", turns=2)
    arena.fight("AGB").use("A", "Glu", "G")
    arena.end(3)
    arena.use("A", "Glu", "G")
    arena.end(4)
    assert (arena.up, arena.conditions("G")) == ("G", ["slowed"])
    arena.end()
    assert arena.conditions("G") == []


@pytest.mark.parametrize("condition", ["immobilised", "grappled"])
def test_held_in_place_she_can_still_attack(condition):
    arena = Arena().fight("AGB")
    arena.afflict("A", condition)
    assert arena.why_not("A", "move") == arena.why_not("A", "jump") == "immobilised"
    assert damage(arena.attack("A", "G", [4])) == 4


def test_paralysed_neither_acts_nor_reacts_and_her_turn_goes_by():
    arena = Arena(armour=2).fight("GAB")
    arena.afflict("A", "paralysed", turns=1)
    arena.attack("G", "A", [4])
    assert arena.why_not("A", "parry") == arena.why_not("A", "move") == "paralysed"
    arena.do("B", "pass")
    arena.end()
    assert (arena.up, arena.conditions("A")) == ("B", [])


@pytest.mark.parametrize("condition", ["exposed", "grappled"])
def test_rolls_against_the_exposed_have_advantage(condition):
    arena = Arena().fight("AGB")
    arena.afflict("G", condition)
    assert damage(arena.attack("A", "G", [2, 5])) == 5
    arena.end()
    arena.grapple("G", "A", [10], [3, 17])
    assert arena.result == ("failure", 10, 19)


@pytest.mark.parametrize(
    ("only_to", "dealt", "hp"),
    [
        (None, "fire", 10),
        (None, None, 10),
        ("fire", "fire", 10),
        ("fire", "cold", 6),
        ("fire", None, 6),
    ],
)
def test_invulnerable_to_one_type_or_to_all(only_to, dealt, hp):
    arena = Arena()
    arena.afflict("G", "invulnerable", damage_type=only_to)
    arena.teach("A", "Épée", damage="1d6", damage_type=dealt)
    arena.attack("A", "G", [4])
    assert arena.hp("G") == hp


def test_ending_a_grapple_does_not_lift_immobilised_from_elsewhere():
    arena = Arena().fight("AGB")
    arena.afflict("G", "immobilised")
    arena.grapple("A", "G", [13], [12])
    arena.end()
    arena.do("GM", "escape", faces=[16])
    assert (arena.conditions("G"), arena.why_not("G", "move")) == (["immobilised"], "immobilised")


def test_the_gm_lifts_a_condition_from_one_source_or_from_all():
    arena = Arena(foes="GHI")
    for source in "GHI":
        arena.afflict("A", "frightened", source=source)
    arena.do("GM", "lift", character="A", condition="frightened", source="G")
    assert len(arena.conditions("A")) == 2
    arena.do("GM", "lift", character="A", condition="frightened")
    assert arena.conditions("A") == []


def test_frightened_has_disadvantage_and_comes_no_closer_while_the_source_is_visible():
    arena = Arena(foes="GH").lay(A="C1", B="L1", G="F1", H="C2")
    arena.afflict("A", "frightened", source="G")
    assert damage(arena.attack("A", "H", [2, 5])) == 2
    assert {"B1", "C3", "D1"} & set(arena.choices("A", "move")) == {"B1", "C3"}
    arena.afflict("G", "invisible")
    assert damage(arena.attack("A", "H", [5])) == 5
    assert "D1" in arena.choices("A", "move")


def test_invisible_cannot_be_targeted_but_can_attack():
    arena = Arena(foes="GH")
    arena.afflict("G", "invisible")
    assert (arena.choices("A", "attack"), arena.choices("A", "grapple")) == (["H"], ["H", "B"])
    assert damage(arena.fight("GABH").attack("G", "A", [3])) == 3


@pytest.mark.parametrize(("band", "kept"), [("contact", 5), ("near", 2)])
def test_prone_favours_melee_and_hinders_ranged_attacks(band, kept):
    arena = Arena()
    arena.teach("A", "Épée", damage="1d6", range=band)
    arena.afflict("G", "prone")
    assert damage(arena.attack("A", "G", [2, 5])) == kept


def test_standing_up_costs_an_action():
    arena = Arena().fight("AGB")
    arena.afflict("A", "prone")
    arena.act("A", "stand_up")
    assert (arena.conditions("A"), arena.actions("A")) == ([], 2)


def test_advantages_do_not_stack_and_one_disadvantage_cancels_them():
    arena = Arena()
    arena.afflict("G", "prone")
    arena.afflict("G", "exposed")
    assert damage(arena.attack("A", "G", [1, 2])) == 2
    arena.afflict("A", "frightened")
    assert damage(arena.attack("A", "G", [3])) == 3


def test_a_turn_of_cover_that_she_gives_herself_lasts_through_the_creatures_turn():
    arena = Arena()
    arena.teach("A", "Voile", condition="invisible", turns=1)
    arena.fight("AGB").use("A", "Voile", "A")
    arena.end()
    assert arena.choices("GM", "attack") == ["B"]
    arena.end(2)
    assert (arena.up, arena.conditions("A")) == ("A", ["invisible"])
    arena.end()
    assert arena.conditions("A") == []
