"""Plays a little of each game on a real server, and saves the manual's pictures in docs/images."""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

from support.browser import DESKTOP, PHONE, Person, chromium
from support.map_user import MapUser
from support.maps import png, universal_vtt
from support.process import ServerProcess

FOLDER = Path(__file__).parents[1] / "docs" / "images"
GAP = 24

# A crypt of 16 × 11 squares. Rooms are (left, top, right, bottom); places are in squares.
SQUARES, SQUARE = (16, 11), 80
ROOMS = [(1, 3, 7, 10), (7, 6, 9, 7), (9, 4, 15, 10), (3, 1, 13, 3)]
WALLS = [
    [(7, 6), (7, 3), (13, 3), (13, 1), (3, 1), (3, 3), (1, 3), (1, 10), (7, 10), (7, 7), (9, 7)],
    [(7, 6), (9, 6), (9, 4), (15, 4), (15, 10), (9, 10), (9, 7)],
    [(3, 3), (4, 3)],
    [(5, 3), (7, 3)],
]
DOORS = [[(4, 3), (5, 3)], [(9, 6), (9, 7)]]
TOMBS = [(10.2, 4.3), (11.7, 4.3), (13.2, 4.3), (11.2, 1.2)]
PILLARS = [(2, 5), (6, 5), (2, 8), (6, 8)]
TORCHES = [(1.3, 6.5), (4, 9.7), (6.6, 3.5), (14.6, 7), (9.4, 9.5), (8, 1.4)]


def pixels(*squares):
    return [round(each * SQUARE) for each in squares]


def crypt():
    """Draws the crypt, and gives it as a Universal VTT file."""
    chance = random.Random(1)
    picture = Image.new("RGB", pixels(*SQUARES), "#3a332e")
    pen = ImageDraw.Draw(picture)
    for left, top, right, bottom in ROOMS:
        pen.rectangle(pixels(left, top, right, bottom), "#75695a")
        for x in range(2 * left, 2 * right):
            for y in range(2 * top, 2 * bottom):
                tone = chance.randint(165, 195)
                stone = pixels(x / 2 + 0.02, y / 2 + 0.02, x / 2 + 0.48, y / 2 + 0.48)
                pen.rounded_rectangle(stone, 5, (tone, tone - 12, tone - 32))
    pen.ellipse(pixels(3, 5.5, 5, 7.5), "#3f8791", "#e0d6c0", 12)
    pen.rectangle(pixels(10, 7.8, 14, 9.2), "#8c2f27", "#c9a24b", 5)
    for x, y in TOMBS:
        pen.rounded_rectangle(pixels(x, y, x + 0.7, y + 1.5), 9, "#ddd6c6", "#5c5347", 4)
    for x, y in PILLARS:
        pen.circle(pixels(x, y), 24, "#ddd6c6", "#4a4238", 5)
    for wall in WALLS:
        pen.line([tuple(pixels(*each)) for each in wall], "#221d19", 16, joint="curve")
    light = Image.new("RGB", picture.size, "#a3a3b4")
    for x, y in TORCHES:
        ImageDraw.Draw(light).circle(pixels(x, y), 170, "#fff0d0")
        pen.circle(pixels(x, y), 9, "#ffb43c", "#5a3a1c", 3)
    picture = ImageChops.multiply(picture, light.filter(ImageFilter.GaussianBlur(70)))
    return universal_vtt(png(picture), SQUARES, WALLS, DOORS)


def picture_of(person):
    person.panel("play").evaluate("panel => { panel.scrollTo(0, 0); panel.blur() }")
    person.page.mouse.move(0, 0)
    return Image.open(io.BytesIO(person.page.screenshot(animations="disabled")))


def save(name, *pictures):
    """Side by side."""
    width = sum(each.width + GAP for each in pictures) - GAP
    sheet, left = Image.new("RGBA", (width, pictures[0].height)), 0
    for each in pictures:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    sheet.save(FOLDER / f"{name}.webp", quality=78, method=6)


def sit_down(browser, server, game, campaign, schemes):
    """A GM at a desk, and a player on a phone for each colour scheme. Each picks an example."""
    gm = Person(browser, DESKTOP, device_scale_factor=1.5)
    invite = gm.create(server.link, campaign, "Maëlle", game)
    players = [
        Person(browser, PHONE, color_scheme=each, device_scale_factor=1.5) for each in schemes
    ]
    for player, name in zip(players, ("Alice", "Basile", "Chloé"), strict=False):
        player.join(invite, name)
        player.press(player.page.locator(".examples button").first)
        gm.catch_up_with(player)
    return gm, *players


def guild(browser, server):
    gm, alice, basile, chloe = sit_down(browser, server, "La guilde", "Les Marais", ["light"] * 3)
    alice.do("guild.found", {"Nom": "Les Lanternes", "Devise": "Jamais sans goûter !"})
    gm.do("guild.start_adventure", {"Titre": "La cloche engloutie"})
    tale = "La brume se referme sur la barque. Quelque part sous l’eau noire, une cloche sonne."
    gm.do("guild.narrate", {"Texte": tale})
    gm.do("guild.start_trial", {"Nom": "Traverser le marais", "Ou une difficulté précise": 4})
    chloe.say("Personne ne touche à cette eau, d’accord ?")
    basile.say("Trop tard, j’ai déjà un pied dedans.")
    alice.do("guild.roll", {"Le concept": True, "Ce qui": "Retrouver le chenal"})
    basile.catch_up_with(alice)
    return picture_of(basile)


def gold(browser, server):
    gm, alice = sit_down(browser, server, "Pour l’or", "La Commune", ["dark"])
    gm.do("gold.ask", {"Difficulté": 5, "Ce qui": "Tenir la barricade"})
    for motivation in alice.offer("gold.roll").get_by_role("checkbox").all()[1:]:
        motivation.check()
    return picture_of(alice)


def sagas(browser, server):
    gm, alice = sit_down(browser, server, "SAGAS", "Le Col des Corbeaux", ["light"])
    band = {"Nom": "Gobelin", "Nombre": 2, "PV": 6, "Arme": "Fronde", "Dégâts": "1d8+2"}
    gm.do("sagas.make_creatures", band | {"Portée": "Au-delà", "Bonus d’Initiative": 20})
    gm.do("sagas.start_fight")
    alice.do("sagas.roll_initiative")
    gm.do("sagas.attack")
    alice.catch_up_with(gm)
    return picture_of(alice)


def tarot(browser, server):
    gm, alice = sit_down(browser, server, "Le tarot", "Les Lames de minuit", ["dark"])
    gm.do("add_addon", panel="table")
    gm.do("start_evening")
    gm.do("luck.deal")
    gm.do("tarot.ask", {"Ce qui est tenté": "Un duel sur les toits"})
    alice.do("tarot.draw")
    return picture_of(alice)


def on_a_map(browser, server):
    """The GM sees the whole crypt and its ghouls; a player, the one room that is lifted."""
    gm, alice, basile = sit_down(browser, server, "SAGAS", "Les goules", ["dark"] * 2)
    file = {"name": "La crypte.dd2vtt", "mimeType": "application/json", "buffer": crypt()}
    gm.panel("binder").get_by_label("Importer une carte").set_input_files(file)
    hers = MapUser(gm)
    hers.tool("Pions")
    for place in ((5.5, 6.5), (4.5, 8.5)):
        with hers.sending():
            hers.tap(*pixels(*place))
    for place in ((11.5, 6.5), (13.5, 7.5)):
        hers.bar.get_by_label("Nom du pion").fill("Goule")
        with hers.sending():
            hers.tap(*pixels(*place))
    hers.tool("Brouillard")
    with hers.sending():
        hers.tap(*pixels(2.5, 6.5))
    hers.tool("Choisir et déplacer")
    gm.press(hers.button("Mettre sur la table"))
    gm.do("start_evening", panel="table")
    gm.say("L’eau du bassin frémit. Derrière la porte, **quelque chose gratte**.")
    basile.say("Je reste près de la sortie.")
    alice.catch_up_with(basile)
    alice.do("sagas.attempt", {"Ce qui": "Écouter à la porte"})
    alice.do("sagas.roll")
    gm.catch_up_with(alice)
    gm.panel("chronicle")
    alice.page.set_viewport_size(PHONE | {"height": DESKTOP["height"]})
    for each in (gm, alice):
        MapUser(each).is_drawn()
    return picture_of(gm), picture_of(alice)


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium())
        save("table", *on_a_map(browser, server))
        save("phones", *(game(browser, server) for game in (guild, gold, sagas, tarot)))


if __name__ == "__main__":
    main()
