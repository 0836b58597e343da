"""Worked rolls: each starter's, then those of other games."""

import pytest

from support.definitions import OTHER_GAMES, Table, bands, game, named, result_in
from tablee import games as t
from tablee.games import CHECKS, Effect, Refusal


def test_d20_keeps_the_better_die_then_adds_a_d6_for_a_point():
    table = Table("d20", strength=16)
    rolled = table.roll(4, 9, roll="test", ability="str", difficulty=15, edge="advantage")
    assert (rolled.faces, rolled.total, rolled.verdict) == ("Die (4), 9", 12, "Failure")
    assert table.moves() == ["roll_again", "dig_deep"] and table.moves(table.bob) == []
    after = table.move("dig_deep", 3)
    assert (after.faces, after.total, after.verdict) == ("Die (4), 9 · Effort 3", 15, "Success")
    assert table.values()["heroism"] == 0 and not table.bench[CHECKS]


def test_d20_follows_a_critical_hit_with_doubled_damage_and_keeps_the_targets_sheet_secret():
    table = Table("d20", strength=16, weapons=[{"name": "Axe", "damage_die": 8}])
    bench = table.bench
    ogre = bench.do(table.gm, "custom.add_npc", name="Ogre", level=4, camp="enemy")[1].character
    attack = {"roll": "attack", "target": ogre, "weapon": "weapons.Axe"}
    with pytest.raises(Refusal, match="odds_secret"):
        table.odds(**attack)
    assert table.roll(20, **attack).told == ("Axe", "STR", "Ogre")
    (offer,) = bench.offers(table.ana, "custom.answer")
    assert [each["name"] for each in offer["fields"]] == ["about"]
    events = bench.do(table.ana, "custom.answer", faces=[8, 2])
    assert result_in(events).total == 13 and table.values(ogre)["health"] == 28 - 13
    assert [(e.change, e.value) for e in events if e.TYPE == "custom.changed"] == [(-13, None)]
    assert table.values(ogre, table.ana) == {"weakened": False}
    assert ogre not in bench.replayed(table.ana).play["custom.sheets"]


def test_d100_has_a_bonus_die_and_either_a_push_or_luck():
    table = Table("d100", wits=60, luck=10)
    rolled = table.roll(7, 10, 2, roll="test", skill="wits", bonus_dice=1)
    assert (rolled.total, rolled.outcome) == (2, "extreme_success")
    assert table.roll(6, 7, roll="test", skill="wits").total == 67
    assert table.move("spend_luck").outcome == "success" and table.values()["luck"] == 3
    table.roll(6, 7, roll="test", skill="wits")
    assert table.moves() == ["push"]
    events = table.bench.do(table.ana, "custom.move", faces=[9, 10])
    assert result_in(events).outcome == "fumble" and "worse" in events[-2].text


def test_pool_takes_the_lower_of_two_with_no_dice_and_resists_for_stress():
    table = Table("pool", sneak=1, stress=6)
    assert table.roll(6, 6, roll="action", approach="fight", clocks=True).outcome == "success"
    assert (
        table.roll(2, 5, roll="action", approach="sneak", push=True, clocks=True).verdict
        == "At a price"
    )
    table.move("resist")
    assert [table.values()[each] for each in ("stress", "progress", "alarm")] == [8, 4, 0]
    assert (
        table.bench.refusal(table.ana, "custom.roll", roll="action", push=True)
        == "unknown_argument"
    )
    assert result_in(table.bench.do(table.ana, "custom.answer", faces=[3])).total == 3
    assert [table.values()[each] for each in ("stress", "scars")] == [0, 1]


def test_moves_waits_for_an_ally_only_if_she_can_matter_and_a_miss_marks_experience():
    table = Table("moves", daring=1)
    table.roll(1, 2, roll="take_a_risk")
    assert table.values()["experience"] == 1
    table.roll(2, 3, roll="take_a_risk")
    assert table.bench.view(table.gm)["checks"][0]["waiting"] == [table.bob]
    assert table.move("lend_a_hand", by=table.bob).outcome == "mixed_success"
    assert table.values()["experience"] == 1 and not table.bench[CHECKS]


def test_ladder_compares_two_sides():
    table = Table("ladder", fighting=3)
    assert table.roll(1, 0, -1, 1, roll="attack", skill="fighting", target=table.his).total == 4
    assert table.move("invoke_for_2").total == 6
    table.bench.do(table.ana, "pass")
    table.bench.do(table.bob, "custom.answer", faces=[-1, -1, 0, 0])
    assert table.move("invoke_to_reroll", 1, 1, 1, 1, by=table.bob).notes == ("Margin -2",)
    table.bench.do(table.bob, "pass")
    assert table.values(table.his)["strain"] == 2


def test_oracle_burns_momentum():
    table = Table("oracle", speed=2, momentum=8)
    rolled = table.roll(3, 7, 7, roll="act")
    assert (rolled.total, rolled.outcome, rolled.notes) == (5, "miss", ("Twist",))
    assert table.move("burn_momentum").outcome == "strong_hit"
    assert table.values()["momentum"] == 3


def test_dice_that_explode_come_after_those_that_were_planned():
    table = Table(OTHER_GAMES["wild die"])
    events = table.bench.do(table.ana, "custom.roll", faces=[8, 6, 8, 1, 2])
    first, further = (each for each in events if getattr(each, "dice", None))
    assert (first.dice, first.total, further.dice) == ((8, 6), None, (8, 1, 2))
    assert (further.total, further.notes) == (17, ("Raises 3",))
    kept = table.move("benny", 2, 3)
    assert (kept.total, kept.notes[-1]) == (17, "✗ Trait die 2 · Wild die 3")


def test_a_push_leaves_sixes_and_banes_and_hurts_the_attribute_that_was_picked():
    table = Table(OTHER_GAMES["pushed pool"])
    table.roll(1, 3, 4, 6, 2, 1, attribute="wits")
    assert (
        table.move("push", 1, 5, 6).faces
        == "Attribute dice 1, 1, 5 · Skill dice 6, 6 · Gear dice 1"
    )
    assert (table.values()["strength"], table.values()["wits"]) == (3, 1)


def test_she_chooses_which_dice_to_reroll_but_not_those_of_hunger():
    table = Table(OTHER_GAMES["hunger"])
    assert table.roll(2, 3, 10, 1, pool=4).outcome == "bestial"
    assert table.bench.refusal(table.ana, "custom.move", dice=["3"]) == "not_a_choice"
    assert table.move("will", 10, dice=["1"]).outcome == "messy"


def test_symbols_cancel():
    rolled = Table(OTHER_GAMES["symbols"]).roll(4, 7, 1, 8, 7)
    assert (
        rolled.faces
        == "Green Success+Success, Success+Edge, – · Purple Failure+Threat, Threat+Threat"
    )
    assert (rolled.outcome, rolled.total, rolled.notes) == ("passed", None, ("Net -2",))


def test_a_die_can_be_kept_for_its_size():
    table = Table(OTHER_GAMES["keep two"])
    rolled = table.roll(5, 6, 7, traits=["a", "b", "c"])
    assert (rolled.total, rolled.notes) == (13, ("Effect 6",))
    after = table.move("keep_for_effect", dice=["2"])
    assert (after.total, after.notes) == (11, ("Effect 10", "Big"))


def test_the_group_buys_dice_and_gains_what_is_over():
    table = Table(OTHER_GAMES["2d20"])
    assert table.bench.refusal(table.ana, "custom.roll", bought=3) == "out_of_range"
    assert table.roll(2, 11, 3, 20, bought=2).notes == ("Complication",)
    assert table.values()["momentum"] == 3


def test_an_ally_adds_a_die_and_the_gm_has_a_move():
    table = Table(OTHER_GAMES["hope and fear"])
    table.roll(1, 2)
    table.bench.do(table.bob, "pass")
    table.roll(6, 4)
    assert table.move("aid", 1, by=table.bob).total == 13
    assert table.move("aid", 4, by=table.bob).total == 16
    assert table.move("doom", by=table.gm).outcome == "failure"
    assert [table.values()["hope"], table.values(table.his)["hope"], table.values()["fear"]] == [
        3,
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        (named("Pool", count="Size * 20"), "Rolls › Roll › Dice › Pool › Count: 100 dice at most."),
        (named("Pool", explode={"from": "7 - Size"}), "Pool › Explosion: This die would explode"),
    ],
)
def test_a_roll_that_its_answers_put_out_of_bounds_is_refused_with_its_place(dice, words):
    table = Table(game(named("Roll", ask=[named("Size")], dice=[dice])))
    with pytest.raises(Refusal) as raised:
        table.roll(size=6)
    assert words in raised.value.details["mistake.en"]


def test_a_secret_roll_shows_players_nothing():
    table = Table("d20")
    ogre = table.bench.do(table.gm, "add_npc", name="Ogre")[0].character
    before = table.bench.replayed(table.ana).play
    table.bench.do(table.gm, "custom.roll", character=ogre, roll="test", secret=True, faces=[3])
    assert table.bench.replayed(table.ana).play == before and not table.bench[CHECKS]


@pytest.mark.parametrize(
    ("face", "effect", "faces", "outcome"),
    [
        (5, Effect.BARE_SUCCESS, [], "success"),
        (15, Effect.BARE_FAILURE, [], "failure"),
        (1, Effect.NO_CRITICAL, [], "failure"),
        (5, Effect.RESOUNDING_SUCCESS, [], "critical_success"),
        (5, Effect.CRITICAL_FAILURE, [], "fumble"),
        (5, Effect.REDRAW_KEEP_BETTER, [14], "success"),
        (5, Effect.REDRAW_KEEP_WORSE, [14], "failure"),
        (15, Effect.BARE_SUCCESS, [], None),
    ],
)
def test_an_addons_effects_go_by_grades(face, effect, faces, outcome):
    commands = t.Commands()

    @commands.add("fate.bend", t.GM_ONLY, "play", t.Form(stakes={}))
    def bend(act):
        (check,) = act[CHECKS].values()
        if refusal := act.game.refuse_effect(act, check, table.hers, effect):
            raise refusal
        act.game.apply_effect(act, check, table.hers, effect)

    members = {"name": "fate", "commands": tuple(commands), "might_answer": lambda *_: ["s1"]}
    table = Table("d20", type("Fate", (t.Rules,), members)())
    table.roll(face, roll="test")
    if outcome:
        assert result_in(table.bench.do(table.gm, "fate.bend", faces=faces)).outcome == outcome
    else:
        assert table.bench.refusal(table.gm, "fate.bend") == "no_effect"


def test_bands_can_be_typed_as_a_rulebook_prints_them():
    outcomes = bands("A: 10+", "B: 7 – 9", "C: 6", "D: 2 ou moins", "E: ≥ 4", "F")
    roll = named("Roll", ask=[named("Act")], dice=[named("Die", sides=12)], outcomes=outcomes)
    table = Table(game(roll))
    assert "".join(table.roll(face).verdict for face in range(1, 13)) == "DDFEECBBBAAA"


def test_a_choice_can_divide_a_roll_whose_form_is_tried_before_it_is_answered():
    options = [named("Whole", value=1), named("Half", value=2)]
    roll = named(
        "Test",
        ask=[named("Share", kind="choice", options=options), named("Push", kind="tick")],
        cost=[{"field": "Grit", "amount": "Push"}],
        dice=[named("Die")],
        values=[named("Goal", formula="12 / Share + 12 mod Share", show=True)],
    )
    rules = game(roll, sheet=[named("Grit", kind="gauge", max=2)])
    table = Table(rules)
    assert table.roll(3, share="half").notes == ("Goal 6",)
    roll["ask"][0]["picks"], roll["values"][0]["formula"] = 2, "12 / (Share - 3)"
    with pytest.raises(Refusal, match="custom.mistake"):
        table.define(rules)


def test_dice_that_would_take_long_to_read_are_refused_before_they_are_thrown():
    pool = named("Pool", count="Size", sides=1000, explode={"from": 2, "adds": "die", "times": 20})
    singles = named("Singles", reroll={"when": "count(Pool = face) = 1"})
    table = Table(game(named("Test", ask=[named("Size")], dice=[pool], moves=[singles])))
    assert table.bench.refusal(table.ana, "custom.roll", size=99, faces=[]) == "custom.mistake"
    assert table.roll(*[1] * 10, size=10).total == 10


@pytest.mark.parametrize(
    "spelt",
    [
        ("10 et +", "de 7 à 9", "6 ou -"),
        ("plus de 9", "entre 7 et 9", "moins de 7"),
        ("10 and up", "7–9", "6 or lower"),
    ],
)
def test_bands_are_read_as_rulebooks_print_them(spelt):
    tests = (f"{name}: {band}" for name, band in zip("ABC", spelt, strict=True))
    table = Table(game(named("Test", dice=[named("Die", sides=12)], outcomes=bands(*tests, "D"))))
    assert [table.roll(face).verdict for face in (10, 9, 7, 6)] == [*"ABBC"]
