"""Gear, consumables, armour and animals."""

import pytest

from support.guild import NO, NO_AND, YES_AND, YES_BUT, Party, only, rows

ARMOURED = {"A": (("Casque", "armour"), ("Bouclier", "armour"), "Épée")}
WITH_A_DOG = {"A": (("Chien", "animal"), "Corde", "Épée")}


@pytest.mark.rule("G18")
@pytest.mark.parametrize("count", [0, 2, 4])
def test_an_adventurer_starts_with_exactly_three_items(count):
    party = Party("", start=False)
    sheet = {"name": "A", "concept": "Garde", "ability": "ninja", "items": rows(*["Clou"] * count)}
    assert party.refusal(party.join("A"), "guild.make_adventurer", **sheet) == "wrong_count"


@pytest.mark.rule("G18")
def test_she_carries_six_at_most_armour_and_animals_included():
    party = Party()
    for row in rows(("Casque", "armour"), ("Chien", "animal"), "Pain"):
        party.do("GM", "guild.give_item", character=party.ids["A"], **row)
    seventh = {"character": party.ids["A"], "name": "Clou"}
    assert party.refusal("GM", "guild.give_item", **seventh) == "bag_full"
    party.roll(YES_AND)
    assert party.refusal("GM", "guild.consequences", found="Clou") == "unknown_argument"

    party.do("A", "guild.discard_item", item=party.item("A", "Pain").id)
    party.do("GM", "guild.consequences", found="Clou")
    assert len(party.sheet("A").items) == 6


@pytest.mark.rule("G18")
@pytest.mark.parametrize(
    ("typed", "name", "uses"),
    [
        ("Somnifère (×2)", "Somnifère", 2),
        ("Somnifère (x2)", "Somnifère", 2),
        ("Somnifère x2", "Somnifère", 2),
        ("Somnifère\u00a0X 12", "Somnifère", 12),
        ("Somnifère×2", "Somnifère", 2),
        ("Élixir n°5 ×2", "Élixir n°5", 2),
        ("Silex 2", "Silex 2", None),
        ("Bâche 2×3", "Bâche 2×3", None),
    ],
)
def test_a_consumable_is_written_with_its_uses(typed, name, uses):
    item = Party("A", kits={"A": (typed, "Arc", "Cape")}).sheet("A").items[0]
    assert (item.name, item.uses) == (name, uses)


@pytest.mark.rule("G18")
def test_a_consumable_serves_that_many_times():
    party = Party("A", kits={"A": ("Somnifère (×2)", "Arc", "Cape")})
    potion = party.item("A", "Somnifère").id
    party.do("A", "guild.use_item", item=potion)
    party.roll(NO, items=[potion])
    assert (party.bonus, party.item("A", "Somnifère").uses) == (1, 0)
    party.do("GM", "guild.consequences")
    assert party.refusal("A", "guild.roll", items=[potion]) == "not_a_choice"
    assert party.refusal("A", "guild.use_item", item=potion) == "not_offered"


@pytest.mark.rule("G18")
@pytest.mark.parametrize(
    ("mishap", "seat", "remedy"),
    [("break_item", "GM", "guild.repair_item"), ("drop_item", "A", "guild.pick_up")],
)
def test_a_broken_or_dropped_item_gives_no_bonus_until_it_is_back(mishap, seat, remedy):
    party = Party("A")
    sword = party.item("A", "Épée").id
    party.play(NO_AND, **{mishap: sword})
    assert party.refusal("A", "guild.roll", items=[sword]) == "not_a_choice"
    party.do(seat, remedy, item=sword)
    party.roll(NO, items=[sword])
    assert party.bonus == 1


@pytest.mark.rule("G19")
@pytest.mark.parametrize("harm", ["wound", "attack"])
def test_each_piece_of_armour_absorbs_one_wound(harm):
    party, stress = Party(kits=ARMOURED), []
    for _ in range(3):
        party.harm("A", 1, harm)
        stress.append(party.stress("A"))
    assert stress == [0, 0, 1]


@pytest.mark.rule("G19")
def test_a_piece_absorbs_one_point_of_a_heavier_wound():
    party = Party(kits={"A": (("Casque", "armour"), "Arc", "Cape")})
    party.play(NO_AND, stress=2, harm="wound")
    assert party.stress("A") == 1


@pytest.mark.rule("G19")
def test_armour_serves_again_in_the_next_adventure_and_not_the_next_evening():
    party = Party(kits=ARMOURED, options=["fresh_evenings"])
    party.harm("A", 2, "wound")
    party.do("GM", "end_evening")
    party.do("GM", "start_evening")
    party.harm("A", 1, "wound")
    assert party.stress("A") == 1
    party.do("GM", "guild.end_adventure")
    party.do("GM", "guild.start_adventure", title="La suite")
    party.harm("A", 2, "wound")
    assert party.stress("A") == 0


@pytest.mark.rule("G19")
def test_armour_absorbs_neither_a_cost_nor_mere_strain():
    party = Party(kits=ARMOURED)
    party.do("A", "guild.use_ability")
    party.roll(NO)
    party.help("A")
    party.harm("A", 1, "strain")
    assert party.stress("A") == 3
    assert not any(item.dented for item in party.sheet("A").items)


@pytest.mark.rule("G19")
def test_broken_or_dropped_armour_absorbs_nothing():
    party = Party(kits=ARMOURED)
    helmet, shield = party.item("A", "Casque").id, party.item("A", "Bouclier").id
    party.play(NO_AND, break_item=helmet, drop_item=shield)
    party.harm("A", 1, "wound")
    assert party.stress("A") == 1


@pytest.mark.rule("G20")
@pytest.mark.parametrize(("suits", "bonus"), [(True, 1), (False, 0)])
def test_an_animal_takes_her_turn_with_one_if_the_action_suits_it(suits, bonus):
    party = Party(kits=WITH_A_DOG)
    events = party.do("A", "guild.send_animal", suits=suits, faces=NO)
    assert only(events, "guild.rolled").bonus == bonus
    assert party.refusal("A", "guild.roll") == "already_rolled"


@pytest.mark.rule("G20")
def test_an_animal_has_no_item_or_concept_bonus_and_is_not_one():
    party = Party(kits=WITH_A_DOG)
    rope, dog = party.item("A", "Corde").id, party.item("A", "Chien").id
    assert party.refusal("A", "guild.send_animal", items=[rope]) == "unknown_argument"
    assert party.refusal("A", "guild.send_animal", concept=True) == "unknown_argument"
    assert party.refusal("A", "guild.roll", items=[dog]) == "not_a_choice"


@pytest.mark.rule("G20")
def test_an_animal_acts_for_an_exhausted_owner():
    party = Party(kits=WITH_A_DOG)
    party.set_stress("A", 3)
    party.do("A", "guild.send_animal", faces=YES_BUT)
    assert party.outcome == "yes_but"
    assert "wound_animal" not in party.fields("GM", "guild.consequences")


@pytest.mark.rule("G20")
def test_an_animal_that_fails_may_be_wounded_until_it_is_treated():
    party = Party("A", kits=WITH_A_DOG)
    party.do("A", "guild.send_animal", faces=NO)
    party.do("GM", "guild.consequences")
    party.do("A", "guild.send_animal", faces=NO)
    party.do("GM", "guild.consequences", wound_animal=True)
    party.do("GM", "guild.end_adventure")
    party.do("GM", "guild.start_adventure", title="La suite")
    assert party.refusal("A", "guild.send_animal") == "not_offered"

    party.do("GM", "guild.treat_animal", item=party.item("A", "Chien").id)
    assert party.offers("A", "guild.send_animal")
