"""What an add-on's effects mean for a pool, alone and on either side of an opposition."""

import pytest

from support.gold import CAUSE, COMRADES, GoldTable, Meddler
from tablee.games import Effect

BETTER, WORSE = Effect.REDRAW_KEEP_BETTER, Effect.REDRAW_KEEP_WORSE


def meddle(table, character, effect, faces=()):
    table.do(table.gm, "meddle", character=character, effect=effect.value, faces=faces)
    return table.result(character)


def refusal(table, character, effect):
    return table.refusal(table.gm, "meddle", character=character, effect=effect.value)


def rolled(faces, *motivations, difficulty=3):
    table = GoldTable(Meddler())
    table.fight(faces, *motivations, difficulty=difficulty)
    return table


@pytest.mark.parametrize(
    ("faces", "effect", "again", "result"),
    [
        ([1, 2], BETTER, [5, 1], ("success", 2)),
        ([4, 2], BETTER, [3, 3], ("success", 1)),
        ([4, 2], WORSE, [1, 2], ("failure", -1)),
        ([4, 2], WORSE, [6, 1], ("success", 1)),
        ([1, 1], Effect.BARE_SUCCESS, [], ("success", 0)),
        ([6, 1], Effect.BARE_FAILURE, [], ("failure", -1)),
        ([6, 1], Effect.NO_CRITICAL, [], ("success", 1)),
        ([1, 1], Effect.RESOUNDING_SUCCESS, [], ("success", 3)),
        ([6, 5], Effect.CRITICAL_FAILURE, [], ("failure", -2)),
    ],
)
def test_against_a_difficulty(faces, effect, again, result):
    table = rolled(faces)
    assert meddle(table, table.rebel, effect, again) == result


@pytest.mark.parametrize(
    ("faces", "effect"),
    [
        ([6, 1], BETTER),
        ([1, 1], WORSE),
        ([5, 1], Effect.BARE_SUCCESS),
        ([1, 1], Effect.BARE_FAILURE),
        ([4, 1], Effect.NO_CRITICAL),
        ([6, 1], Effect.RESOUNDING_SUCCESS),
        ([1, 1], Effect.CRITICAL_FAILURE),
    ],
)
def test_an_effect_that_could_change_nothing_is_refused(faces, effect):
    table = rolled(faces)
    assert refusal(table, table.rebel, effect) == "no_effect"


def test_only_an_effect_that_decides_the_outcome_comes_before_the_dice_and_only_one():
    table = GoldTable(Meddler())
    table.ask(table.rebel)
    offered = {offer["args"]["effect"] for offer in table.offers(table.gm, "meddle")}
    assert offered == {"resounding_success", "critical_failure"}
    table.do(table.gm, "meddle", effect="critical_failure")
    assert {refusal(table, table.rebel, effect) for effect in Effect} == {"no_effect"}


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("mine", "theirs", "effect", "again", "result"),
    [
        ([2, 1], 4, BETTER, [5, 1], ("success", 1)),
        ([5, 1], 4, WORSE, [4, 1], ("tie", 0)),
        ([2, 1], 4, Effect.BARE_SUCCESS, [], ("success", 0)),
        ([4, 1], 4, Effect.BARE_SUCCESS, [], ("success", 0)),
        ([6, 1], 2, Effect.BARE_FAILURE, [], ("failure", -1)),
        ([6, 1], 2, Effect.NO_CRITICAL, [], ("success", 1)),
        ([2, 1], 4, Effect.RESOUNDING_SUCCESS, [], ("success", 2)),
        ([2, 1], 6, Effect.RESOUNDING_SUCCESS, [], ("success", 0)),
        ([6, 1], 4, Effect.CRITICAL_FAILURE, [], ("failure", -3)),
        ([6, 1], 1, Effect.CRITICAL_FAILURE, [], ("failure", 0)),
    ],
)
def test_on_either_side_of_an_opposition(first, mine, theirs, effect, again, result):
    table, order = GoldTable(Meddler()), 1 if first else -1
    table.oppose(*[table.rebel, table.guard][::order])
    table.roll(table.rebel, sum([mine, [theirs, 1, 1]][::order], []))
    assert meddle(table, table.rebel, effect, again) == result
    opposite = {"success": "failure", "tie": "tie", "failure": "success"}[result[0]]
    assert table.result(table.guard) == (opposite, -result[1])


def test_effects_apply_in_the_order_played():
    table = rolled([1, 1])
    meddle(table, table.rebel, Effect.BARE_SUCCESS)
    assert meddle(table, table.rebel, Effect.BARE_FAILURE) == ("failure", -1)
    assert meddle(table, table.rebel, Effect.RESOUNDING_SUCCESS) == ("success", 3)


@pytest.mark.rule("C2")
def test_a_new_result_is_put_to_those_who_had_passed():
    table = rolled([1, 1, 1], CAUSE)
    table.do(table.alice, "pass")
    meddle(table, table.rebel, BETTER, [2, 1, 1])
    assert table.alice in table.view(table.gm)["checks"][0]["waiting"]


@pytest.mark.rule("C3")
def test_a_struck_motivation_leaves_every_throw_and_the_better_is_chosen_again():
    table = rolled([4, 1, 1], CAUSE)
    assert meddle(table, table.rebel, BETTER, [1, 1, 6]) == ("success", 3)
    table.do(table.gm, "gold.strike_motivation", motivation=CAUSE)
    assert table.result(table.rebel) == ("success", 1)


@pytest.mark.rule("P7")
def test_a_promised_sacrifice_costs_nothing_if_the_roll_succeeds_after_all():
    table = rolled([1, 1, 1], CAUSE)
    table.do(table.alice, "gold.sacrifice", loss="La barricade")
    meddle(table, table.rebel, Effect.BARE_SUCCESS)
    table.do(table.gm, "pass")
    assert (table.marks(table.rebel), table.peril(table.rebel)) == ([], None)


@pytest.mark.rule("P7")
def test_a_promised_sacrifice_lapses_with_its_motivation():
    table = rolled([1, 1, 1, 1], CAUSE, COMRADES)
    table.do(table.alice, "gold.sacrifice", motivation=CAUSE, loss="La barricade")
    table.do(table.gm, "gold.strike_motivation", motivation=CAUSE)
    table.do(table.gm, "settle")
    assert (table.marks(table.rebel), table.peril(table.rebel)) == ([], "wound")
