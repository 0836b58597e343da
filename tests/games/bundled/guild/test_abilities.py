"""Abilities: one each, for 1 Stress, with no roll."""

import pytest

from support.guild import NO, Party, only, types

pytestmark = pytest.mark.rule("G17")

NARRATIVE = ("smooth_talker", "druid", "ninja", "tracker", "dragon_blood")


def shielded(party):
    return "".join(name for name in party.ids if party.sheet(name).shielded)


def test_eight_are_built_in():
    party = Party("", start=False)
    options = party.fields(party.join("A"), "guild.make_adventurer")["ability"]["options"]
    assert {party.rulebook.texts[f"term.{each['value']}"][0] for each in options} == {
        *("Belle-parleuse", "Druidesse", "Garde du corps", "Ninja"),
        *("Pisteuse", "Sang de dragon", "Soignante", "Technique secrète"),
    }


@pytest.mark.parametrize("ability", [*NARRATIVE, "Parle aux serrures"])
def test_a_narrative_or_home_made_ability_costs_one_stress_and_nothing_else(ability):
    party = Party(abilities={"A": ability})
    events = party.do("A", "guild.use_ability", faces=[])
    assert types(events) == ["guild.ability_used", "stress_changed", "turn_ended", "turn_started"]
    assert (only(events, "guild.ability_used").ability, party.stress("A")) == (ability, 1)


@pytest.mark.parametrize("typed", ["Soignante", "soignante", "Healer"])
def test_a_built_in_ability_typed_by_name_is_that_ability(typed):
    party = Party(abilities={"A": typed})
    party.override("guild.set_sheet", character=party.ids["B"], ability=typed)
    assert party.sheet("A").ability == party.sheet("B").ability == "healer"


@pytest.mark.parametrize(
    ("players", "guard", "covered"),
    [("ABCDE", "A", "BCD"), ("ABCDE", "D", "ABE"), ("AB", "A", "B"), ("A", "A", "")],
)
def test_the_bodyguard_shields_the_next_three_comrades(players, guard, covered):
    party = Party(players, abilities={guard: "bodyguard"})
    party.decide(players.index(guard))
    events = party.do(guard, "guild.use_ability")
    assert shielded(party) == covered
    assert ("guild.shielded" in types(events)) == bool(covered)


@pytest.mark.parametrize(("harm", "stress"), [("attack", 0), ("wound", 2), ("strain", 2)])
def test_a_shield_stops_physical_attacks_alone(harm, stress):
    party = Party(abilities={"A": "bodyguard"})
    party.do("A", "guild.use_ability")
    party.harm("B", 1, harm)
    party.harm("B", 1, harm)
    assert party.stress("B") == stress


def test_a_shield_lasts_until_her_next_turn_ends():
    party = Party(abilities={"A": "bodyguard"})
    party.do("A", "guild.use_ability")
    party.play(NO, stress=1, harm="attack")
    assert (party.stress("B"), shielded(party)) == (0, "C")
    party.harm("B", 1, "attack")
    assert party.stress("B") == 1


def test_the_healer_clears_all_of_another_comrades_stress():
    party = Party(abilities={"A": "healer"})
    party.set_stress("B", 3)
    party.set_stress("C", 2)
    assert party.refusal("A", "guild.use_ability", target=party.ids["A"]) == "not_a_choice"
    party.do("A", "guild.use_ability", target=party.ids["B"])
    assert [party.stress(name) for name in "ABC"] == [1, 0, 2]
    assert party.offers("B", "guild.roll")


def test_a_healer_alone_has_nobody_to_heal():
    party = Party("A", abilities={"A": "healer"})
    assert party.refusal("A", "guild.use_ability") == "nobody_to_heal"


def test_the_secret_technique_gives_the_next_comrade_one():
    party = Party(abilities={"A": "secret_technique"})
    party.do("A", "guild.use_ability", faces=[])
    party.play(NO)
    assert party.bonus == 1
    party.play(NO)
    assert party.bonus == 0
