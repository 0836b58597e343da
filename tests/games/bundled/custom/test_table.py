"""Sheets, the order of play, and changing the rules."""

import json
from copy import deepcopy

from support.definitions import Table, game, named
from tablee.games import CHECKS, TURNS
from tablee.games.bundled.free import GAME as FREE
from tablee.games.definitions.starters import starter
from tablee.games.testing import Bench
from tablee.server.transfer import sheet_json


def test_a_change_of_rules_settles_open_rolls_keeps_values_and_can_be_undone():
    table = Table("moves", daring=3, calm=1)
    table.roll(1, 2, roll="take_a_risk")
    first, rules = table.definition, deepcopy(table.definition)
    rules["sheet"][0]["max"] = 2
    rules["sheet"][1]["name"] = "Poise"
    rules["sheet"][2] = named("Grit", formula="Poise + Daring", kind="formula")
    del rules["examples"]
    *settled, told = table.define(rules)
    assert settled[-1].TYPE == "check_settled" and table.values()["experience"] == 1
    assert (told.added, told.changed, told.removed[0]) == (
        ("Grit",),
        ("Daring", "Calm → Poise"),
        "Charm",
    )
    assert [table.values()[each] for each in ("daring", "calm", "grit")] == [2, 1, 3]
    table.bench.do(table.gm, "undo")
    assert table.values()["daring"] == 3 and table.bench[CHECKS]
    table.define(rules)
    table.define(first)
    assert table.values()["daring"] == 3
    stale = {"rules": "0" * 16, "definition": json.dumps(rules)}
    assert table.bench.refusal(table.gm, "custom.define", **stale) == "stale"
    assert table.bench.replayed() == table.bench.state


def test_a_free_table_has_no_more_sections_until_it_adopts_a_definition_for_good():
    bench = Bench(FREE)
    guard = bench.do(bench.gm, "add_npc", name="Guard")[0].character
    assert not [name for name in bench.view(bench.gm) if name.startswith("custom")]
    assert bench.refusal(bench.gm, "custom.define", definition="{}") == "custom.mistake"
    bench.do(bench.gm, "custom.define", definition=starter("d20", "fr"))
    assert bench.view(bench.gm)["custom.sheets"][guard]["max"]["health"] == 10
    bench.do(bench.gm, "undo")
    assert bench.view(bench.gm)["custom.layout"]["name"] == "Dé à vingt faces"
    ana = bench.join("Ana")
    bench.do(ana, "take_example", example="brunehaut")
    assert bench.do(ana, "roll", expr="1d20+FOR", faces=[10])[0].total == 13


def test_a_player_changes_her_gauges_and_proposes_the_rest():
    table = Table("d20")
    bench, ana = table.bench, table.ana
    bench.do(ana, "custom.adjust", field="health", by=-99)
    bench.do(ana, "custom.edit", sheet={"gear": [{"name": "Rope"}]})
    assert [table.values()[each] for each in ("health", "down", "gear")] == [
        0,
        True,
        [{"name": "Rope"}],
    ]
    assert bench.refusal(ana, "custom.adjust", field="level", by=1) == "not_a_choice"
    assert bench.refusal(ana, "custom.edit", sheet={"level": 9}) == "unknown_argument"
    assert (
        bench.refusal(ana, "custom.adjust", character=table.his, field="health", by=1)
        == "not_offered"
    )
    bench.do(ana, "propose_change", sheet={"level": 5, "armour": 12, "weapons": [{"name": "Bow"}]})
    rules = deepcopy(table.definition)
    by_id = {each["id"]: each for each in rules["sheet"]}
    by_id["armour"] |= {"kind": "tick", "default": False}
    by_id["weapons"]["columns"].append(named("Range"))
    table.define(rules | {"examples": []})
    (proposal,) = bench.view(table.gm)["proposals"]
    assert [each["data"]["field"] for each in proposal["lines"]] == ["Level"]
    bench.do(table.gm, "accept_proposal")
    assert table.values()["training"] == 3


def test_a_sheet_travels_as_a_file_to_a_table_in_the_other_language():
    table = Table("d100", wits=70, skills=[{"name": "Swim", "rating": 45}])
    scene = table.bench.scene(table.ana)
    format_ = scene.game.sheet_format_at(scene)
    file = sheet_json.write(format_.game, "Hers", format_.read(scene, table.hers))
    other = Table(json.loads(starter("d100", "fr")))
    there = other.bench.scene(other.gm)
    args = sheet_json.read(file, other.bench.rulebook, there.game.sheet_format_at(there))
    added = other.bench.do(other.gm, "import_sheet", seat="", **args)[1]
    assert other.values(added.character) == table.values()


def test_the_order_of_play_conditions_and_each_turn():
    rules = game(
        named("Speed", dice=[named("Die", explode={})], total="Die + Haste"),
        sheet=[named("Haste"), named("Health", kind="gauge", max=5)],
        conditions=[named("Burning", until="round"), named("Dazed", until="turn")],
        turns={"roll": "Speed"},
        each_turn=[{"when": "Burning", "field": "Health", "add": -2}],
    )
    table = Table(rules, haste=2)
    bench, gm = table.bench, table.gm
    for condition in ("burning", "dazed"):
        bench.do(table.ana, "custom.mark", field=condition, on=True)
    bench.do(gm, "custom.enter", faces=[6, 5, 1])
    assert bench.view(gm)["custom.scores"] == {table.hers: 9, table.his: 5}
    wolf = bench.do(gm, "custom.add_npc", name="Wolf", haste=3)[1].character
    bench.do(gm, "custom.enter", faces=[4])
    assert bench[TURNS].order == (table.hers, wolf, table.his)
    bench.do(table.ana, "custom.end_turn")
    assert [table.values()[each] for each in ("health", "dazed", "burning")] == [3, False, True]
    bench.do(gm, "custom.end_turn")
    bench.do(table.bob, "custom.end_turn")
    assert (bench[TURNS].round, table.values()["health"], table.values()["burning"]) == (
        2,
        3,
        False,
    )


def test_the_gm_calls_for_a_roll_and_fixes_some_answers():
    table = Table("d20", dexterity=14)
    both = [table.hers, table.his]
    table.bench.do(
        table.gm, "custom.call", roll="test", character=both, ability="dex", difficulty=18
    )
    assert table.bench.view(table.bob)["awaited"] == ["check"]
    assert table.bench.refusal(table.ana, "custom.answer", difficulty=2) == "unknown_argument"
    assert table.bench.odds(table.ana, "custom.answer")["success"] * 20 == 4


def test_a_secret_sheet_stays_secret_through_new_limits_and_new_rules():
    rules = game(
        named("Hurt", ask=[named("Foe", kind="character")], effects=[]),
        sheet=[named("Size", default=1), named("Health", kind="gauge", max="10 * Size")],
    )
    effects = rules["rolls"][0]["effects"]
    effects.append({"on": "Foe", "field": "Health", "add": -1})
    table = Table(rules)
    bench, gm = table.bench, table.gm

    def told_of(foe):
        events = bench.do(table.ana, "custom.roll", foe=foe)
        return {(each.change, each.value) for each in events if each.TYPE == "custom.changed"}

    ogre = bench.do(gm, "custom.add_npc", name="Ogre", size=9)[1].character
    bare = bench.do(gm, "add_npc", name="Bare")[0].character
    for foe in (ogre, bare):
        bench.do(gm, "custom.edit", character=foe, sheet={"size": 4})
        assert told_of(foe) == {(-1, None)}
    rules["sheet"].append(named("Breath", kind="gauge", max="Size"))
    effects.append({"on": "Foe", "field": "Breath", "add": -1})
    table.define(rules)
    assert told_of(ogre) == {(-1, None)}
    assert table.values(ogre) == {"size": 4, "health": 38, "breath": 3}
