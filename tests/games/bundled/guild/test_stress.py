"""Stress, exhaustion, and what clears them."""

import pytest

from support.guild import NO, Party, only, types


@pytest.mark.rule("G12")
def test_stress_starts_at_zero_and_stops_at_three():
    party = Party()
    assert party.stress("A") == 0
    party.harm("A", 2, "strain")
    assert party.offers("A", "guild.roll")
    assert only(party.harm("A", 2, "strain"), "stress_changed").change == 1
    assert party.stress("A") == 3


@pytest.mark.rule("G12")
def test_an_exhausted_adventurer_fails_with_no_dice_and_cannot_be_helped():
    party = Party()
    party.set_stress("A", 3)
    party.do("GM", "guild.ask", modifier=3)
    assert party.refusal("A", "guild.roll") == "not_offered"

    events = party.do("A", "guild.falter", faces=[])
    assert only(events, "guild.settled").outcome == "no"
    assert "guild.rolled" not in types(events)
    assert party.refusal("B", "guild.help", how="Je la porte") == "not_offered"


@pytest.mark.rule("G12")
def test_an_exhausted_adventurer_is_still_in_play():
    party = Party()
    party.set_stress("A", 3)
    assert party.decide(4) == "ABCA"


@pytest.mark.rule("G12")
def test_an_exhausted_adventurer_can_pay_for_neither_ability_nor_help():
    party = Party()
    party.set_stress("A", 3)
    assert party.refusal("A", "guild.use_ability") == "exhausted"
    party.decide()
    party.roll(NO)
    assert party.refusal("A", "guild.help", how="Je rampe") == "exhausted"


@pytest.mark.rule("G12")
def test_the_third_point_can_be_paid():
    party = Party()
    party.set_stress("B", 2)
    party.roll(NO)
    party.help("B")
    assert (party.outcome, party.stress("B")) == ("yes_but", 3)


@pytest.mark.rule("G14")
@pytest.mark.parametrize(("options", "left"), [([], 2), (["fresh_evenings"], 0)])
def test_an_adventure_keeps_its_stress_across_evenings_unless_the_option_is_on(options, left):
    party = Party(options=options)
    party.set_stress("A", 2)
    party.decide()
    party.do("GM", "end_evening")
    party.do("GM", "start_evening")
    assert (party.stress("A"), party.up) == (left, "B")


@pytest.mark.rule("G14")
def test_stress_clears_between_adventures():
    party = Party()
    party.set_stress("A", 3)
    party.do("GM", "guild.end_adventure")
    assert party.stress("A") == 0
    party.harm("B", 1, "strain")
    party.do("GM", "guild.start_adventure", title="La suite")
    assert party.stress("B") == 0


@pytest.mark.rule("G23")
@pytest.mark.parametrize(("amount", "left"), [(1, [0, 0, 1, 2]), (2, [0, 0, 0, 1])])
def test_a_rest_clears_one_or_two_stress_each(amount, left):
    party = Party("ABCD", options=["rest"])
    for stress, name in enumerate("ABCD"):
        party.set_stress(name, stress)
    party.do("GM", "guild.rest", amount=amount)
    assert [party.stress(name) for name in "ABCD"] == left


@pytest.mark.rule("G23")
def test_a_rest_takes_the_option_the_gm_and_four_players_at_most():
    assert Party().refusal("GM", "guild.rest") == "not_offered"
    party = Party("ABCDE", options=["rest"])
    assert party.refusal("GM", "guild.rest") == "party_too_large"
    party.do("E", "step_away")
    assert party.refusal("A", "guild.rest") == "forbidden"
    assert party.refusal("GM", "guild.rest", amount=3) == "out_of_range"
    assert "guild.rested" in types(party.do("GM", "guild.rest"))
