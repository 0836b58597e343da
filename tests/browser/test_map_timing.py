"""A map while things happen at once: a slow link, another's ping, a map that is switched."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE
from support.map_user import MapUser
from support.wires import HOLD_SENDS, elsewhere, open_table

IS_TINTED = "(area, [x, y]) => area.isPointInFill(new DOMPoint(x, y))"


class Crypt:
    """Two rooms of 7 × 8 cells of 70 pixels, and a door. Ana is in the one that is lifted."""

    def __init__(self, server, person, game="free"):
        self.server, self.gm, self.ana = server, person(DESKTOP), person(PHONE, has_touch=True)
        self.gm.token = open_table(server, game, server.url, Ana=self.ana)
        self.gm.page.goto(f"{server.url}/#token={self.gm.token}")
        self.gm.is_online()
        self.hers, self.anas = MapUser(self.gm), MapUser(self.ana)
        self.map = self.sheet("Crypte")
        for start, stop, kind in ((0, 560, "wall"), (210, 280, "door")):
            self.edit(
                "set_walls", walls=[{"x": 490, "y": start, "x2": 490, "y2": stop, "kind": kind}]
            )
        self.edit("lift_fog", points=[{"x": 35, "y": 35}], room=True)
        self.edit("add_token", name="Iris", x=245, y=245, seat="s2")

    def give(self, command, **args):
        elsewhere(self.gm, self.gm.token, command, **args)

    def edit(self, command, **args):
        self.give(command, map=self.map, **args)

    def sheet(self, title):
        self.give("add_blank_map", title=title, columns=14, rows=8, fog=True)
        entries = self._get("binder", self.gm)["entries"]
        return next(each["id"] for each in entries if each["title"] == title)

    def show(self):
        self.edit("show_map")
        for each in (self.hers, self.anas):
            each.is_drawn()
        return self.hers, self.anas

    def plan(self, person, map_=None):
        return self._get(f"maps/{map_ or self.map}", person)

    def _get(self, path, person):
        bearer = {"authorization": f"Bearer {person.token}"}
        return person.page.request.get(f"{self.server.url}/api/{path}", headers=bearer).json()


@pytest.fixture
def crypt(server, person):
    return Crypt(server, person)


@contextmanager
def slow_link(user):
    """Nothing that she does within reaches the server before the end."""
    user.is_drawn()
    user.page.evaluate(HOLD_SENDS)
    yield
    user.page.evaluate("letGo()")
    user.is_drawn()


def test_edits_that_outrun_the_server_all_count(crypt):
    crypt.edit("set_pin", x=105, y=105, text="Piège mortel")
    hers, anas = crypt.show()
    keys = hers.page.keyboard
    hers.tool("Épingles")
    hers.tap(105, 105)
    with slow_link(hers):
        hers.bar.get_by_label("Texte de l’épingle").fill("Dalle")
        hers.bar.get_by_label("Caché").click()
    expect(anas.panel.locator(".map-pin")).to_have_text("Dalle")

    hers.tool("Grille")
    hers.bar.locator("summary").click()
    with slow_link(hers):
        hers.bar.locator("input[type=number]").last.fill("1.5")
        for key in ("Tab", "m", "Enter"):
            keys.press(key)
    assert {"step": 150, "unit": "m"}.items() <= crypt.plan(crypt.ana)["grid"].items()

    hers.tool("Pions")
    hers.tap(245, 245)
    with slow_link(hers):
        for _ in range(2):
            hers.bar.get_by_label("Taille").press("ArrowDown")
    assert [each["size"] for each in crypt.plan(crypt.ana)["tokens"].values()] == [3]

    hers.tool("Choisir et déplacer")
    first, second = hers.place_of("Iris"), (105, 455)
    with slow_link(hers):
        for start, stop in ((first, second), (second, (385, 455))):
            hers.page.mouse.move(*hers.on_screen(start))
            hers.page.mouse.down()
            hers.page.mouse.move(*hers.on_screen(stop), steps=3)
            hers.page.mouse.up()
    anas.has_token("Iris", (385, 455))


def test_a_double_click_opens_a_door_and_places_one_pin(crypt):
    hers, _ = crypt.show()
    mouse = hers.page.mouse
    mouse.move(*hers.on_screen((490, 245)))
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        expect(hers.panel.locator('[data-kind="open"] .knob.rim')).not_to_have_attribute("d", "")
        hers.is_drawn()
    assert "open" in [each[4] for each in crypt.plan(crypt.gm)["walls"]]

    hers.tool("Épingles")
    with slow_link(hers):
        mouse.dblclick(*hers.on_screen((105, 105)))
    assert len(crypt.plan(crypt.gm)["marks"]) == 1


def test_a_stroke_is_not_moved_by_a_ping_nor_sent_to_the_next_map(crypt):
    other = crypt.sheet("Tour")
    crypt.edit("lift_fog", everything=True)
    hers, anas = crypt.show()
    anas.tool("Dessiner", Forme="Trait")
    hers.tool("Signaler")
    with anas.sending(), anas.holding((140, 245), (200, 245), (280, 245)):
        corner = anas.on_screen((0, 0))
        hers.tap(960, 540)
        expect(anas.panel.locator(".map-ping")).to_have_count(1)
        assert anas.on_screen((0, 0)) == corner
    hers.tap(950, 20)
    crypt.ana.comes_to(lambda: anas.on_screen((0, 0)) != corner)

    hers.tool("Brouillard", Forme="Rectangle")
    with hers.holding((600, 100), (700, 200), (900, 400)):
        crypt.give("show_map", map=other)
        expect(hers.panel.locator(".map-banner")).to_contain_text("Tour")
        expect(hers.panel.locator(".map-line")).to_have_count(0)
    hers.is_drawn()
    assert crypt.plan(crypt.ana, other)["lifted"]["rows"] == []


def test_the_gm_s_preview_and_television_show_what_the_players_get(crypt):
    gm, hers = crypt.gm, crypt.hers
    crypt.edit("add_token", name="Dragon", x=665, y=245)
    crypt.edit("use_door", x=490, y=245, open=True)
    crypt.edit("set_sight", cells=3)
    gm.panel("binder").get_by_text("Crypte").first.click()
    gm.page.locator("#binder").get_by_role("button", name="Préparer").click()
    hers.button("Vue des joueuses").click()
    hers.is_drawn()
    expect(hers.token("Dragon")).to_have_count(0)
    hers.drag((245, 245), (385, 245), (455, 245))
    expect(hers.token("Dragon")).to_have_count(1)
    gm.look("map-preview")
    hers.button("Vue des joueuses").click()
    crypt.show()
    expect(crypt.anas.token("Dragon")).to_have_count(1)

    own, television = gm.page, gm.open_tab()
    television.goto(f"{own.url}&tv=")
    expect(television.locator(".map-token")).to_have_count(2)
    held, gm.page = television.locator(".map-held"), own
    for tool in ("Choisir et déplacer", "Règle"):
        hers.tool(tool)
        with hers.holding((455, 245), (385, 245), (175, 245)):
            expect(held).to_have_count(1)
            own.mouse.move(*hers.on_screen((945, 525)))
            expect(held).to_have_count(0)
            own.keyboard.press("Escape")


def test_the_preview_of_a_secret_map_leaves_out_a_hidden_creature(server, person):
    crypt = Crypt(server, person, "sagas")
    gm, hers = crypt.gm, crypt.hers
    crypt.give("sagas.make_creatures", name="Assassin", weapon="Dague", hidden=True)
    crypt.edit("add_token", name="Assassin", x=315, y=245)
    gm.panel("binder").get_by_text("Crypte").first.click()
    gm.page.locator("#binder").get_by_role("button", name="Préparer").click()
    expect(hers.token("Assassin")).to_have_count(1)
    hers.button("Vue des joueuses").click()
    crypt.edit("add_token", name="Rat", x=105, y=105)
    expect(hers.token("Rat")).to_have_count(1)
    expect(hers.token("Iris")).to_have_count(1)
    expect(hers.token("Assassin")).to_have_count(0)
    gm.look("map-preview-hidden")


def test_the_keyboard_moves_a_large_token_and_a_knob_beside_a_token_is_the_door(crypt):
    crypt.edit("add_token", name="Ogre", x=140, y=420, size=2)
    crypt.edit("add_token", name="Rat", x=455, y=245)
    hers, anas = crypt.show()
    stage = hers.panel.locator(".map-stage")
    for key in ("n", "n", "ArrowRight", "Enter"):
        stage.press(key)
    anas.has_token("Ogre", (210, 420))
    stage.press("ArrowRight")
    hers.button("Aller ici").press("Enter")
    anas.has_token("Ogre", (280, 420))
    expect(stage).to_be_focused()

    anas.tap(487, 245)
    expect(anas.button("Ouvrir la porte")).to_be_visible()


def test_in_a_fight_an_area_names_whom_it_strikes_and_a_late_move_costs_nothing(server, person):
    crypt = Crypt(server, person, "sagas")
    gm, ana = crypt.gm, crypt.ana
    hero = {"seat": "s2", "name": "Iris", "weapon": "Arc", "initiative": 20}
    elsewhere(ana, ana.token, "sagas.make_hero", **hero)
    ana.do(
        "sagas.write_power",
        {"Nom": "Boule", "Dégâts": "1d6", "Portée": "Proche", "Zone": 1},
        "sheets",
    )
    for name, x, y, size in (("Ogre", 385, 455, 3), ("Meunier", 245, 455, 1)):
        crypt.edit("add_token", name=name, x=x, y=y, size=size)
    crypt.give("sagas.make_creatures", name="Ogre", weapon="Massue", initiative=-10)
    crypt.give(
        "sagas.add_creatures", name="Meunier", weapon="Fléau", camp="bystander", initiative=-10
    )
    ana.panel("play")
    _, anas = crypt.show()
    anas.tap(385, 455)
    expect(ana.page.locator("#actions")).to_contain_text("Touche aussi : Meunier")
    ana.look("map-area-actions")
    ana.page.keyboard.press("Escape")
    expect(anas.panel).to_be_visible()
    area = anas.panel.locator(".area")
    assert area.evaluate(IS_TINTED, [245, 455]) and not area.evaluate(IS_TINTED, [525, 455])
    ana.look("map-area")

    gm.do("sagas.start_fight")
    ana.do("sagas.roll_initiative")
    anas.tap(245, 245)
    anas.tap(175, 175)
    with slow_link(anas):
        anas.button("Aller ici").click()
        gm.do("skip_turn")
    expect(ana.page.locator(".notice")).to_contain_text("La table a avancé")
    anas.has_token("Iris", (245, 245))
