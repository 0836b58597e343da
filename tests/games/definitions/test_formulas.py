# ruff: noqa: E501

from random import Random

import pytest

from tablee.games.definitions.formulas import parse
from tablee.games.definitions.game import Rules
from tablee.games.definitions.mistakes import Invalid

SHEET = [
    {"name": "Force", "default": 15},
    {"name": "Dextérité", "default": 8},
    {"name": "Niveau", "default": 3, "min": 1, "max": 20},
    {"name": "Points de vie", "kind": "gauge", "max": 12, "default": 7},
    {"name": "Sang-froid", "default": 40},
    {"name": "Jet d’attaque", "default": 5},
    {"name": "Force de frappe", "default": 2},
    {"name": "Cœur", "default": 4},
    {"name": "Nom", "kind": "text"},
    {"name": "Classe", "kind": "choice", "options": [{"name": "Mage"}, {"name": "Voleur"}]},
    {
        "name": "Sac",
        "kind": "list",
        "columns": [{"name": "Poids"}, {"name": "Porté", "kind": "tick"}],
    },
]
TABLES = [{"name": "Bonus", "rows": [{"from": 13, "value": 1}, {"from": 3, "value": -1}]}]
SHEETS = Rules({"format": "tablee.game", "name": "Essai", "sheet": SHEET, "tables": TABLES}).sheets
BAG = [{"name": "Corde", "poids": 3, "porte": True}, {"name": "Tente", "poids": 8}]


def value_of(formula):
    return parse(formula, SHEETS.scope, ()).run(SHEETS.read({"sac": BAG}, {}).values)


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (-1, ["(Dextérité - 10) / 2", "=(DEXTERITE − 10) ÷ 2", "[dexte\u0301rite\u00a0–\u202f10]/2", "Bonus(1)"]),
        (30, ["2 * Force", "2 x force", "Force x2", "(Force)X2", "2×@Force", "Force fois 2", "２ * « Force »", "Force/2*4"]),
        (22, ["Force * 1.5", "Force * 1,5", "max(Force * 1,5; 2)", "floor(Force * 1.5)"]),
        (8, ["ceil(Force / 2)", "arrondi sup(Force/2)", "ARRONDI.SUP(Force/2)", "round(Force/2)"]),
        (5, ["max(1,5)", "Jet d'attaque", "jet_d_attaque", "Points de vie.max - points de vie"]),
        (25, ["Sang-froid - Force", "sang - froid-force", "--25"]),
        (17, ["Force + Force de frappe", "Force plus 2", "Force + coeur / 2"]),
        (3, ["si Force ≥ 15 alors 3 sinon 4", "if Force => 15 then 3, else 4", "SI(Force>=15;3;4)"]),
        (0, ["if (Force < 3) then 9", "if(Force < 3, 9)", "Classe = Voleur", "faux", "Classe <> mage"]),
        (1, ["7 <= Dextérité <= 9", "Force == 15 et non Niveau = 2", "Force<3 ou Classe est Mage"]),
        (1, ["Bonus(Force)", "nombre(Sac; Porté)", "tens(Force)", "Force mod 2", "abs(-1)"]),
        (11, ["somme(Sac.Poids)", "sum(Sac, Poids)", "sum(Sac, Poids + Niveau) - 3 * count(Sac)"]),
        (5, ["Force / Niveau", "Force / max(3, Coeur - 9)", "unités(Force)"]),
        (10**9, ["999999999 * 999999999 * Force"]),
    ],
)  # fmt: skip
def test_a_formula_means_the_same_however_it_is_typed(value, spellings):
    assert {each: value_of(each) for each in spellings} == dict.fromkeys(spellings, value)


@pytest.mark.parametrize(
    ("formula", "code", "at"),
    [
        ("Force +", "unfinished", 7),
        ("2 * (Force + 1", "unclosed", 4),
        ("Force 2", "unexpected", 6),
        ("2²", "unexpected", 1),
        ("1 + Forse", "misspelt", 4),
        ("Charisme", "unknown_name", 0),
        ("__import__('os')", "unknown_name", 2),
        ("2d6 + 1", "dice_in_formula", 1),
        ("1,000", "thousands", 0),
        ("floor(Force * 1,5)", "argument_count", 17),
        ("si Force 3", "then_expected", 9),
        ("Force / (2 - 2)", "division_by_zero", 8),
        ("10 mod Force", "may_be_zero", 7),
        ("10 / (Niveau - 1)", "may_be_zero", 5),
        ("Nom + 1", "is_text", 0),
        ("Sac", "is_list", 0),
        ("Bonus + 1", "is_table", 0),
        ("sum(Force)", "needs_dice", 4),
        ("sum(Sac, sum(Sac, 1))", "needs_dice", 13),
        ("(" * 30 + "1" + ")" * 30, "too_deep", 20),
        ("-" * 400 + "1", "too_deep", 20),
    ],
)
def test_a_mistake_is_named_where_it_is_in_both_languages(formula, code, at):
    with pytest.raises(Invalid) as raised:
        value_of(formula)
    (mistake,) = raised.value.mistakes
    assert (mistake.code, mistake.at) == (code, at)
    assert mistake.message("fr") != mistake.message("en")


def _formula(random, depth):
    if depth == 0:
        return random.choice(["Niveau", "Points de vie", "Force", "Classe", "0", "1", "2.5", "-3"])
    shapes = [
        *(f"(%s {sign} %s)" for sign in ("+", "-", "*", "/", "/", "mod", "<", "or")),
        *("min(%s; %s)", "max(%s; %s)", "if(%s; %s; %s)", "abs(%s)", "ceil(%s)", "Bonus(%s)"),
    ]
    shape = random.choice(shapes)
    return shape % tuple(
        _formula(random, random.randrange(depth)) for _ in range(shape.count("%s"))
    )


def test_a_formula_that_is_accepted_never_fails_and_keeps_within_its_bounds():
    random, divisions = Random(0), 0
    for _ in range(1500):
        text = _formula(random, 4)
        try:
            formula = parse(text, SHEETS.scope, ())
        except Invalid:
            continue
        divisions += "/" in text
        for _ in range(4):
            stored = {each: random.randint(-3, 21) for each in ("niveau", "points_de_vie", "force")}
            assert formula.low <= formula.run(SHEETS.read(stored, {}).values) <= formula.high, text
    assert divisions > 100
