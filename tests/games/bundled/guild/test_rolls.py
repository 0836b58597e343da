"""Two dice, a bonus and five outcomes, alone or as a group."""

from collections import Counter
from itertools import product

import pytest

from support.guild import NO, YES_AND, Party, only

OUTCOMES = ("no_and", "no", "yes_but", "yes", "yes_and")


def asked_with(modifier):
    party = Party()
    party.do("GM", "guild.ask", modifier=modifier)
    return party


@pytest.mark.rule("G4")
def test_a_roll_is_two_six_sided_dice():
    party = Party()
    party.roll(None)
    (body,) = [body for body in party.log() if body.sides]
    assert (body.event.TYPE, body.sides) == ("guild.rolled", (6, 6))


@pytest.mark.rule("G4")
@pytest.mark.parametrize("modifier", [-3, 0, 3])
def test_two_ones_are_non_et_whatever_the_bonus(modifier):
    assert only(asked_with(modifier).roll((1, 1)), "guild.rolled").outcome == "no_and"


@pytest.mark.rule("G4")
@pytest.mark.parametrize(("faces", "concept"), [((5, 6), False), ((5, 5), True)])
def test_a_total_of_eleven_is_oui(faces, concept):
    assert only(Party().roll(faces, concept=concept), "guild.rolled").outcome == "yes"


@pytest.mark.rule("G5")
@pytest.mark.parametrize(
    ("concept", "items", "bonus"),
    [(False, 0, 0), (True, 0, 1), (False, 1, 1), (False, 3, 1), (True, 3, 2)],
)
def test_the_concept_gives_one_and_items_one_in_all(concept, items, bonus):
    party = Party()
    claimed = [item.id for item in party.sheet("A").items[:items]]
    assert only(party.roll(NO, concept=concept, items=claimed), "guild.rolled").bonus == bonus


@pytest.mark.rule("G5")
def test_a_comrades_item_gives_nothing_outside_a_group_action():
    party = Party()
    assert party.refusal("A", "guild.roll", items=[party.item("B", "Corde").id]) == "not_a_choice"


@pytest.mark.rule("G5")
@pytest.mark.parametrize(("rules", "modifier"), [([], 0), ([], 3), (["penalty"], 1)])
def test_the_bonus_stops_at_three_once_every_modifier_is_counted(rules, modifier):
    party = Party()
    party.play(YES_AND, boost_next=True)
    party.start_trial(rules=rules)
    party.do("GM", "guild.ask", modifier=modifier)
    party.roll(NO, concept=True, items=[party.item("B", "Corde").id])
    assert party.bonus == 3


@pytest.mark.rule("G6")
@pytest.mark.parametrize(
    ("bonus", "odds"),
    [
        (-1, [1, 20, 12, 3, 0]),
        (0, [1, 14, 15, 5, 1]),
        (1, [1, 9, 16, 7, 3]),
        (2, [1, 5, 15, 9, 6]),
        (3, [1, 2, 12, 11, 10]),
    ],
)
def test_the_odds_of_the_36_rolls(bonus, odds):
    party, seen = asked_with(bonus), Counter()
    for faces in product(range(1, 7), repeat=2):
        rolled = only(party.roll(faces), "guild.rolled")
        assert (rolled.dice, rolled.bonus) == (faces, bonus)
        seen[rolled.outcome] += 1
        party.do("GM", "undo")
    assert [seen[outcome] for outcome in OUTCOMES] == odds


@pytest.mark.rule("G6")
@pytest.mark.parametrize(
    ("faces", "modifier", "outcome"),
    [
        ((1, 2), -3, "no"),
        ((1, 2), -1, "no"),
        ((1, 2), 0, "no"),
        ((3, 3), 0, "no"),
        ((3, 4), 0, "yes_but"),
        ((4, 5), 0, "yes_but"),
        ((4, 6), 0, "yes"),
        ((6, 6), -1, "yes"),
        ((6, 6), 0, "yes_and"),
        ((6, 6), 3, "yes_and"),
    ],
)
def test_the_edges_of_the_bands(faces, modifier, outcome):
    assert only(asked_with(modifier).roll(faces), "guild.rolled").outcome == outcome


@pytest.mark.rule("G11")
def test_the_player_who_is_up_rolls_for_the_group_with_anyones_item():
    party = Party(kits={"C": ("Fumigène x2", "Arc", "Cape")})
    assert party.refusal("B", "guild.call_group") == "not_your_turn"
    party.do("A", "guild.call_group", about="Enfoncer la porte")
    assert party.refusal("B", "guild.roll") == "not_your_turn"

    items = [party.item("B", "Corde").id, party.item("C", "Fumigène").id]
    rolled = only(party.roll(NO, concept=True, items=items), "guild.rolled")
    assert (rolled.character, rolled.group, rolled.bonus) == (party.ids["A"], True, 2)
    assert party.item("C", "Fumigène").uses == 1


@pytest.mark.rule("G11")
@pytest.mark.parametrize(("voices", "bonus"), [("", 0), ("AB", 0), ("BC", 0), ("ABC", 1)])
def test_the_motto_counts_when_everyone_joins_in(voices, bonus):
    party = Party()
    party.do("A", "guild.call_group")
    for name in voices:
        party.do(name, "guild.proclaim")
    party.roll(NO)
    assert party.bonus == bonus


@pytest.mark.rule("G11")
def test_the_motto_does_not_wait_for_an_absent_player_and_serves_one_roll():
    party = Party()
    party.do("C", "step_away")
    party.do("A", "guild.call_group")
    party.do("A", "guild.proclaim")
    party.do("B", "guild.proclaim")
    party.play(NO)
    assert party.bonus == 1
    party.do("B", "guild.call_group")
    party.roll(NO)
    assert party.bonus == 0


@pytest.mark.rule("G11")
def test_the_motto_is_for_group_actions_alone():
    party = asked_with(0)
    assert party.refusal("A", "guild.proclaim") == "not_offered"
    assert party.refusal("GM", "guild.confirm_motto") == "not_offered"


@pytest.mark.rule("G11")
@pytest.mark.rule("G5")
@pytest.mark.parametrize(("faces", "outcome"), [((1, 2), "yes_but"), ((1, 1), "no_and")])
def test_the_gm_vouches_for_the_motto_and_a_group_has_no_cap(faces, outcome):
    party = Party()
    party.play(YES_AND, boost_next=True)
    party.do("GM", "guild.ask", group=True, modifier=1)
    party.do("GM", "guild.confirm_motto")
    party.roll(faces, concept=True, items=[party.item("A", "Épée").id])
    assert (party.bonus, party.outcome) == (5, outcome)
