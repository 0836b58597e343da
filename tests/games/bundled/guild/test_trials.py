"""Trials, and the rulebook's four examples of one."""

import pytest

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, Party, only


def on_trial(players="ABC", **trial):
    party = Party(players)
    party.start_trial(**trial)
    return party


@pytest.mark.rule("G8")
@pytest.mark.parametrize(
    ("faces", "left"), [(NO_AND, 5), (NO, 5), (YES_BUT, 4), (YES, 4), (YES_AND, 3)]
)
def test_a_success_takes_one_off_and_twelve_or_more_takes_two(faces, left):
    party = on_trial(difficulty=5)
    party.play(faces)
    assert party.trial.difficulty == left


@pytest.mark.rule("G8")
@pytest.mark.parametrize(("useful", "left"), [(True, 3), (False, 5)])
def test_a_useful_ability_takes_two_off(useful, left):
    party = on_trial(difficulty=5)
    party.do("A", "guild.use_ability", useful=useful)
    assert party.trial.difficulty == left


@pytest.mark.rule("G8")
@pytest.mark.parametrize(("faces", "left"), [(NO, 4), (YES, 3)])
def test_the_settled_outcome_counts(faces, left):
    party = on_trial(difficulty=5)
    party.roll(faces)
    assert party.trial.difficulty == 5
    party.help("B")
    party.do("GM", "guild.consequences")
    assert party.trial.difficulty == left


@pytest.mark.rule("G8")
def test_a_trial_is_won_at_zero_and_its_rules_end_with_it():
    party = on_trial(difficulty=1, rules=["penalty", "one_round"])
    party.roll(YES_AND, concept=True)
    assert (party.trial.status, party.trial.difficulty) == ("won", 0)
    party.do("GM", "guild.consequences")
    party.decide(3)
    party.roll(NO)
    assert (party.trial.status, party.bonus) == ("won", 0)


@pytest.mark.rule("G8")
def test_a_roll_made_before_the_trial_does_not_count_for_it():
    party = Party()
    party.roll(YES)
    party.start_trial(difficulty=2)
    party.do("GM", "settle")
    assert party.trial.difficulty == 2


@pytest.mark.rule("G9")
@pytest.mark.parametrize(
    ("players", "whole", "half"), [("A", 1, 1), ("ABC", 3, 2), ("ABCD", 4, 2), ("ABCDE", 5, 3)]
)
def test_difficulty_follows_the_number_of_players(players, whole, half):
    assert on_trial(players, scale="players").trial.difficulty == whole
    assert on_trial(players, scale="half_players").trial.difficulty == half


@pytest.mark.rule("G9")
def test_players_are_those_present_however_many_adventurers_they_run():
    party = Party("ABCD")
    party.do("D", "step_away")
    party.override("change_character", character=party.ids["C"], seat=party.seats["B"])
    party.start_trial(scale="players")
    assert party.trial.difficulty == 2


@pytest.mark.rule("G9")
def test_the_gm_adds_rules_lowers_the_difficulty_and_cancels():
    party = on_trial(difficulty=5)
    assert party.refusal("A", "guild.ease_trial") == "forbidden"
    party.do("GM", "guild.set_trial_rules", rules=["penalty"], note="Pas un bruit")
    party.do("GM", "guild.ease_trial", by=2)
    party.play(NO)
    assert (party.bonus, party.trial.difficulty, party.trial.note) == (-1, 3, "Pas un bruit")

    party.do("GM", "guild.cancel_trial")
    party.play(YES)
    assert (party.bonus, party.trial.difficulty, party.trial.status) == (0, 3, "cancelled")


@pytest.mark.rule("G9")
def test_the_sorbet_is_one_round_at_minus_one_until_the_ingredient_is_found():
    party = on_trial("ABCD", scale="half_players", rules=["one_round", "penalty"])
    party.play(YES_BUT)
    assert (party.bonus, party.outcome, party.trial.difficulty) == (-1, "no", 2)
    party.decide()
    party.do("GM", "guild.set_trial_rules", rules=["one_round"])
    party.play(YES_BUT)
    assert (party.bonus, party.trial.difficulty, party.trial.status) == (0, 1, "running")
    assert party.refusal("GM", "guild.lose_trial") == "not_offered"

    party.play(NO)
    assert party.refusal("A", "guild.roll") == "trial_out_of_time"
    party.do("GM", "guild.lose_trial")
    assert (party.trial.status, party.decide()) == ("lost", "A")


@pytest.mark.rule("G9")
def test_the_frogs_nest_goes_on_after_its_round_with_the_party_spotted():
    party = on_trial(scale="half_players", rules=["one_round"])
    for faces in (NO, YES, NO):
        party.play(faces)
    assert party.trial.status == "out_of_time"

    events = party.do("GM", "guild.prolong_trial", consequence="Vous êtes repérées")
    assert only(events, "guild.narrated").text == "Vous êtes repérées"
    party.decide(4)
    party.play(YES)
    assert party.trial.status == "won"


@pytest.mark.rule("G9")
def test_the_sorcerer_heals_his_goblins_until_he_is_dealt_with():
    party = on_trial(scale="players", rules=["recovery"])
    party.roll(YES_BUT)
    assert "raise_trial" not in party.fields("GM", "guild.consequences")
    party.do("GM", "guild.consequences")
    party.play(NO)
    assert party.trial.difficulty == 2
    party.play(NO, raise_trial=True)
    assert party.trial.difficulty == 3

    party.do("GM", "guild.set_trial_rules", rules=[])
    party.roll(NO)
    assert party.refusal("GM", "guild.consequences", raise_trial=True) == "unknown_argument"


@pytest.mark.rule("G9")
def test_the_zombies_hinder_frontal_approaches_alone():
    party = on_trial("ABCDE", scale="half_players", rules=["marked"])
    party.play(YES_BUT)
    assert (party.bonus, party.trial.difficulty) == (0, 2)
    party.do("GM", "guild.ask", marked=True)
    party.play(YES_BUT)
    assert (party.bonus, party.trial.difficulty) == (-1, 2)

    party.roll(YES_BUT)
    party.override("guild.mark", faces=[])
    assert (party.bonus, party.outcome) == (-1, "no")
    assert party.offers("GM", "guild.mark") == []


@pytest.mark.rule("G9")
@pytest.mark.parametrize(
    ("command", "args"), [("guild.cancel_trial", {}), ("guild.set_trial_rules", {"rules": []})]
)
def test_a_mark_goes_with_its_rule_if_the_dice_are_not_thrown_yet(command, args):
    party = on_trial(rules=["marked"])
    party.do("GM", "guild.ask", marked=True)
    party.do("GM", command, **args)
    party.roll(NO)
    assert party.bonus == 0


@pytest.mark.rule("G9")
@pytest.mark.parametrize(("has_rolled", "round_"), [(False, "BCA"), (True, "CAB")])
def test_one_round_gives_everyone_one_turn_wherever_it_starts(has_rolled, round_):
    party = Party()
    party.decide()
    if has_rolled:
        party.roll(NO)
    party.start_trial(rules=["one_round"])
    if has_rolled:
        party.do("GM", "guild.consequences")
    assert party.decide(3) == round_
    assert party.trial.status == "out_of_time"


@pytest.mark.rule("G9")
def test_the_last_roll_of_the_round_can_still_be_helped_to_a_win():
    party = on_trial(difficulty=1, rules=["one_round"])
    party.decide(2)
    party.roll(NO)
    party.help("A")
    party.do("GM", "guild.consequences")
    assert party.trial.status == "won"


@pytest.mark.rule("G9")
def test_one_round_does_not_wait_for_a_player_who_left():
    party = on_trial(rules=["one_round"])
    party.do("C", "step_away")
    party.decide(2)
    assert party.trial.status == "out_of_time"
