"""Powers that heal or have several targets, and the rest of a sheet."""

from support.sagas import Arena
from tablee.games import CHECKS
from tablee.games.bundled.sagas import GAME


def test_healing_is_rolled_once_for_allies_and_raises_the_dying():
    arena = Arena("ABC").lay(A="A1", B="A2", C="H8", G="B1")
    arena.teach("A", "Baume", healing="1d8 + dex", range="very_near", most_targets=2)
    arena.harm("B", 10)
    arena.harm("A", 2)
    assert arena.choices("A", "use_power") == ["B", "A"]
    arena.use("A", "Baume", "B", faces=[4], others=["A"])
    assert (arena.hp("A"), arena.hp("B")) == (10, 5)
    assert arena.view("A")["sagas.attack"] is None
    refused = arena.refusal("A", "write_power", name="Drain", healing="1d4", damage="1d4")
    assert refused == "healing_alone"


def test_each_target_of_one_roll_may_parry_and_the_turn_waits_for_the_last():
    arena = Arena("ABC", armour=2).lay(A="A1", B="E1", C="J1", G="E3")
    arena.teach("G", "Souffle", damage="2d6", range="near", cost=3, most_targets=3)
    arena.fight("GABC").attack("G", "A", [3, 3], "Souffle", others=["A", "B"])
    arena.act("A", "parry")
    assert (arena.up, arena.waiting) == ("G", ["B"])
    arena.do("B", "pass")
    assert [arena.hp(name) for name in "ABC"] == [6, 4, 10]
    assert arena.up == "A"
    assert arena.replayed() == arena.state


def test_a_power_takes_no_more_targets_than_it_has():
    arena = Arena(foes="GHI")
    arena.teach("A", "Éclair", damage="1d6", most_targets=2)
    aim = {"power": arena.power("A", "Éclair"), "target": "G"}
    assert arena.refusal("A", "attack", **aim, others=["H", "I"]) == "wrong_count"
    arena.attack("A", "G", [5], "Éclair", others=["I"])
    assert [arena.hp(name) for name in "GHI"] == [5, 10, 5]


def test_each_target_opposes_apart_and_only_a_first_withdrawal_is_refunded():
    arena = Arena(foes="GHI").fight("AGHIB")
    arena.teach("A", "Cri", characteristic="FOR", condition="frightened", most_targets=3)
    arena.use("A", "Cri", "G", faces=[15], others=["H", "I"])
    arena.act("G", "roll", faces=[3])
    arena.act("A", "roll", faces=[2])
    arena.act("H", "roll", faces=[18])
    arena.do("GM", "withdraw")
    assert [arena.conditions(name) for name in "GHI"] == [["frightened"], [], []]
    assert not arena[CHECKS]
    assert arena.actions("A") == 2


def test_long_texts_are_in_no_view_and_a_creature_s_are_the_gm_s():
    arena, long = Arena(), "Née un soir d’orage. " * 20
    arena.teach("A", "Cri", description=long)
    arena.teach("G", "Morsure", description="Venimeuse")
    arena.do("GM", "change_sheet", character="A", sheet={"biography": long}, reason="Accord")
    arena.do("GM", "award", targets=["A"], amount=50)
    assert not any("orage" in str(arena.view(seat)) for seat in ("GM", "A", "B"))
    assert arena.view("B")["sagas.profiles"].keys() == {arena.id("A")}
    assert arena.view("B")["sagas.profiles"][arena.id("A")]["experience"] == 50

    def texts(seat, name):
        return GAME.sheet_format.long_texts(arena.scene(seat), arena.id(name))

    assert texts("B", "A") == {"biography": long.strip(), arena.power("A", "Cri"): long.strip()}
    assert (texts("B", "G"), list(texts("GM", "G").values())) == ({}, ["Venimeuse"])
