"""Hidden creatures, creatures' powers and Invisible squares reach no other seat."""

import pytest

from support.sagas import Arena
from tablee.events.serialize import pack
from tablee.games import TABLE
from tablee.games.bundled.sagas.projections import GRID, SHEETS
from tablee.projections.visibility import as_seen_by


def records(arena, name, after=0):
    seat = arena[TABLE].seats[arena.seats[name]]
    return [as_seen_by(seat, record) for record in arena.records[after:]]


def received(arena, name, after=0):
    bodies = b"".join(record.body or b"" for record in records(arena, name, after))
    return bodies + pack(arena.view(name))


def replayed(arena, name):
    projector = arena.rulebook.projector
    return projector.replay(projector.initial, records(arena, name))


def ambush():
    arena = Arena().lay().fight("AGB")
    before = arena.view("A")
    arena.make("Troll", hidden=True, characteristics=[{"name": "RAGE", "bonus": 3}])
    arena.do("GM", "place", who="Troll", square="B1")
    arena.harm("Troll", 3)
    arena.afflict("Troll", "slowed")
    return arena, before


def test_a_hidden_creature_changes_nothing_that_a_player_gets():
    arena, before = ambush()
    assert arena.view("A") == before
    for secret in (b"Troll", b"RAGE", pack(arena.id("Troll"))):
        assert secret in received(arena, "GM")
        assert secret not in received(arena, "A")


def test_aiming_at_a_hidden_creature_is_refused_like_aiming_at_nobody():
    arena, _ = ambush()
    arena.do("GM", "place", who="G", square="B2")
    assert {arena.why_not("A", "grapple", target=each) for each in ("Troll", "c999")} == {
        "not_a_choice"
    }


def test_showing_it_tells_the_table_all_that_it_missed():
    arena, _ = ambush()
    arena.do("GM", "show")
    known, troll = replayed(arena, "A"), arena.id("Troll")
    assert (known[SHEETS][troll].hp, known[GRID].squares[troll]) == (7, "B1")
    assert arena.view("A")["sagas.sheets"][troll]["conditions"][0]["kind"] == "slowed"
    arena.do("GM", "roll_for_creatures", faces=[1])
    assert arena.order == "AGBTroll"


def test_hiding_the_creature_that_is_up_takes_it_out_of_the_fight_and_of_the_view():
    arena = Arena().fight("GAB")
    arena.grapple("G", "A", [18], [2])
    arena.do("GM", "hide", creatures=["G"])
    assert (arena.order, arena.up, arena.conditions("A")) == ("AB", "A", [])
    assert pack(arena.id("G")) not in pack(arena.view("A"))


def test_harm_to_shown_and_hidden_together_names_only_the_shown():
    arena, _ = ambush()
    arena.do("GM", "harm", targets=["G", "Troll"], amount=2)
    assert replayed(arena, "A")[SHEETS][arena.id("G")].hp == 8
    assert pack(arena.id("Troll")) not in received(arena, "A")


def test_a_creatures_power_is_secret_until_used():
    arena = Arena()
    arena.teach("G", "Venin", damage="1d4")
    arena.fight("GAB")
    assert b"Venin" not in received(arena, "A")
    arena.attack("G", "A", [2], "Venin")
    assert b"Venin" in received(arena, "A")


@pytest.mark.rule("S10")
def test_an_invisible_square_is_for_her_player_and_the_gm_until_it_ends():
    arena = Arena().lay(A="A1", B="L1").fight("AGB")
    arena.afflict("A", "invisible", turns=1)
    start = len(arena.records)
    arena.act("A", "move", square="D4")
    assert pack("D4") in received(arena, "A", start)
    assert arena.view("GM")["sagas.grid"]["squares"][arena.id("A")] == "D4"
    assert pack("D4") not in received(arena, "B", start)
    assert arena.id("A") not in arena.view("B")["sagas.grid"]["squares"]
    arena.end()
    assert replayed(arena, "B")[GRID].squares[arena.id("A")] == "D4"


@pytest.mark.rule("S10")
def test_a_view_is_the_same_wherever_an_invisible_creature_stands():
    arena = Arena().lay(A="A1").fight("AGB")
    arena.afflict("G", "invisible")
    before = arena.view("A")
    arena.do("GM", "place", who="G", square="B1")
    assert arena.view("A") == before
    arena.act("A", "move", square="B1")
    assert arena.square("A") == arena.square("G")


@pytest.mark.rule("S10")
def test_with_no_grid_where_she_says_she_goes_is_as_secret():
    arena = Arena().fight("AGB")
    arena.afflict("A", "invisible")
    arena.act("A", "move", where="Sous la table")
    assert b"Sous la table" in received(arena, "GM")
    assert b"Sous la table" not in received(arena, "B")
