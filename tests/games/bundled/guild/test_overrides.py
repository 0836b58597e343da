"""The GM outside the rules: every such step is marked, gives its reason, and can be undone."""

import pytest

from support.guild import NO, YES_BUT, Party, only, rows
from tablee.games import CHARACTERS, TURNS
from tablee.games.bundled.guild.projections import CAMARADERIE, RELAY, ROLL

pytestmark = pytest.mark.rule("C4")

OVERRIDES = {
    "guild.set_stress": (
        lambda party: {"character": party.ids["B"], "stress": 2},
        lambda party: party.stress("B") == 2,
    ),
    "guild.set_sheet": (
        lambda party: {"character": party.ids["B"], "items": rows("Fiole x4"), "shielded": True},
        lambda party: party.item("B", "Fiole").uses == 4 and party.sheet("B").shielded,
    ),
    "change_character": (
        lambda party: {"character": party.ids["B"], "name": "Berthe"},
        lambda party: party[CHARACTERS][party.ids["B"]].name == "Berthe",
    ),
    "guild.set_modifier": (lambda _: {"amount": -2}, lambda party: party[RELAY].current == -2),
    "guild.set_difficulty": (
        lambda _: {"difficulty": 9},
        lambda party: party.trial.difficulty == 9,
    ),
    "guild.set_tokens": (lambda _: {"count": 7}, lambda party: party[CAMARADERIE].table == 7),
    "skip_turn": (lambda _: {}, lambda party: party.up == "B"),
    "set_order": (
        lambda party: {"order": [party.ids[name] for name in "ACB"]},
        lambda party: party.decide(4) == "ACBA",
    ),
    "guild.decide": (lambda _: {"text": "Elle attend"}, lambda party: party.up == "B"),
    "guild.use_ability": (lambda _: {}, lambda party: party.stress("A") == 1),
    "guild.roll": (lambda _: {"faces": NO}, lambda party: party.outcome == "no"),
}


@pytest.mark.parametrize("command", OVERRIDES)
def test_an_override_needs_a_reason_takes_effect_and_is_marked_for_all_to_see(command):
    arguments, took_effect = OVERRIDES[command]
    party = Party(options=["camaraderie"])
    party.start_trial()
    start = len(party.records)
    assert party.refusal("GM", command, **arguments(party)) == "missing_argument"

    party.do("GM", command, reason="Elle est au téléphone", **arguments(party))
    first = party.log()[start]
    assert (first.override, first.by, first.to) == ("Elle est au téléphone", party.gm, None)
    assert took_effect(party)


@pytest.mark.parametrize("command", OVERRIDES)
def test_a_player_overrides_nothing_and_acts_for_nobody_else(command):
    party = Party(options=["camaraderie"])
    party.start_trial()
    arguments = OVERRIDES[command][0](party) | {"character": party.ids["A"]}
    assert party.refusal("C", command, **arguments) in ("forbidden", "not_offered")


def test_play_by_the_rules_is_not_marked():
    party = Party()
    party.play(NO, stress=1)
    assert {body.override for body in party.log()} == {None}


def test_the_gm_turns_non_into_oui_mais_and_the_dice_stand():
    party = Party()
    party.start_trial(difficulty=2)
    party.roll(NO)
    party.do("GM", "guild.set_outcome", outcome="yes_but", reason="Belle idée", faces=[])

    log = party.log()
    rolled = only([body.event for body in log], "guild.rolled")
    (ruling,) = [body for body in log if body.event.TYPE == "guild.shifted"]
    assert (rolled.dice, rolled.outcome) == (NO, "no")
    assert (ruling.event.outcome, ruling.override, ruling.to) == ("yes_but", "Belle idée", None)
    assert (party[ROLL].dice, party.outcome, party.trial.difficulty) == (NO, "yes_but", 1)


def test_correcting_a_sheet_keeps_what_the_gm_leaves_alone():
    party = Party(kits={"A": ("Fiole x2", ("Casque", "armour"), ("Chien", "animal"))})
    party.harm("A", 1, "wound")
    before = party.sheet("A")
    party.override("guild.set_sheet", character=party.ids["A"], concept="Vieille garde")
    after = party.sheet("A")
    assert (after.concept, after.ability, after.items) == ("Vieille garde", "ninja", before.items)


def test_the_gm_helps_for_an_absent_player():
    party = Party()
    party.roll(NO)
    party.override("guild.help", character=party.ids["C"], how="Elle pousse aussi")
    assert (party.outcome, party.stress("C")) == ("yes_but", 1)


@pytest.mark.parametrize("command", ["skip_turn", "guild.consequences"])
def test_two_gm_tabs_end_one_turn_once(command):
    party = Party()
    party.decide(3)
    party.roll(NO)
    (offer,) = party.offers("GM", command)
    arguments = offer["args"] | ({"reason": "Vite"} if offer.get("override") else {})

    party.do("GM", command, **arguments)
    assert party.refusal("GM", command, **arguments) == "stale"
    assert (party[TURNS].turn, party.up) == (5, "B")


def test_an_ended_turn_is_undone_and_ended_again_and_what_lapses_does_so_once():
    party = Party(abilities={"A": "bodyguard"})
    party.do("A", "guild.use_ability")
    party.play(YES_BUT, hinder_next=True)
    during_c = party.state.play
    party.decide()
    after_c = party.state.play
    assert (party.sheet("C").shielded, party[RELAY].current) == (False, 0)

    party.do("GM", "undo")
    assert party.state.play == during_c
    assert (party.up, party.sheet("C").shielded, party[RELAY].current) == ("C", True, -1)
    party.decide()
    assert party.state.play == after_c
    assert party.replayed() == party.state


def test_undone_help_gives_back_its_stress_and_its_step():
    party = Party("AB")
    party.start_trial(difficulty=1)
    party.roll(NO)
    party.help("B")
    assert party.trial.status == "won"

    party.do("GM", "undo")
    assert (party.outcome, party.stress("B"), party.trial.status) == ("no", 0, "running")
    party.help("B")
    assert (party.outcome, party.stress("B"), party.trial.status) == ("yes_but", 1, "won")
