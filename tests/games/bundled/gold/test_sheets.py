"""Characters, and the GM's hand on their sheets."""

import pytest

from support.gold import CAUSE, COMRADES, GOLD, GoldTable
from tablee.games import CHECKS
from tablee.games.bundled.gold.projections import ROLLS, SHEETS

MOTIVES = {"second_motivation": "la gloire", "third_motivation": "la mer"}
STRENGTHS = ["fighting", "mind", "wits"]


@pytest.mark.rule("P1")
def test_a_new_character_has_2_in_three_characteristics_and_1_in_the_others():
    table = GoldTable()
    scores = table[SHEETS][table.rebel].scores
    assert scores == {"fighting": 2, "physique": 1, "charisma": 2, "mind": 2, "wits": 1}


@pytest.mark.rule("P1")
@pytest.mark.parametrize(
    ("strengths", "code"),
    [
        (["mind", "wits"], "wrong_count"),
        (["mind", "mind", "wits"], "wrong_count"),
        ([*STRENGTHS, "physique"], "wrong_count"),
        (["mind", "wits", "magic"], "not_a_choice"),
    ],
)
def test_any_other_spread_is_refused(strengths, code):
    table = GoldTable()
    seat = table.join("Chloé")
    given = {"name": "Zaza", "strengths": strengths, **MOTIVES}
    assert table.refusal(seat, "gold.make_character", **given) == code


@pytest.mark.rule("P1")
def test_a_free_roll_can_name_a_characteristic_in_either_language():
    table = GoldTable()
    [rolled] = table.do(table.alice, "roll", expr="1d6+Lutte+wits", faces=[3])
    assert rolled.total == 6


@pytest.mark.rule("P2")
def test_gold_is_always_a_motivation_and_the_player_writes_two_more():
    table = GoldTable()
    assert table[SHEETS][table.rebel].motivations == (GOLD, CAUSE, COMRADES)
    given = {"name": "Zaza", "strengths": STRENGTHS, "second_motivation": "la mer"}
    assert table.refusal(table.join("Chloé"), "gold.make_character", **given) == "missing_argument"


@pytest.mark.rule("P2")
def test_a_motivation_written_twice_gives_one_die():
    table = GoldTable()
    seat = table.join("Chloé")
    table.make(seat, "Zaza", STRENGTHS, "L'Or", "la mer")
    [offer] = table.offers(seat, "gold.attempt")
    assert [each["value"] for each in offer["fields"][-1]["options"]] == [GOLD, "la mer"]


@pytest.mark.rule("C4")
def test_the_gm_rewrites_a_sheet_with_a_reason_and_gold_stays():
    table = GoldTable()
    rows = [{"motivation": "la paix"}, {"motivation": "sa fille"}]
    given = {"character": table.rebel, "wits": 3, "motivations": rows}
    assert table.refusal(table.gm, "gold.set_sheet", **given) == "missing_argument"
    assert table.refusal(table.alice, "gold.set_sheet", reason="Moi", **given) == "forbidden"
    table.do(table.gm, "gold.set_sheet", reason="Dix ans ont passé", **given)
    sheet = table[SHEETS][table.rebel]
    assert (sheet.scores["wits"], sheet.scores["fighting"]) == (3, 2)
    assert sheet.motivations == (GOLD, "la paix", "sa fille")
    assert table.log()[-1].override == "Dix ans ont passé"


@pytest.mark.rule("C5")
def test_a_character_added_by_name_alone_has_a_sheet_and_can_roll():
    table = GoldTable()
    extra = table.do(table.gm, "add_npc", name="Passant")[0].character
    table.ask(extra)
    table.roll(extra, [5])
    assert table.result(extra) == ("success", 1)


@pytest.mark.rule("C5")
def test_a_late_arrival_plays_while_another_roll_waits():
    table = GoldTable()
    waiting = table.ask(table.rebel)
    seat = table.join("Chloé")
    late = table.make(seat, "Zaza", STRENGTHS)
    table.do(seat, "gold.attempt", characteristic="mind", difficulty=3, faces=[3, 1])
    assert table.result(late) == ("success", 0)
    assert list(table[CHECKS]) == [waiting]


@pytest.mark.rule("C5")
def test_retiring_one_side_frees_the_other():
    table = GoldTable()
    table.oppose(table.rebel, table.guard)
    table.do(table.gm, "retire_character", character=table.guard)
    assert table[CHECKS] == table[ROLLS] == {}
    assert table.offers(table.alice, "gold.attempt")


def test_a_player_has_one_living_character():
    table = GoldTable()
    given = {"name": "Double", "strengths": STRENGTHS, **MOTIVES}
    assert table.refusal(table.alice, "gold.make_character", **given) == "not_offered"
