"""Plays a little of each game on a real server, and saves the manual's pictures in docs/images."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from support.browser import DESKTOP, PHONE, Person, chromium
from support.process import ServerProcess

FOLDER = Path(__file__).parents[1] / "docs" / "images"
GAP = 24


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
    for each in (gm, basile):
        each.catch_up_with(alice)
    save("table", picture_of(gm))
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
    gm.do("sagas.lay_grid", panel="table")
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


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium())
        save("phones", *(game(browser, server) for game in (guild, gold, sagas, tarot)))


if __name__ == "__main__":
    main()
