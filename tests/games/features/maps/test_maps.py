"""Maps at a table in memory: tokens, fog, doors, undo, and what a game can do with the board."""

import random

import pytest
from attrs import evolve

from tablee import games as t
from tablee.games.features.maps.projections import OPEN_MAPS, TABLETOP, TOKENS
from tablee.games.features.maps.walls import KINDS
from tablee.games.testing import Bench
from tablee.projections import snapshot


def at(column, row):
    return {"x": column * 70 + 35, "y": row * 70 + 35}


def line(x, y, x2, y2, kind="wall"):
    return {"x": x * 70, "y": y * 70, "x2": x2 * 70, "y2": y2 * 70, "kind": kind}


commands = t.Commands()


@commands.add(
    "stride",
    t.GM_AND_PLAYERS,
    "play",
    t.Form([t.Text("who"), t.Number("x", 0, 999), t.Number("y", 0, 999)]),
)
def stride(act, who, x, y):
    t.put_token(act, who, (x, y))


@commands.add("lay", t.GM_ONLY, "play", t.Form())
def lay(act):
    t.lay_sheet(act, 4, 4)


@commands.add("enter", t.PLAYERS, "play", t.Form())
def enter(act):
    act.emit(t.CharacterAdded(act.new_id("c"), "Iris", act.seat.id))


class Plain(t.Game):
    name, commands = "plain", tuple(commands)


GAME = Plain()


class Dungeon(Bench):
    """Two rooms of 5 × 6 cells and a door. Iris is in the left one, and an ogre in the other."""

    def __init__(self, game=GAME):
        super().__init__(game)
        self.anne, self.bob = self.join("Anne"), self.join("Bob")
        self.map = self.sheet("Crypt")
        self.edit("set_walls", walls=[line(5, 0, 5, 6)])
        self.edit("set_walls", walls=[line(5, 2, 5, 3, "door")])
        self.hero = self.do(self.anne, "enter")[0].character
        self.iris = self.edit("add_token", character=self.hero, **at(1, 1))[0].id
        self.ogre = self.edit("add_token", name="Ogre", **at(8, 2))[0].id
        self.edit("show_map")

    def sheet(self, title):
        return self.do(self.gm, "add_blank_map", title=title, columns=10, rows=6, fog=True)[
            0
        ].map.id

    def edit(self, command, **args):
        return self.do(self.gm, command, map=self.map, **args)

    def walk(self, column, row):
        return self.do(self.anne, "move_token", map=self.map, token=self.iris, **at(column, row))

    def seen(self, seat):
        sections = self.view(seat).items()
        return {
            x["name"]: (x["x"] // 70, x["y"] // 70) for n, x in sections if n.startswith("token.")
        }


@pytest.fixture
def table():
    return Dungeon()


def test_a_table_with_no_map_has_no_new_section():
    bench = Bench(GAME)
    assert not [name for name in bench.view(bench.gm) if name.startswith(("map", "token"))]


def test_tokens_and_walls_reach_players_with_the_lifted_fog(table):
    assert (table.seen(table.anne), table.seen(table.bob)) == ({"Iris": (1, 1)}, {})
    assert table[TABLETOP].map.walls.lines == ()
    table.edit("lift_fog", points=[at(1, 1)], room=True)
    assert table.seen(table.bob) == {"Iris": (1, 1)}
    assert [each[4] for each in table[TABLETOP].map.walls.lines] == ["wall", "door", "wall"]
    table.edit("lift_fog", everything=True)
    assert table.seen(table.bob) == {"Iris": (1, 1), "Ogre": (8, 2)}
    table.edit("change_token", token=table.ogre, hidden=True)
    assert table.seen(table.bob) == {"Iris": (1, 1)}
    assert table.replayed(table.bob)[TABLETOP] == table[TABLETOP]


def test_a_player_walks_her_own_token_on_known_ground(table):
    def refusal(seat, token, *cell):
        return table.refusal(seat, "move_token", map=table.map, token=token, **at(*cell))

    assert refusal(table.anne, table.iris, 2, 2) == "under_fog"
    assert (
        refusal(table.anne, table.ogre, 2, 2) == refusal(table.anne, "t0", 2, 2) == "unknown_token"
    )
    table.edit("lift_fog", everything=True)
    assert refusal(table.bob, table.iris, 2, 2) == "not_your_token"
    assert refusal(table.anne, table.iris, 7, 5) == "no_way_there"
    door = {"map": table.map, "x": 350, "y": 175, "open": True}
    assert table.refusal(table.anne, "use_door", **door) == "door_too_far"
    table.walk(4, 2)
    table.edit("set_walls", walls=[line(5, 2, 5, 3, "locked")])
    assert table.refusal(table.anne, "use_door", **door) == "door_locked"
    table.edit("set_walls", walls=[line(5, 2, 5, 3, "secret")])
    assert table.refusal(table.anne, "use_door", **door) == "no_door_there"
    table.edit("set_walls", walls=[line(5, 2, 5, 3, "door")])
    table.do(table.anne, "use_door", **door)
    table.walk(0, 5)
    assert [each.TYPE for each in table.walk(7, 5)] == ["token_moved"]


def test_walking_and_opening_a_door_lift_the_fog_with_line_of_sight(table):
    table.edit("set_sight", cells=20)
    table.walk(4, 2)
    assert table.seen(table.bob) == {"Iris": (4, 2)}
    table.do(table.anne, "use_door", map=table.map, x=350, y=175, open=True)
    assert "Ogre" in table.seen(table.bob)
    assert (385, 400) not in table[TABLETOP].map.lifted


def test_moves_take_no_step_of_undo_and_undo_leaves_them(table):
    table.edit("lift_fog", points=[at(1, 1)], room=True)
    known = table[TABLETOP].map
    table.edit("lift_fog", everything=True)
    table.edit("change_token", token=table.iris, size=3)
    steps = table.state.steps
    for step in range(110):
        table.walk(2 + step % 2, 3)
    assert table.state.steps == steps
    table.do(table.gm, "undo")
    table.do(table.gm, "undo")
    assert table.seen(table.bob) == {"Iris": (3, 3)}
    assert (table[TABLETOP].map.lifted, table[TABLETOP].map.walls) == (known.lifted, known.walls)
    table.do(table.gm, "redo")
    assert table.seen(table.bob) == {"Iris": (3, 3), "Ogre": (8, 2)}


def test_undo_leaves_open_a_door_that_was_opened_since_it_was_locked(table):
    def doors():
        return [each[4] for each in table[OPEN_MAPS][table.map].walls.lines if each[4] != "wall"]

    table.edit("set_walls", walls=[line(5, 2, 5, 3, "locked")])
    table.do(table.gm, "undo")
    assert doors() == ["door"]
    table.do(table.gm, "redo")
    table.edit("use_door", x=350, y=175, open=True)
    for command in ("undo", "redo"):
        table.do(table.gm, command)
        assert doors() == ["open"]

    table.edit("set_walls", walls=[line(0, 4, 1, 4, "door")])
    table.edit("use_door", x=35, y=280, open=True)
    table.do(table.gm, "undo")
    assert doors() == ["open"]


def test_an_edit_of_a_pin_or_of_the_grid_leaves_what_it_does_not_name(table):
    def pin():
        (it,) = table[OPEN_MAPS][table.map].marks.values()
        return it.points, it.text, it.entry, it.hidden

    assert table.refusal(table.gm, "set_pin", map=table.map, text="Trap") == "missing_argument"
    table.edit("set_pin", x=5, y=6, text="Trap", entry="e1")
    assert pin() == (((5, 6),), "Trap", "e1", True)
    (id_,) = table[OPEN_MAPS][table.map].marks
    for part in ({"text": "Slab"}, {"hidden": False}, {"x": 7, "y": 8}, {"entry": ""}):
        table.edit("set_pin", pin=id_, **part)
    assert pin() == (((7, 8),), "Slab", None, False)
    assert table.refusal(table.gm, "set_pin", map=table.map, pin=id_, x=1) == "missing_argument"

    table.edit("set_grid", step=150)
    table.edit("set_grid", unit="m")
    assert table[TABLETOP].map.grid == t.Grid("square", 7000, step=150, unit="m")


def test_a_map_waits_outside_the_state_as_it_was_left(table):
    table.edit("lift_fog", points=[at(1, 1), at(3, 3)], radius=50)
    before, tokens = table[OPEN_MAPS][table.map], table.seen(table.bob)
    table.do(table.gm, "hide_map")
    for number in range(6):
        table.sheet(f"Floor {number}")
    assert len(table[OPEN_MAPS]) == len(table[TOKENS]) == 3
    assert table.refusal(table.gm, "lift_fog", map=table.map, everything=True) == "map_not_open"
    assert "map" not in table.view(table.bob) and table.seen(table.anne) == {}
    table.edit("show_map")
    assert (table[OPEN_MAPS][table.map], table.seen(table.bob)) == (before, tokens)
    projector = table.rulebook.projector
    assert snapshot.load(projector, snapshot.dump(projector, table.state, {}), {}) == table.state
    assert table.replayed() == table.state


def test_a_prepared_token_goes_to_the_character_of_its_name(table):
    ogre = table.do(table.gm, "add_npc", name="Ogre 1")[1].character
    assert t.board(table.scene(table.gm)).token_of(ogre).point == (595, 175)
    table.do(table.gm, "retire_character", character=ogre)
    assert table.seen(table.gm) == {"Iris": (1, 1)}
    table.do(table.gm, "undo")
    assert "Ogre 1" in table.seen(table.gm)


def test_a_player_s_character_takes_by_its_name_no_token_that_is_out_of_sight(table):
    table.edit("set_sight", cells=20)
    table.edit("add_token", name="Iris 2", **at(8, 4))
    table.edit("add_token", name="Iris 3", hidden=True, **at(2, 2))
    table.do(table.bob, "enter")
    table.edit("show_map")
    assert table.seen(table.bob) == {"Iris": (1, 1)}
    for cell, more in (((3, 3), {}), ((9, 5), {"seat": table.bob})):
        token = table.edit("add_token", name="Iris", **at(*cell), **more)[-2].id
        table.edit("show_map")
        assert table[TOKENS][table.map][token].character
        table.edit("remove_token", token=token)


def test_secret_doors_in_a_slanting_wall_change_nothing_for_players(table):
    table.edit("lift_fog", everything=True)
    table.edit("set_walls", walls=[{"x": 10, "y": 20, "x2": 310, "y2": 127, "kind": "wall"}])
    known = table[TABLETOP]
    for x, y, x2, y2 in ((50, 34, 100, 52), (200, 88, 250, 106)):
        table.edit("set_walls", walls=[{"x": x, "y": y, "x2": x2, "y2": y2, "kind": "secret"}])
    assert len(table[OPEN_MAPS][table.map].walls.lines) == 8 and table[TABLETOP] == known


def test_drawings_and_pins(table):
    table.do(table.bob, "draw_on_map", map=table.map, points=[at(1, 1), at(8, 1)])
    table.edit("draw_on_map", points=[at(1, 1), at(8, 1)])
    table.edit("set_pin", text="Altar", entry="b7", hidden=False, **at(2, 2))
    table.edit("set_pin", text="Trap", **at(2, 3))
    table.edit("lift_fog", points=[at(1, 1)], room=True)
    known = [(x.kind, x.seat, x.text, x.entry) for x in table[TABLETOP].map.marks.values()]
    assert known == [("line", table.bob, "", None), ("pin", None, "Altar", None)]
    assert table.refusal(table.anne, "erase_marks", map=table.map) == "unknown_mark"
    table.edit("erase_marks")
    assert [each.kind for each in table[OPEN_MAPS][table.map].marks.values()] == ["pin", "pin"]


class Strides(Plain):
    def token_move(self, scene, character, to):
        board = t.board(scene)
        if to not in board.reachable(board.token_of(character), 2):
            raise t.Refusal("no_effect")
        return [("stride", {"who": character, "x": to[0], "y": to[1]})]


def test_a_game_reads_the_board_and_takes_over_moves():
    table = Dungeon(Strides())
    table.edit("lift_fog", points=[at(1, 1)], room=True)
    known, whole = t.board(table.scene(table.anne)), t.board(table.scene(table.anne), whole=True)
    iris, ogre = whole.tokens.values()
    assert list(known.tokens) == [table.iris]
    assert (whole.distance(iris, ogre), whole.wall_between(iris, ogre)) == (7, True)
    assert (whole.within(iris, 7), whole.within(iris, 7, walls=False)) == ([iris], [iris, ogre])
    assert whole.inside([(400, 0), (700, 0), (700, 400)]) == [ogre]
    assert len(known.reachable(iris, 9)) == 29
    assert (
        table.refusal(table.anne, "move_token", map=table.map, token=table.iris, **at(4, 1))
        == "no_effect"
    )
    table.walk(3, 1)
    table.do(table.gm, "lay")
    assert table.view(table.bob)["map"]["width"] == 280
    table.do(table.gm, "undo")
    assert table.seen(table.bob) == {"Iris": (3, 1)}
    table.do(table.gm, "undo")
    assert table.seen(table.bob) == {"Iris": (1, 1)}


def test_what_players_know_is_the_same_however_it_came_about(table):
    rng = random.Random(0)

    def places(count):
        return [{"x": rng.randrange(700), "y": rng.randrange(420)} for _ in range(count)]

    table.edit("set_sight", cells=3)
    for _ in range(150):
        one, other = places(2)
        wall = one | {"x2": other["x"], "y2": other["y"], "kind": rng.choice(KINDS)}
        command, args = rng.choice(
            [
                ("lift_fog", {"points": places(3)}),
                ("drop_fog", {"points": places(2), "radius": 60}),
                ("set_walls", {"walls": [wall]}),
                ("draw_on_map", {"points": places(2)}),
                ("move_token", {"token": table.iris, "free": True, **one}),
            ]
        )
        table.edit(command, **args)
        if rng.random() < 0.2:
            table.do(table.gm, "undo")
    table.edit("set_sight", cells=0)
    known, seen = table[TABLETOP].map, table.seen(table.bob)
    table.edit("show_map")
    assert evolve(table[TABLETOP].map, revision=known.revision) == known
    assert table.seen(table.bob) == seen and known.walls.lines
    table.edit("lift_fog", everything=True)
    assert table[OPEN_MAPS][table.map].lifted.edges() == 2
