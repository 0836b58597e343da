"""Three Actions, paying across two turns, and Reactions."""

import pytest

from support.sagas import Arena, only


def step(arena, name):
    return arena.act(name, "move")


@pytest.mark.rule("S1")
def test_three_actions_in_any_order_then_the_turn_passes():
    arena = Arena().fight("AGB")
    step(arena, "A")
    arena.attack("A", "G", [2])
    assert (arena.up, arena.actions("A")) == ("A", 1)
    arena.attack("A", "G", [3])
    assert (arena.up, arena.hp("G")) == ("G", 5)
    assert arena.why_not("A", "move") == "not_your_turn"


@pytest.mark.rule("S1")
def test_actions_come_back_at_the_end_of_the_turn_and_unused_ones_are_not_kept():
    arena = Arena().fight("AGB")
    step(arena, "A")
    arena.end()
    assert (arena.up, arena.actions("A")) == ("G", 3)


@pytest.mark.rule("S1")
def test_outside_a_fight_nothing_is_counted_and_play_waits_for_no_attack():
    arena = Arena()
    assert [offer for offer in arena.offers("A") if offer.get("rank") == "lead"] == []
    for _ in range(4):
        arena.attack("A", "G", [1])
    assert arena.hp("G") == 6
    assert arena.fight("AGB").actions("A") == 3


@pytest.mark.rule("S1")
def test_a_command_for_a_turn_that_is_over_is_stale():
    arena = Arena().fight("AGB")
    seen = arena.offer("A", "end_turn")["args"]
    arena.end(3)
    assert arena.refusal("A", "end_turn", **seen) == "stale"


def casting():
    """A has paid one of the three Actions of a spell, and G is up."""
    arena = Arena(armour=6)
    arena.teach("A", "Foudre", cost=3, damage="1d8")
    arena.fight("AGB")
    step(arena, "A")
    step(arena, "A")
    spell = arena.power("A", "Foudre")
    assert arena.refusal("A", "attack", power=spell, target="G") == "too_few_actions"
    arena.act("A", "prepare", what=spell)
    return arena


@pytest.mark.rule("S2")
def test_a_cost_is_paid_across_two_turns():
    arena = casting()
    arena.end(2)
    arena.attack("A", "G", [7], "Foudre")
    assert (arena.hp("G"), arena.actions("A")) == (3, 1)
    assert arena.refusal("A", "attack", power=arena.power("A", "Foudre")) == "too_few_actions"


@pytest.mark.rule("S2")
@pytest.mark.parametrize(
    ("cause", "happens"),
    [
        ("damage", lambda arena: arena.harm("A", 1)),
        ("paralysed", lambda arena: arena.afflict("A", "paralysed")),
        ("by_gm", lambda arena: arena.do("GM", "interrupt", character="A")),
        ("other_action", lambda arena: arena.attack("G", "A", [1]) and arena.act("A", "parry")),
        ("other_action", lambda arena: arena.end(2) or step(arena, "A")),
        ("lapsed", lambda arena: arena.end(2) or arena.act("A", "end_turn")),
    ],
)
def test_an_interruption_loses_what_was_paid(cause, happens):
    arena = casting()
    assert only(happens(arena), "sagas.interrupted").cause == cause
    assert arena.view("A")["sagas.budgets"][arena.id("A")]["preparing"] is None


@pytest.mark.rule("S2")
def test_an_interrupted_spell_costs_its_full_price_again():
    arena = casting()
    arena.harm("A", 1)
    arena.end(2)
    assert only(arena.attack("A", "G", [1], "Foudre"), "sagas.spent").amount == 3


@pytest.mark.rule("S2")
def test_damage_that_does_nothing_does_not_interrupt():
    arena = casting()
    arena.afflict("A", "invulnerable")
    arena.harm("A", 5)
    arena.end(2)
    assert only(arena.attack("A", "G", [1], "Foudre"), "sagas.spent").amount == 2


@pytest.mark.rule("S2")
def test_a_slowed_move_can_be_paid_across_two_turns():
    arena = Arena().fight("AGB")
    arena.afflict("A", "slowed")
    step(arena, "A")
    arena.act("A", "prepare", what="move")
    arena.end(2)
    step(arena, "A")
    assert arena.actions("A") == 2


@pytest.mark.rule("S3")
def test_each_reaction_is_an_action_fewer_on_the_next_turn_only():
    arena = Arena("A", armour=6).fight("GA")
    for _ in range(2):
        arena.attack("G", "A", [3])
        arena.act("A", "parry")
    arena.end()
    assert (arena.up, arena.actions("A")) == ("A", 1)
    arena.end()
    assert arena.actions("A") == 3


@pytest.mark.rule("S3")
def test_a_fourth_reaction_is_refused_and_the_next_turn_is_empty():
    arena = Arena(armour=6).fight("GBA")
    for _ in range(3):
        arena.attack("G", "A", [3])
        arena.act("A", "parry")
    assert arena.why_not("A", "aid", ally="B", how="Je crie") == "too_few_reactions"
    arena.end()
    assert (arena.up, arena.actions("A")) == ("G", 3)


@pytest.mark.rule("S3")
def test_the_tables_own_reactions_are_for_other_peoples_turns():
    arena = Arena()
    arena.teach("A", "Riposte", damage="1d4", reaction=True, cost=2)
    arena.fight("AGB")
    assert arena.offer("A", "react") is None
    arena.end()
    arena.do("A", "react", target="G", faces=[4])
    assert (arena.hp("G"), arena.actions("A")) == (6, 1)
    assert arena.refusal("A", "react", target="G") == "too_few_reactions"


@pytest.mark.rule("C4")
def test_the_gm_sets_a_budget_for_one_turn():
    arena = Arena().fight("AGB")
    step(arena, "A")
    arena.do("GM", "set_budget", who="A", actions=5, reactions=1, reason="Hâte")
    assert (arena.actions("A"), arena.log()[-1].override) == (5, "Hâte")
    arena.end()
    assert arena.actions("A") == 3


@pytest.mark.rule("S2")
def test_what_she_has_begun_is_the_first_attack_offered():
    arena = Arena("A")
    arena.teach("A", "Brasier", cost=4, damage="2d6")
    arena.fight("AG")
    assert arena.offer("A", "attack")["subject"] == "Épée"
    arena.act("A", "prepare")
    arena.end()
    assert arena.offer("A", "attack")["subject"] == "Brasier"
