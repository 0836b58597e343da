"""A file's shape, its limits, the schema, and `tablee games`."""

# ruff: noqa: E501

import json
import re
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

import tablee
from support.definitions import OTHER_GAMES, bands, game, named
from tablee.games.definitions.format import schema
from tablee.games.definitions.game import Rules, rules_in
from tablee.games.definitions.mistakes import Invalid
from tablee.games.definitions.starters import STARTERS, starter
from tablee.games.definitions.texts import MISTAKES
from tablee.games.definitions.trial import tried
from tablee.server.cli import main

MANUAL = Path(__file__).parents[3] / "docs" / "program" / "definitions.md"


def mistakes_in(source):
    with pytest.raises(Invalid) as raised:
        Rules(source)
    return {(".".join(map(str, each.path)), each.code) for each in raised.value.mistakes}


def formula(name, text):
    return named(name, kind="formula", formula=text)


def roll(**more):
    return game(named("Roll", **{"dice": [named("Die")], **more}), sheet=[named("Might")])


@pytest.mark.parametrize(
    ("source", "place", "code"),
    [
        ([], "", "not_a_definition"),
        (game(version=2), "version", "newer"),
        (game(sheets=[]), "sheets", "unknown_key"),
        (game(sheet=[named("A"), named("à")]), "sheet.1.name", "named_twice"),
        (game(sheet=[named("A", id="__proto__")]), "sheet.0.id", "bad_id"),
        (game(sheet=[named("A", kind="gauge")]), "sheet.0.max", "missing"),
        (game(sheet=[named("A", min=3, max=2)]), "sheet.0.max", "below_min"),
        (game(sheet=[named("A\0")]), "sheet.0.name", "bad_character"),
        (game(sheet=[named(str(n)) for n in range(201)]), "sheet", "too_many"),
        (game(sheet=[named(f"A{n}", about="é" * 2000) for n in range(40)]), "", "too_large"),
        (game(sheet=[formula("A", "B + 1"), named("B", max="A")]), "sheet.0", "cycle"),
        (game(sheet=[named("A")], group=[formula("B", "A")]), "group.0", "group_reads_sheet"),
        (game(sheet=[named("A")], examples=[named("Z", sheet={"A": "x"})]), "examples.0.sheet.A", "bad_value"),
        (roll(total="V", values=[named("V", formula="total")]), "rolls.0.total", "cycle"),
        (roll(total="6 / Die"), "rolls.0.total", "may_be_zero"),
        (roll(total="Might", ask=[named("Might")]), "rolls.0.total", "ambiguous"),
        (roll(dice=[named("Die", count=101)]), "rolls.0.dice.0.count", "too_many_dice"),
        (roll(dice=[named("Die", count="total")]), "rolls.0.dice.0.count", "too_early"),
        (roll(dice=[named("Die", sides=1001)]), "rolls.0.dice.0.sides", "too_many_sides"),
        (roll(dice=[named("Die", explode={"from": 1})]), "rolls.0.dice.0.explode", "endless"),
        (roll(dice=[named("Die", sides=1, explode={})]), "rolls.0.dice.0.explode", "endless"),
        (roll(outcomes=bands("A", "B")), "rolls.0.outcomes.0.when", "never_reached"),
        (roll(outcomes=bands("A: Die > 3")), "rolls.0.outcomes.0.when", "last_outcome"),
        (roll(cost=[{"field": "Might", "amount": "Die"}]), "rolls.0.cost.0.amount", "too_early"),
        (roll(effects=[{"field": "Mana", "add": 1}]), "rolls.0.effects.0.field", "not_found"),
        (roll(effects=[{"field": "Might"}]), "rolls.0.effects.0", "add_or_set"),
        (roll(effects=[{}]), "rolls.0.effects.0", "one_effect"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_place(source, place, code):
    assert mistakes_in(source) == {(place, code)}


def test_one_mistake_does_not_hide_the_next():
    assert len(mistakes_in(roll(total="Die +", flags=[named("F", when="x y")], when="Mite"))) == 3
    assert len(mistakes_in(game(sheet=[{}, named("A", kind="bar", min="low")]))) == 3


def test_the_work_of_all_formulas_is_bounded_and_a_long_chain_is_not_deep():
    chain = [
        named("F0", default=1),
        *(formula(f"F{n + 1}", f"F{n}" + "+1" * 100) for n in range(199)),
    ]
    assert Rules(game(sheet=chain[::-1])).sheets.read({}, {}).shown["f199"] == 19_901
    sums = [formula(f"F{n}", "sum(Bag, 1" + "+1" * 200 + ")") for n in range(5)]
    ((_, code),) = mistakes_in(game(sheet=[named("Bag", kind="list"), *sums]))
    assert code == "too_much_work"


def test_every_mistake_has_words_with_the_same_slots_in_both_languages():
    folder = Path(tablee.games.definitions.__file__).parent
    source = "".join(each.read_text("utf-8") for each in folder.glob("*.py"))
    assert set(re.findall(r'mistake\("(\w+)"', source)) <= MISTAKES.keys()
    assert all(
        set(re.findall(r"{\w+}", fr)) == set(re.findall(r"{\w+}", en))
        for fr, en in MISTAKES.values()
    )


def test_the_schema_takes_what_is_valid_and_refuses_a_wrong_shape():
    validator = jsonschema.Draft202012Validator(schema())
    validator.check_schema(schema())
    example = json.loads(re.search(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1])
    files = [json.loads(starter(name, language)) for name in STARTERS for language in ("fr", "en")]
    for each in (*files, example | {"$schema": "schema.json"}, *OTHER_GAMES.values()):
        validator.validate(each)
        validator.validate(Rules(each).source)
        assert rules_in(Rules(each).text).text == Rules(each).text
    assert not validator.is_valid(game(sheet=[named("A", kind="bar")]))
    assert not validator.is_valid(game(sheets=[]))


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_has_the_same_ids_and_odds_in_both_languages(name):
    fr, en = (json.loads(starter(name, language)) for language in ("fr", "en"))
    assert re.findall('"id": (".*?")', json.dumps(fr)) == re.findall(
        '"id": (".*?")', json.dumps(en)
    )
    assert len(fr["examples"]) == 3 and fr["credits"] != en["credits"]
    for roll in range(len(fr["rolls"])):
        trials = [tried(each, {"roll": roll}, "en", lambda _: 1)["trial"] for each in (fr, en)]
        french, english = (
            re.findall('"exact": (".*?")', json.dumps(each["odds"])) for each in trials
        )
        assert french == english != []


def test_the_command_line_checks_a_file_however_it_was_saved_and_plays_it(tmp_path):
    file, run = tmp_path / "jeu.json", CliRunner().invoke
    text = run(main, ["games", "starter", "pool", "--language", "fr"]).output
    outputs = set()
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        file.write_bytes(text.replace("−", "-").replace("\n", "\r\n").encode(encoding))
        outputs.add(run(main, ["games", "check", str(file)]).output)
    assert len(outputs) == 1 and "Poignée de d6: no mistake" in outputs.pop()
    archive = str(tmp_path / "jeu.tablee")
    assert (
        run(main, ["simulate", "--game", str(file), "--commands", "30", "--out", archive]).exit_code
        == 0
    )
    assert run(main, ["verify", "--strict", archive]).exit_code == 0

    file.write_text(
        text.replace('"Avec"}', '"Avek"}').replace('"max": 9}', '"max": "9 +"}'), "utf-8"
    )
    checked = run(main, ["games", "check", str(file)])
    assert checked.exit_code == 1
    assert (
        "Sheet › Stress › Maximum: The formula stops too soon. (sheet[0].max:4)" in checked.output
    )
    assert "Did you mean “Avec”?" in checked.output
    file.write_text(text.replace('"max": 9}', '"max": 9,}'), "utf-8")
    assert "this stops being JSON" in run(main, ["games", "check", str(file)]).output
