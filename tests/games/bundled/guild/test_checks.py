"""The life of a check: staked, rolled, open, settled once, and still open to a struck claim."""

import pytest

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, Party, only, types
from tablee.games import CHECKS, Refusal
from tablee.games.bundled.guild.projections import ROLL
from tablee.games.engine.decide import decide


@pytest.mark.rule("C1")
def test_stakes_bonuses_and_difficulty_are_logged_before_the_dice():
    party = Party()
    party.start_trial(difficulty=4, rules=["penalty"])
    party.roll(YES_BUT, about="Sauter le mur", concept=True, items=[party.item("A", "Corde").id])

    log = [body.event for body in party.log()]
    before_dice = log[: types(log).index("guild.rolled")]
    staked = only(before_dice, "guild.staked")
    assert only(before_dice, "guild.trial_started").difficulty == 4
    assert (staked.about, staked.items, staked.bonus) == ("Sauter le mur", ("Corde",), 1)
    amounts = {modifier.source: modifier.amount for modifier in staked.modifiers}
    assert amounts == {"concept": 1, "item": 1, "trial": -1}


@pytest.mark.rule("C1")
def test_what_the_gm_asks_for_is_shown_before_the_roll_and_applies_to_it():
    party = Party()
    party.do("GM", "guild.ask", about="Tenir la porte", modifier=-2)

    stakes = party.offers("A", "guild.roll")[0]["stakes"]
    assert stakes["about"] == "Tenir la porte"
    assert stakes["modifiers"] == [{"source": "arbiter", "amount": -2}]
    assert only(party.roll(YES_BUT), "guild.rolled").outcome == "no"


@pytest.mark.rule("C1")
def test_a_roll_is_refused_if_its_stakes_changed_since_the_player_saw_them():
    party = Party()
    (seen,) = party.offers("A", "guild.roll")
    party.start_trial(rules=["penalty"])

    scene = party.scene("A")
    scene.entered = scene.rolled = False
    with pytest.raises(Refusal) as refused:
        decide(scene.rulebook, scene, "guild.roll", seen["args"], seen["stakes_hash"])
    assert refused.value.code == "stakes_changed"


@pytest.mark.rule("C2")
def test_the_gm_settles_a_check_and_nobody_can_answer_it_afterwards():
    party = Party()
    party.roll(NO)
    check = party[ROLL].check
    assert party.refusal("B", "settle") == "forbidden"

    assert only(party.do("GM", "settle"), "guild.settled").outcome == "no"
    assert party.refusal("B", "guild.help", check=check, how="Trop tard") == "stale"
    assert party.refusal("GM", "settle", check=check) == "stale"


@pytest.mark.rule("C2")
def test_a_check_settles_when_all_who_might_answer_have_passed():
    party = Party()
    party.roll(NO)
    assert party.waiting == ["B", "C"]
    party.do("B", "pass")
    assert party.waiting == ["C"]
    assert "check_settled" in types(party.do("C", "pass"))


@pytest.mark.rule("C2")
def test_who_passed_is_asked_again_once_help_has_changed_the_outcome():
    party = Party()
    party.roll(NO_AND)
    party.do("B", "pass")
    party.help("C")
    assert party.waiting == ["B"]
    party.help("B")
    assert (party.outcome, party.is_open) == ("yes_but", False)


@pytest.mark.rule("C2")
@pytest.mark.parametrize(
    "moving_on",
    [
        lambda party: party.do("GM", "guild.consequences"),
        lambda party: party.override("skip_turn"),
        lambda party: party.override("retire_character", character=party.ids["A"]),
        lambda party: party.do("GM", "guild.end_adventure"),
    ],
    ids=["consequences", "skip", "retire", "end"],
)
def test_a_check_settles_once_when_play_moves_on(moving_on):
    party = Party()
    party.start_trial(difficulty=3)
    party.roll(YES_BUT)

    assert types(moving_on(party)).count("check_settled") == 1
    assert (party[CHECKS], party.trial.difficulty) == ({}, 2)


@pytest.mark.rule("C2")
@pytest.mark.parametrize(("players", "faces"), [("ABC", YES_AND), ("A", NO)])
def test_nobody_waits_for_a_click_that_cannot_matter(players, faces):
    assert "check_settled" in types(Party(players).roll(faces))


@pytest.mark.rule("C2")
def test_a_check_waits_for_a_possible_sacrifice_but_not_for_those_who_left():
    party = Party("ABCD")
    party.set_stress("B", 3)
    party.roll(NO)
    party.do("C", "step_away")
    assert party.waiting == ["B", "D"]
    party.do("B", "pass")
    party.do("GM", "remove_seat", seat=party.seats["D"])
    assert not party.is_open


@pytest.mark.rule("C2")
def test_a_roll_that_was_only_asked_for_is_withdrawn_and_leaves_no_modifier():
    party = Party()
    party.do("GM", "guild.ask", modifier=2)
    party.do("GM", "withdraw")
    party.do("GM", "guild.ask", modifier=2)
    assert "check_withdrawn" in types(party.do("A", "guild.decide", text="Je renonce"))
    party.roll(NO)
    assert party.bonus == 0


@pytest.mark.rule("C3")
@pytest.mark.parametrize("claim", ["concept", "item"])
def test_the_gm_strikes_a_claim_and_the_dice_stand(claim):
    party = Party()
    party.roll(NO, concept=True, items=[party.item("A", "Corde").id])
    assert party.outcome == "yes_but"
    assert party.refusal("B", "guild.strike_claim", claim=claim) == "forbidden"

    party.do("GM", "guild.strike_claim", claim=claim, faces=[])
    assert (party[ROLL].dice, party.bonus, party.outcome) == (NO, 1, "no")
    assert party.refusal("GM", "guild.strike_claim", claim=claim) == "not_a_choice"


@pytest.mark.rule("C3")
def test_help_still_counts_after_a_claim_is_struck():
    party = Party()
    party.roll((3, 3), concept=True)
    party.help("B")
    party.do("GM", "guild.strike_claim", claim="concept")
    assert (party.outcome, party.stress("B")) == ("yes_but", 1)


@pytest.mark.rule("C3")
def test_a_claim_can_be_struck_after_the_turn_and_the_trial_follows():
    party = Party()
    party.start_trial(difficulty=1)
    party.roll((3, 3), concept=True)
    party.do("GM", "guild.consequences")
    assert party.trial.status == "won"

    party.do("GM", "guild.strike_claim", claim="concept")
    assert (party.trial.status, party.trial.difficulty, party.up) == ("running", 1, "B")


@pytest.mark.rule("C3")
def test_a_claim_cannot_be_struck_once_the_next_check_has_begun():
    party = Party()
    party.roll(YES, concept=True)
    check = party[ROLL].check
    party.do("GM", "guild.consequences")
    party.roll(NO, concept=True)
    assert party.refusal("GM", "guild.strike_claim", check=check, claim="concept") == "stale"
