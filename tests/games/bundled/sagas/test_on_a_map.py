"""SAGAS on a map: ranges, walls, moves and areas, and what the fog keeps from a player."""

import os
import random

import pytest

from support.sagas import Arena, only
from tablee import games as t
from tablee.clients.bots.bot import Bot
from tablee.events.serialize import pack, unpack
from tablee.games.bundled.sagas.projections import FIGHT, GRID
from tablee.games.features.maps.tokens import reach_of
from tablee.games.testing import Bench
from tablee.projections.visibility import as_seen_by

SEEDS = int(os.environ.get("SEEDS", "2"))


def line(x, y, x2, y2, kind="wall"):
    return {"x": x * 70, "y": y * 70, "x2": x2 * 70, "y2": y2 * 70, "kind": kind}


class Cave(Arena):
    """A map of 16 × 10 cells. Places are `(column, row)`."""

    def chart(self, grid="square", fog=False, walls=(), **cells):
        added = self.do(
            "GM", "add_blank_map", title="Cave", columns=16, rows=10, grid=grid, fog=fog
        )
        self.map = added[0].map.id
        self.edit("show_map")
        if walls:
            self.edit("set_walls", walls=list(walls))
        for name, cell in cells.items():
            self.edit("add_token", character=name, **self.at(*cell))
        return self

    def edit(self, command, **args):
        return self.do("GM", command, map=self.map, **args)

    @property
    def board(self):
        return t.board(self.scene("GM"))

    def at(self, *cell):
        return dict(zip("xy", self.board.grid.centre(cell), strict=True))

    def token(self, name):
        return next(id_ for id_, each in self.board.tokens.items() if each.name == name)

    def cell(self, name):
        return self.board.grid.cell_at(self.board.token_of(self.id(name)).point)

    def drop(self, name, *cell, by=None):
        """The refusal, if there is one."""
        args = {"map": self.map, "token": self.token(name), **self.at(*cell)}
        try:
            self.do(by or self.seat_of(name), "move_token", **args)
        except t.Refusal as refusal:
            return refusal.code

    def reach(self, name, by=None):
        places = reach_of(self.scene(by or self.seat_of(name)), self.map, self.token(name))
        return places and {self.board.grid.cell_at(each) for each in places}

    def targets(self, who, power):
        offers = self.offers(self.seat_of(who), "sagas.attack")
        offer = next((x for x in offers if x["args"]["power"] == self.power(who, power)), None)
        return "".join(each["label"] for each in offer["fields"][0]["options"]) if offer else ""

    def received(self, name, after=0):
        seat = self[t.TABLE].seats[self.seats[name]]
        bodies = (as_seen_by(seat, record).body for record in self.records[after:])
        return [unpack(each) for each in bodies if each]


@pytest.mark.rule("S8")
def test_a_move_goes_round_walls_and_through_open_doors_and_costs_an_action():
    walls = [line(3, 0, 3, 8), line(3, 1, 3, 2, "door")]
    cave = Cave().chart(walls=walls[:1], A=(2, 1), B=(1, 1), G=(15, 9))
    cave.edit("set_walls", walls=walls[1:])
    assert cave.reach("A") is None
    cave.fight("AGB")
    refusals = [cave.drop("A", *cell) for cell in ((3, 1), (2, 8), (1, 1))]
    assert refusals == ["way_blocked", "too_far", "square_taken"]
    assert (cave.drop("B", 0, 0), cave.reach("B")) == ("not_your_turn", [])
    cave.do("A", "use_door", map=cave.map, x=210, y=105, open=True)
    assert cave.why_not("A", "jump", **cave.at(3, 3)) == "way_blocked"
    assert cave.drop("A", 3, 4) is None
    assert (cave.cell("A"), cave.actions("A")) == ((3, 4), 2)
    cave.do("GM", "undo")
    assert (cave.cell("A"), cave.actions("A")) == ((2, 1), 3)
    cave.afflict("A", "slowed")
    assert (cave.drop("A", 2, 3), cave.actions("A")) == (None, 2)
    assert (cave.drop("A", 2, 7), cave.up) == (None, "G")


@pytest.mark.parametrize("grid", ["square", "hex_rows", "hex_columns", "none"])
def test_every_marked_place_can_be_moved_to_and_none_is_too_far(grid):
    cave = Cave().chart(grid, walls=[line(6, 2, 6, 6)], A=(4, 3), B=(3, 3), G=(9, 2)).fight("AGB")
    marked = cave.reach("A")
    assert {(6, 0), (6, 1)} & marked and (3, 3) not in marked and (11, 3) not in marked
    for cell in sorted(marked)[::3]:
        assert cave.drop("A", *cell) is None
        cave.do("GM", "undo")
    assert cave.drop("A", 11, 3) == "too_far"
    cave.act("A", "move", towards=cave.id("G"))
    if not cave.targets("A", "Épée"):
        cave.act("A", "move")
    assert cave.targets("A", "Épée") == "G"


def test_a_drop_that_arrives_after_its_turn_spends_nothing_and_a_free_one_still_goes():
    cave = Cave().chart(A=(0, 0), B=(0, 1), G=(9, 0))
    drop = {"map": cave.map, "token": cave.token("A"), "turn": cave[t.TURNS].turn + 9}
    cave.do("A", "move_token", **drop, **cave.at(1, 0))
    cave.fight("AGB")
    drop |= {"turn": cave[t.TURNS].turn, **cave.at(2, 0)}
    for name in "AGB":
        cave.act(name, "end_turn")
    with pytest.raises(t.Refusal) as refused:
        cave.do("A", "move_token", **drop)
    assert (refused.value.code, cave.up, cave.actions("A")) == ("stale", "A", 3)
    cave.do("A", "move_token", **drop | {"turn": cave[t.TURNS].turn})
    assert (cave.cell("A"), cave.actions("A")) == ((2, 0), 2)


def test_a_move_in_view_logs_its_cost_and_its_line_as_one_event():
    cave = Cave().chart(A=(0, 0), B=(0, 1), G=(9, 0)).fight("AGB")
    _, moved, *rest = cave.act("A", "jump", **cave.at(1, 0))
    assert (moved.TYPE, moved.action, cave.actions("A")) == ("sagas.moved", "jumps", 2)
    assert [each.TYPE for each in rest] == ["token_moved", "map_edited"]
    cave.afflict("A", "invisible")
    _, spent, acted, *_ = cave.act("A", "move", **cave.at(2, 0))
    assert (spent.TYPE, acted.TYPE, cave.actions("A")) == ("sagas.spent", "sagas.acted", 1)


def test_the_gm_spends_an_action_only_on_a_legal_move_of_the_creature_that_is_up():
    cave = Cave().chart(A=(0, 0), B=(0, 1), G=(9, 0)).fight("GAB")
    assert cave.reach("A", "GM") is None and (3, 0) in cave.reach("G")
    assert [cave.drop("G", 1, 0), cave.drop("A", 9, 9, by="GM"), cave.actions("G")] == [
        None,
        None,
        3,
    ]
    assert (cave.drop("G", 4, 4), cave.actions("G")) == (None, 2)


@pytest.mark.rule("S8")
def test_a_wall_stops_attacks_and_a_window_only_those_in_contact():
    walls = [line(3, 0, 3, 2, "window"), line(3, 2, 3, 9)]
    cave = Cave(foes="GHIJ").chart(walls=walls, A=(2, 1), G=(3, 1), H=(3, 4), I=(1, 2), J=(12, 1))
    cave.teach("A", "Arc", damage="1d6", range="near")
    cave.teach("A", "Foudre", damage="1d6", range="far")
    cave.fight("AGHIJB")
    assert [cave.targets("A", each) for each in ("Épée", "Arc", "Foudre")] == ["I", "GI", "GIJ"]


@pytest.mark.rule("S9")
def test_interposing_swaps_tokens_and_not_through_a_wall():
    cave = Cave("ABC", armour=2)
    cave.chart(walls=[line(4, 0, 4, 9)], A=(3, 3), B=(1, 3), C=(4, 3), G=(3, 4)).fight("GABC")
    cave.attack("G", "A", [5])
    assert cave.waiting == ["A", "B"]
    cave.act("B", "interpose")
    assert (cave.cell("A"), cave.cell("B"), cave.hp("B")) == ((1, 3), (3, 3), 7)


@pytest.mark.rule("S10")
def test_fear_holds_while_its_source_is_in_sight_and_a_grapple_while_in_contact():
    cave = Cave().chart(A=(2, 2), B=(6, 3), G=(6, 2))
    cave.afflict("A", "frightened", source="G")
    assert cave.drop("A", 3, 2) == "too_frightened" and (3, 2) not in cave.reach("A")
    cave.edit("set_walls", walls=[line(5, 0, 5, 9)])
    assert cave.drop("A", 3, 2) is None
    cave.grapple("B", "G", [18], [2])
    assert (cave.drop("B", 7, 3), cave.conditions("G")) == (None, ["grappled"])
    assert (cave.drop("B", 9, 3), cave.conditions("G")) == (None, [])


def test_an_area_strikes_those_in_view_around_its_target():
    cave = Cave(foes="GHIJK")
    cells = {"G": (5, 2), "H": (6, 3), "I": (5, 5), "J": (7, 2), "K": (4, 2), "B": (5, 3)}
    cave.chart(walls=[line(7, 0, 7, 9)], A=(0, 2), **cells)
    cave.afflict("K", "invisible")
    cave.teach("A", "Feu", damage="1d6", range="near", area=2)
    stakes = cave.offers("A", "sagas.strike")[-1]["stakes"]
    assert (stakes["area"], stakes["caught"][cave.id("G")]) == (2, [cave.id("H")])
    cave.attack("A", "G", [4], "Feu")
    assert [cave.hp(each) for each in "GHIJKB"] == [6, 6, 10, 10, 10, 10]


@pytest.mark.rule("S10")
def test_a_hidden_creature_comes_on_unseen_and_acts_without_telling_its_place():
    cave = Cave(foes="").chart(A=(1, 1), B=(1, 8))
    start = len(cave.records)
    cave.make("G", hidden=True)
    cave.do("GM", "place", who="G", square="h4")
    cave.do("GM", "bring_on", unseen=True)
    cave.fight("GAB")
    assert (cave.drop("G", 2, 1), cave.actions("G")) == (None, 2)
    cave.attack("G", "A", [3])
    cave.end()
    assert (cave.hp("A"), cave.targets("A", "Épée")) == (7, "") and (2, 1) in cave.reach("A")
    assert not any(
        b"token" in pack(each) or b"\xa1x" in pack(each) for each in cave.received("A", start)
    )
    cave.do("GM", "lift", character="G", condition="invisible")
    assert cave.targets("A", "Épée") == "G"


def fogged(rng, grid):
    """The left of the map is lifted, but for a patch. What the fog hides is drawn from `rng`."""
    cave = Cave(foes="GHI", armour=1, foe_armour=1).chart(
        grid, fog=True, A=(4, 2), B=(3, 3), G=(2, 1)
    )
    corners = [
        (0, 0),
        (490, 0),
        (490, 140),
        (420, 140),
        (420, 280),
        (490, 280),
        (490, 700),
        (0, 700),
    ]
    cave.edit("lift_fog", points=[{"x": x, "y": y} for x, y in corners])
    walls = [line(x, y, x, y + 2) for x in (8, 9) for y in rng.sample(range(8), 2)]
    inner = {"x": 430, "y": rng.randrange(150, 270), "x2": 480, "y2": rng.randrange(150, 270)}
    cave.edit("set_walls", walls=[*walls, inner | {"kind": "wall"}])
    for name in "HI":
        place = {"x": rng.randrange(530, 700), "y": rng.randrange(70, 600), "free": True}
        # A creature with no token must look like one under the fog.
        who = {"character": name} if rng.random() < 0.7 else {"name": "Tonneau"}
        cave.edit("add_token", **who, **place)
    cave.teach("A", "Feu", damage="1d4", range="far", area=6)
    cave.afflict("B", "frightened", source="H")
    return cave.fight("ABGHI")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_what_is_under_the_fog_changes_nothing_that_a_player_gets(seed):
    grid = ("square", "none", "hex_rows")[seed % 3]
    caves, rng = [fogged(random.Random(seed * 2 + n), grid) for n in (0, 1)], random.Random(seed)
    start, bots = len(caves[0].records), [Bot(seed), Bot(seed)]

    def step(cave, bot, name, cell):
        got = [cave.drop(name, *cell)] if cell else []
        offers = [x for x in cave.offers(name) if x["place"] == "play" and x["command"] != "pause"]
        try:
            if offers and not cell:
                move = bot.explore(offers)
                cave.do(name, move.command, **move.args)
        except t.Refusal as refusal:
            got.append((refusal.code, refusal.details))
        for offer in cave.offers("GM", "sagas.roll"):
            if not offer.get("override"):
                cave.do("GM", "sagas.roll", **offer["args"])
        while cave.up in ("G", "H", "I") and cave.offer("GM", "end_turn"):
            cave.end()
        return got, cave.view(name), cave.reach(name), cave.received(name, start)

    for _ in range(40):
        name = rng.choice("AB")
        cell = (rng.randrange(3, 9), rng.randrange(1, 6)) if rng.random() < 0.4 else None
        one, other = (step(*each, name, cell) for each in zip(caves, bots, strict=True))
        assert one == other
    assert any(each["type"] == "token_moved" for each in one[-1])


def test_an_encounter_brings_creatures_on_at_their_tokens_or_their_squares():
    cave = Cave(foes="").chart(A=(0, 0))
    cave.edit("add_token", name="Orque", size=2, x=700, y=140)
    bands = ({"name": "Orque"}, {"name": "Rat", "count": 2, "squares": "C2, P10"})
    play = [{"command": "sagas.add_creatures", "args": x | {"weapon": "Dent"}} for x in bands]
    cave.do("GM", "play_entry", play=play)
    assert cave.board.token_of(cave.id("Orque")).point == (700, 140)
    assert (cave.cell("Rat 1"), cave.cell("Rat 2")) == ((2, 1), (15, 9))
    assert cave.refusal("GM", "place", who="B", square="Z1") == "off_the_map"
    assert cave.refusal("GM", "place", who="B", square="12") == "bad_argument"
    assert cave.offer("GM", "deploy")["rank"] == "lead"
    cave.do("GM", "deploy")
    assert max(cave.cell("B")) == 1 and not cave.offer("GM", "deploy")


def test_a_grid_is_shown_as_a_blank_map_and_can_become_one():
    cave = Cave().lay(A="A1", B="B1", G="L8").fight("AGB")
    view, a = cave.view("B"), cave.id("A")
    assert (view["map"]["id"], view["map"]["width"], view[f"token.{a}"]["x"]) == ("grid", 840, 35)
    assert len(reach_of(cave.scene("A"), "grid", a)) == len(cave.choices("A", "move")) == 47
    events = cave.do("A", "move_token", map="grid", token=a, x=150, y=220)
    assert (only(events, "sagas.placed").square, cave.actions("A")) == ("C4", 2)
    cave.do("GM", "move_token", map="grid", token=a, x=800, y=10)
    cave.afflict("A", "invisible")
    assert cave.square("A") == "L1" and f"token.{a}" not in cave.view("B")
    assert cave.refusal("B", "move_token", map="grid", token=a, x=1, y=1) == "unknown_token"

    cave.do("GM", "make_map")
    assert (cave.cell("A"), cave.cell("G"), cave.view("A")["sagas.grid"]) == (
        (11, 0),
        (11, 7),
        None,
    )
    cave.do("GM", "undo")
    assert cave.view("B")["map"]["id"] == "grid"
    cave.chart().harm("G", 1)
    assert not cave[GRID].columns
    assert cave.lay().view("B")["map"]["id"] == "grid" and cave.replayed() == cave.state


@pytest.mark.parametrize("grid", ["square", "hex_columns", "none"])
def test_bots_fight_on_a_map(grid):
    cave = Cave().chart(grid, walls=[line(4, 0, 4, 4)], A=(1, 1))
    bots, seen = {name: Bot(seed) for seed, name in enumerate(cave.seats)}, set()
    for _ in range(200):
        for name, bot in bots.items():
            if move := bot.play(cave.offers(name)):
                try:
                    events = Bench.do(cave, cave.seats[name], move.command, **move.args)
                    seen |= {each.TYPE for each in events}
                except t.Refusal as refusal:
                    assert refusal.code in cave.rulebook.game.refusals_by_answer
        if {"token_moved", "sagas.damage_rolled"} <= seen and cave[FIGHT].on:
            return
    pytest.fail(f"no blow was struck: {seen}")
