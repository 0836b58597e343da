"""Help, sacrifice, and the flashbacks that can come with them."""

import pytest

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, Party, only, types


def with_exhausted(name, **setup):
    party = Party(**setup)
    party.set_stress(name, 3)
    return party


@pytest.mark.rule("G10")
@pytest.mark.parametrize(
    ("faces", "outcome"), [(NO_AND, "no"), (NO, "yes_but"), (YES_BUT, "yes"), (YES, "yes_and")]
)
def test_help_costs_one_stress_and_gives_one_step(faces, outcome):
    party = Party()
    party.roll(faces)
    helped = only(party.do("B", "guild.help", how="Courte échelle"), "guild.helped")
    assert (helped.how, helped.outcome) == ("Courte échelle", outcome)
    assert [party.stress(name) for name in "ABC"] == [0, 1, 0]


@pytest.mark.rule("G10")
def test_help_comes_after_the_dice_from_someone_else_who_may_say_how_aloud():
    party = Party()
    party.do("GM", "guild.ask")
    assert party.refusal("B", "guild.help", how="D’avance") == "not_offered"
    party.roll(NO)
    assert party.refusal("A", "guild.help", how="Toute seule") == "not_offered"
    assert party.do("B", "guild.help")[0].how == ""


@pytest.mark.rule("G10")
def test_each_helper_gives_one_step_once_per_roll():
    party = Party()
    party.roll(NO)
    party.help("C")
    assert party.refusal("C", "guild.help", how="Encore") == "already_helped"
    party.help("B")
    assert party.outcome == "yes"
    party.roll(NO)
    party.help("C")
    assert party.stress("C") == 2


@pytest.mark.rule("G10")
def test_oui_et_cannot_be_helped():
    rolled, helped = Party(), Party()
    rolled.roll(YES_AND)
    helped.roll(YES)
    helped.help("B")
    for party in (rolled, helped):
        assert party.refusal("C", "guild.help", how="Pour rien") == "not_offered"


@pytest.mark.rule("G10")
def test_with_the_option_help_gives_one_step_in_all():
    party = Party(options=["single_help"])
    party.roll(NO)
    party.help("B")
    assert party.refusal("C", "guild.help", how="Moi aussi") == "not_offered"
    assert (party.outcome, party.is_open) == ("yes_but", False)


@pytest.mark.rule("G13")
def test_only_an_exhausted_adventurer_can_sacrifice_herself():
    party = Party()
    party.set_stress("A", 2)
    party.set_stress("B", 2)
    assert party.refusal("A", "guild.last_stand", about="Tout donner") == "not_offered"
    party.roll(NO)
    assert party.refusal("B", "guild.sacrifice", how="Tout donner") == "not_offered"


@pytest.mark.rule("G13")
def test_a_sacrifice_gives_one_step_and_takes_her_out_of_the_adventure_and_the_order():
    party = with_exhausted("B")
    party.roll(NO)
    party.do("B", "guild.sacrifice", how="Je prends le coup")
    assert (party.outcome, party.sheet("B").out, party.order) == ("yes_but", True, "AC")

    party.do("GM", "guild.consequences")
    assert party.decide(2) == "CA"
    party.roll(NO)
    assert party.waiting == ["A"]
    assert party.refusal("B", "guild.sacrifice", how="Encore") == "not_offered"


@pytest.mark.rule("G13")
def test_a_last_stand_is_oui_et_on_her_own_turn_with_no_dice():
    party = with_exhausted("B")
    party.start_trial(difficulty=3)
    assert party.refusal("B", "guild.last_stand", about="Le pont") == "not_your_turn"
    party.decide()

    events = party.do("B", "guild.last_stand", about="Le pont", faces=[])
    assert only(events, "guild.settled").outcome == "yes_and"
    assert (party.sheet("B").out, party.trial.difficulty) == (True, 1)
    party.do("GM", "guild.consequences", boost_next=True)
    party.play(NO)
    assert party.bonus == 1
    assert party.decide(3) == "ACA"


@pytest.mark.rule("G13")
def test_she_stays_out_until_the_gm_says_that_she_returns():
    party = with_exhausted("A")
    party.do("A", "guild.last_stand", about="Le pont")
    party.do("GM", "guild.end_adventure")
    party.do("GM", "guild.start_adventure", title="La suite")
    assert party.order == "BC"
    assert party.refusal("A", "guild.bring_back") == "forbidden"
    party.do("GM", "guild.bring_back")
    assert party.decide(4) == "BCAB"


def help_(party, **args):
    party.roll(NO)
    return only(party.help("B", **args), "guild.helped")


def sacrifice(party, **args):
    party.set_stress("B", 3)
    party.roll(NO)
    return only(party.do("B", "guild.sacrifice", how="Je tombe", **args), "guild.helped")


def last_stand(party, **args):
    party.set_stress("A", 3)
    return only(party.do("A", "guild.last_stand", about="Je tombe", **args), "guild.foregone")


@pytest.mark.rule("G22")
@pytest.mark.parametrize("deed", [help_, sacrifice, last_stand])
def test_with_the_option_a_flashback_can_come_along_and_is_kept(deed):
    party = Party(options=["flashbacks"])
    event = deed(party, flashback="Dix ans plus tôt…")
    assert event.flashback == "Dix ans plus tôt…"
    assert event in [body.event for body in party.log() if body.to is None]
    assert all("{flashback}" in line for line in party.rulebook.texts[f"event.{event.TYPE}"])
    assert deed(Party(options=["flashbacks"])).flashback is None


@pytest.mark.rule("G22")
def test_without_the_option_a_flashback_is_refused_rather_than_lost():
    party = Party()
    party.roll(NO)
    assert party.refusal("B", "guild.help", how="Là", flashback="Jadis") == "unknown_argument"
    assert "guild.helped" in types(party.help("B"))
