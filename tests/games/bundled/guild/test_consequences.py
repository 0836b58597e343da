"""The GM's moves: what follows a roll, and narration at any time."""

import pytest

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, Party, only, types


@pytest.mark.rule("G2")
def test_the_gm_moves_at_any_time_without_dice_and_without_taking_a_turn():
    party = Party()
    ogre = only(party.do("GM", "add_npc", name="Ogre"), "character_added").character
    party.roll(NO)
    targets = [party.ids["B"], party.ids["C"]]
    move = {"text": "Il charge", "speaker": ogre, "targets": targets, "stress": 1}

    events = party.do("GM", "guild.narrate", faces=[], **move)
    assert only(events, "guild.narrated").speaker == ogre
    assert [party.stress(name) for name in "ABC"] == [0, 1, 1]
    assert (party.up, party.is_open) == ("A", True)
    assert party.refusal("B", "guild.narrate", text="Il fuit") == "forbidden"


@pytest.mark.rule("G2")
def test_adversaries_never_roll():
    party = Party()
    ogre = only(party.do("GM", "add_npc", name="Ogre"), "character_added").character
    assert party.refusal("GM", "guild.roll", character=ogre) == "not_offered"
    assert party.refusal("GM", "guild.ask", character=ogre) == "not_offered"


@pytest.mark.rule("G2")
@pytest.mark.parametrize("harm", ["strain", "wound", "attack"])
def test_the_log_says_what_kind_of_harm_it_was(harm):
    assert only(Party().harm("B", 1, harm), "stress_changed").cause == harm


@pytest.mark.rule("G7")
@pytest.mark.parametrize("faces", [NO_AND, NO, YES_BUT, YES, YES_AND])
def test_no_consequence_is_automatic_and_free_text_always_works(faces):
    party = Party()
    sheet = party.sheet("A")
    party.roll(faces)
    events = party.do("GM", "guild.consequences", text="Le sol tremble")

    assert only(events, "guild.consequences_chosen").text == "Le sol tremble"
    assert (party.sheet("A"), party.stress("A")) == (sheet, 0)
    party.roll(NO)
    assert party.bonus == 0


@pytest.mark.rule("G7")
def test_non_et_can_bring_two_consequences_a_broken_item_and_two_stress():
    party = Party()
    party.roll(NO_AND)
    chosen = {"twists": ["adversity", "obstacle"], "break_item": party.item("A", "Épée").id}
    events = party.do("GM", "guild.consequences", stress=2, **chosen)
    assert len(only(events, "guild.consequences_chosen").twists) == 2
    assert (party.item("A", "Épée").condition, party.stress("A")) == ("broken", 2)


@pytest.mark.rule("G7")
def test_non_can_bring_adversity_a_dropped_item_and_one_stress():
    party = Party()
    sword = party.item("A", "Épée").id
    party.roll(NO)
    assert party.refusal("GM", "guild.consequences", stress=2) == "out_of_range"
    assert party.refusal("GM", "guild.consequences", break_item=sword) == "unknown_argument"
    party.do("GM", "guild.consequences", twists=["adversity"], drop_item=sword, stress=1)
    assert (party.item("A", "Épée").condition, party.stress("A")) == ("dropped", 1)


@pytest.mark.rule("G7")
def test_oui_mais_can_bring_an_obstacle_a_danger_and_minus_one():
    party = Party()
    party.roll(YES_BUT)
    chosen = {"twists": ["obstacle"], "endanger": party.ids["C"], "hinder_next": True}
    events = party.do("GM", "guild.consequences", **chosen)
    assert only(events, "guild.consequences_chosen").endangered == party.ids["C"]
    party.roll(YES_BUT)
    assert (party.bonus, party.outcome) == (-1, "no")


@pytest.mark.rule("G7")
def test_oui_et_can_bring_an_advantage_an_item_and_plus_one():
    party = Party()
    party.play(YES_AND, twists=["advantage"], found="Potion x2", boost_next=True)
    assert party.item("A", "Potion").uses == 2
    party.roll((3, 3))
    assert (party.bonus, party.outcome) == (1, "yes_but")


@pytest.mark.rule("G7")
@pytest.mark.parametrize(
    "her_turn",
    [
        lambda party: party.play(NO),
        lambda party: party.decide(),
        lambda party: party.do("B", "guild.use_ability"),
        lambda party: party.override("skip_turn"),
    ],
    ids=["roll", "decision", "ability", "skipped"],
)
def test_a_modifier_lapses_with_the_next_comrades_turn_rolled_or_not(her_turn):
    party = Party()
    party.play(YES_BUT, hinder_next=True)
    her_turn(party)
    party.roll(NO)
    assert (party.up, party.bonus) == ("C", 0)


@pytest.mark.rule("G7")
def test_nobody_is_her_own_next_comrade():
    party = Party("A")
    party.play(YES_AND, boost_next=True)
    party.roll(NO)
    assert party.bonus == 0


@pytest.mark.rule("G7")
def test_players_suggest_and_the_gm_picks():
    party = Party()
    party.roll(NO)
    assert types(party.do("B", "say", text="Et si l’épée tombait ?")) == ["said"]
    assert party.refusal("B", "guild.consequences", text="L’épée tombe") == "forbidden"
    assert party.is_open


@pytest.mark.rule("G7")
def test_consequences_written_for_an_outcome_that_help_has_changed_are_stale():
    party = Party()
    party.roll(NO)
    (offer,) = party.offers("GM", "guild.consequences")
    party.help("B")
    assert party.refusal("GM", "guild.consequences", stress=1, **offer["args"]) == "stale"
