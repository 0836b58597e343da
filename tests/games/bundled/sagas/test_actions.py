"""The universal Actions and Reactions, and the sheets behind them."""

import pytest

from support.sagas import Arena, only
from tablee.games import CHECKS


@pytest.mark.rule("S8")
def test_an_attack_rolls_damage_directly_and_fells_at_zero():
    arena = Arena(foes="GH")
    arena.teach("A", "Hache", damage="2D6 + 1")
    arena.fight("AGBH").attack("A", "G", [6, 5], "Hache")
    assert (arena.hp("G"), arena.choices("A", "attack")) == (0, ["H"])
    arena.end()
    assert arena.up == "B"


@pytest.mark.rule("S8")
@pytest.mark.parametrize(
    ("band", "reached"), [("contact", "G"), ("very_near", "GH"), ("near", "GHI"), ("far", "GHIJ")]
)
def test_ranges_on_a_grid(band, reached):
    arena = Arena(foes="GHIJ").lay(A="A1", G="B2", H="C1", I="G4", J="H1")
    arena.teach("A", "Épée", damage="1d6", range=band)
    assert arena.choices("A", "attack") == list(reached)


@pytest.mark.rule("S8")
def test_a_move_goes_up_to_near_and_a_jump_to_very_near_onto_a_free_square():
    arena = Arena().lay(A="A1", B="B1").fight("AGB")
    for command, square in (("move", "H1"), ("move", "B1"), ("jump", "D1")):
        assert arena.why_not("A", command, square=square) == "not_a_choice"
    arena.act("A", "move", square="G7")
    arena.act("A", "jump", square="I5")
    assert (arena.square("A"), arena.actions("A")) == ("I5", 1)


@pytest.mark.rule("S8")
def test_the_ranges_are_options():
    arena = Arena().lay(A="A1", B="L1")
    arena.do("GM", "set_option", option="sagas.near", value=1)
    assert arena.choices("A", "move") == ["A2", "B1", "B2"]


@pytest.mark.rule("S8")
def test_grappling_needs_contact_and_ends_when_the_grappler_walks_off():
    arena = Arena().lay(A="A1", B="L1", G="C1")
    assert arena.why_not("A", "grapple", target="G") == "no_target"
    arena.act("A", "move", square="B1")
    arena.grapple("A", "G", [15], [2])
    arena.act("A", "move", square="B2")
    assert arena.conditions("G") == ["grappled"]
    arena.act("A", "move", square="A2")
    assert arena.conditions("G") == []


@pytest.mark.rule("S8")
def test_waiting_adds_up_for_the_next_turn_only():
    arena = Arena().fight("AGB")
    arena.act("A", "wait")
    arena.act("A", "wait")
    assert arena.actions("A") == 1
    arena.end(3)
    assert arena.actions("A") == 5
    arena.end(3)
    assert arena.actions("A") == 3


@pytest.mark.rule("S8")
def test_waiting_once_a_turn_is_an_option():
    arena = Arena().fight("AGB")
    arena.do("GM", "set_option", option="sagas.wait_once", value=True)
    arena.act("A", "wait")
    assert arena.why_not("A", "wait") == "already_waited"


@pytest.mark.rule("S8")
def test_a_dying_hero_cannot_act_until_an_ally_in_contact_saves_her():
    arena = Arena().lay(A="A1", B="C1").fight("ABG")
    assert only(arena.harm("B", 25), "sagas.fell").state == "dying"
    assert arena.why_not("B", "move") == "dying"
    assert arena.why_not("A", "save", ally="B") == "no_target"
    arena.act("A", "move", square="B1")
    arena.act("A", "save", ally="B")
    arena.end()
    assert (arena.hp("B"), arena.up, arena.actions("B")) == (1, "B", 3)


@pytest.mark.rule("S8")
def test_a_question_and_its_answer_are_on_record_and_hold_nobody_up():
    arena = Arena().fight("AGB")
    arena.act("A", "analyse", question="Craint-il le feu ?")
    assert (arena.actions("A"), arena.why_not("A", "analyse")) == (2, "question_pending")
    arena.end()
    answered = only(arena.do("GM", "answer", answer="Oui"), "sagas.answered")
    assert (answered.question, answered.answer) == ("Craint-il le feu ?", "Oui")
    assert (arena.log()[-1].to, arena.offer("GM", "answer")) == (None, None)


@pytest.mark.rule("S9")
@pytest.mark.parametrize(("face", "hp"), [(5, 7), (1, 10)])
def test_parrying_takes_armour_off_the_damage(face, hp):
    arena = Arena(armour=2).fight("GAB")
    arena.attack("G", "A", [face])
    assert (arena.hp("A"), arena.why_not("G", "move")) == (10, "check_pending")
    arena.act("A", "parry")
    assert (arena.hp("A"), arena[CHECKS]) == (hp, {})


@pytest.mark.rule("C2")
def test_an_attack_lands_whole_once_all_who_might_answer_have_passed():
    arena = Arena(armour=2).fight("GAB")
    arena.attack("G", "A", [5])
    assert arena.waiting == ["A", "B"]
    arena.do("A", "pass")
    assert arena.hp("A") == 10
    arena.do("B", "pass")
    assert arena.hp("A") == 5


@pytest.mark.rule("C2")
def test_nobody_waits_for_an_answer_that_could_not_matter():
    arena = Arena(foes="GH").lay(A="A1", B="D1", G="A2", H="B2").fight("GABH")
    arena.attack("G", "A", [5])
    arena.end()
    arena.attack("A", "G", [3])
    assert (arena.hp("A"), arena.hp("G")) == (5, 7)


@pytest.mark.rule("S9")
def test_a_creature_with_armour_can_parry():
    arena = Arena(foe_armour=3).fight("AGB")
    arena.attack("A", "G", [5])
    assert arena.waiting == ["GM"]
    arena.act("G", "parry")
    assert (arena.hp("G"), arena.actions("G")) == (8, 2)


@pytest.mark.rule("S9")
def test_interposing_swaps_places_and_parries_for_one_reaction():
    arena = Arena("ABC", armour=2).lay(A="A1", B="C1", C="D1", G="A2")
    arena.teach("G", "Dague", damage="1d6", condition="slowed")
    arena.fight("GABC").attack("G", "A", [5])
    assert arena.offer("C", "interpose") is None
    arena.act("B", "interpose")
    assert (arena.square("A"), arena.hp("A"), arena.conditions("A")) == ("C1", 10, [])
    assert (arena.square("B"), arena.hp("B"), arena.conditions("B")) == ("A1", 7, ["slowed"])
    assert arena.actions("B") == 2


@pytest.mark.rule("S9")
@pytest.mark.parametrize("name", "AB")
@pytest.mark.parametrize("condition", ["immobilised", "invisible"])
def test_no_swap_with_someone_held_or_unseen(name, condition):
    arena = Arena(armour=2).fight("GAB")
    arena.attack("G", "A", [5])
    arena.afflict(name, condition)
    assert (arena.offer("B", "interpose"), arena.waiting) == (None, ["A"])


@pytest.mark.rule("S9")
def test_aid_comes_from_one_helper_and_serves_one_roll():
    arena = Arena("ABC").fight("AGBC")
    arena.act("B", "aid", ally="A", how="Je le distrais")
    assert (arena.offer("C", "aid"), arena.actions("B")) == (None, 2)
    arena.attack("A", "G", [2, 5])
    arena.attack("A", "G", [1])
    assert arena.hp("G") == 4


@pytest.mark.rule("S9")
def test_a_defender_can_be_aided_before_her_roll_and_not_after():
    arena = Arena("AB").fight("GAB")
    arena.act("G", "grapple", target="A", faces=[12])
    arena.act("B", "aid", ally="A", how="Je la retiens")
    arena.act("A", "roll", faces=[3, 14])
    assert (arena.result, arena.offer("B", "aid")) == (("failure", 12, 16), None)


@pytest.mark.rule("S9")
def test_unused_aid_lapses_with_the_turn():
    arena = Arena().fight("AGB")
    arena.act("B", "aid", ally="A", how="Je guette")
    arena.end(3)
    assert only(arena.attack("A", "G", [2]), "sagas.damage_rolled").throws == (2,)


def test_a_free_roll_can_name_the_sheets_values():
    assert only(Arena().do("A", "roll", expr="1d20+FOR", faces=[10]), "rolled").total == 12


def test_every_sheet_has_strength_and_names_are_in_capitals():
    arena = Arena(foes=())
    arena.make("G", characteristics=[{"name": "ruse", "bonus": 4}])
    assert arena.sheet("G").characteristics == {"FOR": 0, "RUSE": 4}


@pytest.mark.parametrize(
    "damage",
    [
        "beaucoup",
        "0d6",
        "1d1",
        "21d6",
        "1d100",
        "1d6+",
        "1d6+100",
        "1d6+FRO",
        "1d6+FOR+DEX",
        "1d6+1+FOR+1",
        "FOR",
    ],
)
def test_damage_that_cannot_be_rolled_is_refused_when_written(damage):
    assert Arena().refusal("A", "write_power", name="Sort", damage=damage) == "bad_damage"


def test_an_erased_power_is_no_longer_offered():
    arena = Arena()
    arena.do("A", "erase_power", power=arena.power("A"))
    assert arena.offer("A", "attack") is None


@pytest.mark.parametrize(
    ("damage", "staked", "amount"),
    [("1d6+FOR", "1d6+2", 6), ("d6 + dex − 3", "1d6-2", 2), ("1d6+1+FOR", "1d6+3", 7)],
)
def test_damage_can_add_a_characteristic(damage, staked, amount):
    arena = Arena()
    arena.teach("A", "Épée", damage=damage)
    events = arena.attack("A", "G", [4])
    assert only(events, "sagas.attack_staked").power.damage == staked
    assert arena.hp("G") == 10 - amount


def test_damage_and_its_odds_follow_the_sheet():
    arena = Arena()
    arena.teach("A", "Épée", damage="1d6+FOR")
    stronger = [{"name": "FOR", "bonus": 7}]
    arena.do("GM", "set_sheet", character="A", characteristics=stronger, reason="Potion")
    assert arena.offer("A", "attack")["odds"]["table"][0]["felled"] == [2, 3]
    arena.attack("A", "G", [2])
    assert arena.hp("G") == 1
