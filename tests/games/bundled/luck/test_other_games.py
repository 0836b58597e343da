"""The same add-on on each game that rolls dice, which it knows only through the contract."""

import pytest

from support.gold import CAUSE, GoldTable
from support.guild import NO, YES, YES_AND
from support.luck import LUCK, LuckyParty
from support.sagas import Arena
from tablee.games import CHECKS
from tablee.games.bundled.sagas.projections import CONTEST


def give(table, seat, colour):
    table.do(table.gm, "luck.give_token", recipient=seat, colour=colour, reason="Essai")


@pytest.mark.rule("L8")
@pytest.mark.rule("L9")
@pytest.mark.rule("L12")
@pytest.mark.parametrize(
    ("colour", "faces", "result"),
    [("green", [5, 1], ("success", 1)), ("red", [], ("success", 0)), ("blue", [], ("success", 2))],
)
def test_a_players_token_turns_a_failed_pool(colour, faces, result):
    table = GoldTable(LUCK)
    give(table, table.alice, colour)
    table.fight([2, 1])
    table.do(table.alice, "luck.play", colour=colour, faces=faces)
    assert table.result(table.rebel) == result
    assert not table[CHECKS]


@pytest.mark.rule("L11")
def test_a_black_fails_someone_elses_pool_and_brings_its_danger():
    table = GoldTable(LUCK)
    give(table, table.basile, "black")
    table.fight([6, 6, 6], CAUSE)
    table.do(table.basile, "luck.play", colour="black")
    assert table.result(table.rebel) == ("failure", -1)
    assert table.offers(table.alice, "gold.sacrifice")


@pytest.mark.rule("L9")
def test_a_red_wins_a_lost_grapple_by_one():
    arena = Arena("AB", LUCK)
    give(arena, arena.seats["A"], "red")
    arena.grapple("A", "G", [3], [12])
    arena.act("A", "luck.play", colour="red")
    assert [side.total for side in arena[CONTEST].sides] == [13, 12]
    assert arena.conditions("G") == ["grappled"]


@pytest.mark.rule("C2")
def test_an_attack_that_no_token_could_change_does_not_wait_for_their_holders():
    arena = Arena("AB", LUCK)
    give(arena, arena.seats["B"], "black")
    before = arena.hp("G")
    arena.attack("A", "G", [3])
    assert not arena.offers("B", "pass") and not arena.offers("B", "luck.play")
    assert arena.hp("G") == before - 3


@pytest.mark.rule("L12")
@pytest.mark.parametrize("faces", [NO, YES_AND])
def test_a_blue_before_the_guilds_dice_is_spent_and_locks_the_roll(faces):
    party = LuckyParty()
    party.give("A", "blue", "green")
    party.give("GM", "white")
    party.do("GM", "guild.ask")
    assert party.refusal("A", "luck.play", colour="green") == "not_offered"
    party.do("A", "luck.play", colour="blue")
    party.roll(faces)
    assert (party.outcome, party.hand("A"), party.is_open) == ("yes_and", ["green"], False)


@pytest.mark.rule("L12")
def test_a_blue_before_the_dice_applies_once_and_leaves_the_gm_her_ruling():
    party = LuckyParty()
    party.give("GM", "blue")
    party.do("GM", "guild.ask")
    party.do("GM", "luck.play", colour="blue")
    party.roll(YES)
    assert party.outcome == "no_and"
    party.override("guild.set_outcome", outcome="no")
    assert party.outcome == "no"


@pytest.mark.rule("L12")
def test_a_blue_can_come_before_a_pool_or_a_d20():
    table = GoldTable(LUCK)
    give(table, table.alice, "blue")
    table.ask(table.rebel, difficulty=6)
    table.do(table.alice, "luck.play", colour="blue")
    table.roll(table.rebel, [1, 1])
    assert table.result(table.rebel) == ("success", 0)

    arena = Arena("AB", LUCK)
    give(arena, arena.seats["A"], "blue")
    arena.act("A", "grapple", target="G", faces=[2])
    arena.act("A", "luck.play", colour="blue")
    arena.act("G", "roll", faces=[20])
    assert arena.conditions("G") == ["grappled"]


@pytest.mark.rule("L12")
@pytest.mark.rule("P6")
def test_nobody_stakes_her_life_on_odds_that_the_gms_blue_has_made_false():
    table = GoldTable(LUCK)
    give(table, table.gm, "blue")
    table.ask(table.rebel)
    (before,) = table.offers(table.alice, "gold.roll")
    table.do(table.gm, "luck.play", colour="blue")
    assert table.offers(table.alice, "gold.roll")[0]["stakes"] != before["stakes"]
    assert table.odds(table.alice, "gold.roll", motivations=[CAUSE]) == {"failure": 1, "success": 0}
    table.roll(table.rebel, [6, 6, 6], CAUSE)
    assert table.result(table.rebel) == ("failure", -3)


@pytest.mark.rule("L12")
@pytest.mark.rule("P5")
def test_a_blue_before_an_opposition_shows_in_the_odds_of_both_sides():
    table = GoldTable(LUCK)
    give(table, table.basile, "blue")
    table.oppose(table.rebel, table.gambler)
    table.do(table.basile, "luck.play", colour="blue")
    assert table.odds(table.basile, "gold.declare") == {"failure": 0, "tie": 0, "success": 1}
    assert table.odds(table.alice, "gold.declare") == {"failure": 1, "tie": 0, "success": 0}
    table.do(table.basile, "gold.declare")
    table.roll(table.rebel, [6, 6, 1, 1])
    assert table.result(table.gambler) == ("success", 0)


@pytest.mark.rule("L12")
def test_odds_show_as_certain_what_a_blue_has_already_decided():
    def possible(bench, seat, command):
        (offer,) = bench.offers(seat, command)
        return {name for row in offer["odds"]["table"] for name, (n, _) in row.items() if n}

    party = LuckyParty()
    party.give("GM", "blue")
    party.do("GM", "guild.ask")
    party.do("GM", "luck.play", colour="blue")
    assert possible(party, "A", "guild.roll") == {"no_and"}

    arena = Arena("AB", LUCK)
    give(arena, arena.seats["A"], "blue")
    arena.act("A", "grapple", target="G", faces=[2])
    assert "success" in possible(arena, "GM", "sagas.roll")
    arena.act("A", "luck.play", colour="blue")
    assert possible(arena, "GM", "sagas.roll") == {"failure"}
