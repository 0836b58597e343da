"""Allies and bystanders among the GM's creatures."""

from support.sagas import Arena
from tablee.games import CAMPS


def arena():
    table = Arena("A", armour=1)
    table.make("W", camp="ally", armour=1)
    table.make("P", camp="bystander")
    return table


def test_an_ally_fights_the_enemy_and_a_bystander_has_no_turn():
    table = arena().fight("WAG")
    assert table.order == "WAG"
    assert table.choices("GM", "attack") == ["G", "P"]
    table.end()
    assert table.choices("A", "attack") == ["G", "P"]
    assert table.offer("GM", "aid")["subject"] == "W"
    table.end()
    assert table.choices("GM", "attack") == ["A", "W", "P"]
    table.attack("G", "A", [4])
    assert table.offer("GM", "interpose")["subject"] == "W"


def test_each_side_of_an_opposition_is_aided_by_a_creature_of_its_camp():
    table = arena()
    table.make("H")
    table.do("GM", "ask", who="A", opponent="G")
    table.do("GM", "aid", character="H", ally="G")
    table.do("GM", "aid", character="W", ally="A")
    assert table.offers("GM", "sagas.aid") == []


def test_a_fight_is_over_with_its_last_enemy_and_a_fallen_ally_stays():
    table = arena().fight("WAG")
    for name in "WG":
        table.harm(name, 99)
    table.do("GM", "end_fight")
    assert table.refusal("GM", "start_fight") == "no_opponents"
    assert table.choices("GM", "heal") == ["A", "W", "P"]
    assert table.choices("GM", "rally") == ["W"]


def test_one_who_stands_aside_leaves_the_order_and_rolls_again_to_come_back():
    table = arena().fight("WAG")
    table.do("GM", "set_camp", character="W", camp="bystander")
    assert (table.order, table.up) == ("AG", "A")
    table.do("GM", "set_camp", character="W", camp="enemy")
    table.do("GM", "roll_for_creatures", faces=[1])
    assert table.order == "AGW"


def test_a_hidden_creatures_camp_is_told_when_it_is_shown():
    table = Arena("A")
    table.make("W", camp="ally", hidden=True)
    assert "camps" not in table.view("A")
    assert table.replayed(table.seats["A"])[CAMPS] == {}
    table.do("GM", "show", creatures=["W"])
    assert table.view("A")["camps"] == {table.id("W"): "ally"}
    assert table.replayed(table.seats["A"])[CAMPS] == table[CAMPS]


def test_any_character_of_the_gms_can_have_a_camp_and_no_players():
    table = Arena("A")
    table.do("GM", "add_npc", name="N", camp="bystander")
    assert table.view("A")["camps"] == {table.id("N"): "bystander"}
    assert table.refusal("GM", "set_camp", character="A", camp="enemy") == "not_a_choice"
