"""The order of play, and how it bends to arrivals, absences and the players' own choice."""

import pytest

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, Party, rows
from tablee.games import TURNS


def retire(party, name):
    party.override("retire_character", character=party.ids[name])


def remove_seat(party, name):
    party.do("GM", "remove_seat", seat=party.seats[name])


@pytest.mark.rule("G1")
def test_the_order_is_fixed_at_the_start_and_kept():
    party = Party(start=False)
    order = [party.ids[name] for name in "CAB"]
    party.do("GM", "guild.start_adventure", title="Le marais", order=order)
    assert party.decide(7) == "CABCABC"
    assert party.round == 3


@pytest.mark.rule("G1")
def test_nobody_acts_out_of_turn_or_outside_an_adventure():
    party = Party()
    assert party.refusal("B", "guild.roll") == "not_your_turn"
    assert party.refusal("B", "guild.use_ability") == "not_your_turn"
    assert party.refusal("B", "guild.decide", text="Moi !") == "not_your_turn"
    party.do("GM", "guild.end_adventure")
    assert party.refusal("A", "guild.roll") == "not_offered"


@pytest.mark.rule("G1")
def test_an_ability_or_a_decision_ends_the_turn_and_talk_does_not():
    party = Party()
    party.do("A", "say", text="Je réfléchis [[1d6]]")
    assert party.up == "A"
    party.do("A", "guild.use_ability")
    assert party.up == "B"
    party.do("B", "guild.decide", text="Au nord")
    assert party.up == "C"


@pytest.mark.rule("G1")
@pytest.mark.parametrize("faces", [NO_AND, NO, YES_BUT, YES_AND])
def test_a_roll_ends_the_turn_once_the_gm_has_chosen_or_waived_consequences(faces):
    party = Party()
    party.roll(faces)
    if party.is_open:
        party.do("GM", "settle")
    assert party.up == "A"
    assert party.refusal("A", "guild.roll") == "already_rolled"
    assert party.refusal("A", "guild.use_ability") == "already_rolled"
    party.do("GM", "guild.consequences")
    assert party.up == "B"


@pytest.mark.rule("G1")
def test_a_plain_oui_has_no_consequence_to_wait_for():
    party = Party()
    party.roll(YES)
    assert party.up == "A"
    party.do("GM", "settle")
    assert party.up == "B"


@pytest.mark.rule("C5")
@pytest.mark.parametrize("remove", [retire, remove_seat])
@pytest.mark.parametrize(
    ("turns", "removed", "up", "round_", "then"),
    [(1, "A", "B", 1, "BCBC"), (2, "C", "A", 2, "ABAB"), (1, "B", "C", 1, "CACA")],
)
def test_removing_one_of_three_keeps_the_order(remove, turns, removed, up, round_, then):
    party = Party()
    party.decide(turns)
    remove(party, removed)
    assert (party.up, party.round) == (up, round_)
    assert party.decide(4) == then


@pytest.mark.rule("C5")
def test_a_late_arrival_plays_last_in_this_round():
    party = Party()
    party.decide()
    party.arrive("D")
    assert party.decide(7) == "BCDABCD"


@pytest.mark.rule("C5")
@pytest.mark.parametrize(("away_for", "then"), [(0, "ABCABC"), (1, "CABCAB"), (2, "ABCABC")])
def test_who_steps_away_gets_her_own_place_back(away_for, then):
    party = Party()
    party.do("B", "step_away")
    assert party.decide(away_for) == "AC"[:away_for]
    party.do("B", "come_back")
    assert party.decide(6) == then


@pytest.mark.rule("C5")
@pytest.mark.parametrize(
    "cope",
    [
        lambda party: party.override("skip_turn"),
        lambda party: party.override("guild.decide", text="Elle suit le groupe"),
        lambda party: party.override("step_away", seat=party.seats["B"]),
    ],
    ids=["skip", "play for her", "mark her away"],
)
def test_b_disappears_in_her_turn_and_comes_back(cope):
    party = Party()
    party.decide()
    cope(party)
    assert party.up == "C"
    if party.offers("B", "come_back"):
        party.do("B", "come_back")
    assert party.decide(4) == "CABC"


@pytest.mark.rule("C5")
def test_a_roll_outlives_its_players_leaving():
    party = Party()
    party.roll(NO)
    party.do("A", "step_away")
    party.help("B")
    party.do("GM", "guild.consequences")
    assert (party.outcome, party.up) == ("yes_but", "B")


@pytest.mark.rule("C5")
def test_play_waits_while_everyone_is_away():
    party = Party("AB")
    party.do("B", "step_away")
    party.do("A", "step_away")
    assert party.up == ""
    party.do("B", "come_back")
    assert party.up == "B"


@pytest.mark.rule("C5")
def test_the_adventurer_of_a_removed_seat_can_be_handed_to_another():
    party = Party()
    remove_seat(party, "B")
    party.seats["B"] = party.join("Remplaçante")
    party.override("change_character", character=party.ids["B"], seat=party.seats["B"])
    assert party.decide(3) == "ABC"


@pytest.mark.rule("C5")
def test_the_gm_runs_any_number_of_characters_outside_the_order():
    party = Party()
    for number in range(40):
        party.do("GM", "add_npc", name=f"Gobelin {number}")
    assert len(party.fields("GM", "guild.narrate")["speaker"]["options"]) == 40
    assert party.decide(4) == "ABCA"


@pytest.mark.rule("G21")
def test_a_player_names_the_next_among_those_who_have_not_played():
    party = Party("ABCD", options=["name_next"])
    party.decide()
    assert party.up == ""
    assert party.refusal("B", "guild.name_next", next=party.ids["B"]) == "not_offered"
    party.do("A", "guild.name_next", next=party.ids["D"])
    party.decide()
    assert party.refusal("D", "guild.name_next", next=party.ids["A"]) == "not_a_choice"
    party.do("D", "guild.name_next", next=party.ids["C"])

    assert party.decide(2) == "CB"
    party.do("B", "guild.name_next", next=party.ids["D"])
    assert (party.up, party.round) == ("D", 2)


@pytest.mark.rule("G21")
def test_nobody_names_the_next_without_the_option():
    party = Party()
    party.decide()
    assert party.refusal("A", "guild.name_next", next=party.ids["C"]) == "not_offered"


@pytest.mark.rule("G21")
def test_the_order_takes_over_when_the_namer_is_skipped_or_gone():
    party = Party("ABCD", options=["name_next"])
    party.override("skip_turn")
    assert party.decide() == "B"
    party.do("B", "step_away")
    assert party.up == "C"


@pytest.mark.rule("G21")
def test_a_modifier_for_the_next_comrade_goes_to_the_one_named():
    party = Party(options=["name_next"])
    party.roll(YES_AND)
    party.do("GM", "guild.consequences", boost_next=True)
    party.do("A", "guild.name_next", next=party.ids["C"])
    party.roll(NO)
    assert party.bonus == 1


@pytest.mark.rule("G13")
@pytest.mark.rule("C5")
def test_the_player_of_a_fallen_adventurer_can_make_another():
    party = Party()
    party.set_stress("A", 3)
    party.do("A", "guild.last_stand", about="Je retiens le pont")
    party.do("GM", "guild.consequences")
    sheet = {"concept": "Sa sœur", "ability": "druid", "items": rows("Arc", "Cape", "Pain")}
    party.do("A", "guild.make_adventurer", name="Z", **sheet)
    assert (party.order, party[TURNS].round, party.up) == ("BCZ", 1, "B")
