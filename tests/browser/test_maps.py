"""A dungeon through the page alone: prepared in secret, played, replayed and exported."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE
from support.map_user import MapUser
from support.maps import painted, png, universal_vtt
from support.wires import elsewhere, open_table

# Two rooms of 6 × 6 squares of 100 pixels, side by side, with a door between them.
CRYPT = universal_vtt(
    png(painted((1400, 800))),
    (14, 8),
    walls=[[(1, 1), (13, 1), (13, 7), (1, 7), (1, 1)], [(7, 1), (7, 3)], [(7, 4), (7, 7)]],
    doors=[[(7, 3), (7, 4)]],
)
PORTRAIT = {"name": "elle.png", "mimeType": "image/png", "buffer": png(painted((64, 64)))}
NOTE_HELD = """() => new MutationObserver(([{ target }]) => window.held += target.textContent)
    .observe(document.querySelector(".map-bar"), { subtree: true, attributeFilter: ["data-held"] })
"""
HALL, VAULT, DOOR = (230, 230), (1130, 230), (700, 350)


def bring(gm, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    gm.panel("binder").get_by_label("Importer une carte").set_input_files(file)


def device(person, viewport):
    return person(viewport, has_touch=viewport == PHONE)


def seat_a_party(server, gm, ana):
    invite = gm.create(server.link, "La crypte", "Margot", "SAGAS")
    ana.join(invite, "Ana")
    ana.press(ana.page.get_by_role("button", name="Brunehaut"))
    gm.catch_up_with(ana)
    return invite


def prepare_the_crypt(gm, width):
    bring(gm, "crypte.dd2vtt", CRYPT[:-2000])
    expect(gm.page.locator(".new-maps .error")).to_contain_text("crypte.dd2vtt")
    gm.look(f"map-{width}-refused")
    bring(gm, "La_crypte.dd2vtt", CRYPT)
    hers = MapUser(gm)
    expect(hers.panel.locator(".map-banner")).to_contain_text("La crypte en secret")
    hers.tool("Pions")
    with hers.sending():
        hers.tap(340, 340)
    hers.bar.get_by_label("Nom du pion").fill("Goule")
    with hers.sending():
        hers.tap(840, 540)
    hers.has_token("Brunehaut", (350, 350))
    hers.tool("Épingles", **{"Page du classeur": "La crypte"})
    with hers.sending():
        hers.tap(500, 200)
    hers.tool("Brouillard")
    with hers.sending():
        hers.tap(*HALL)
    gm.look(f"map-{width}-prepared")
    assert hers.sees(*VAULT)
    hers.button("Vue des joueuses").click()
    expect(hers.token("Goule")).to_have_count(0)
    assert hers.sees(*HALL) and not hers.sees(*VAULT)
    hers.button("Vue des joueuses").click()
    return hers


@pytest.mark.parametrize("gm_screen, ana_screen", [(DESKTOP, PHONE), (PHONE, DESKTOP)])
def test_a_dungeon_is_prepared_played_and_replayed(server, person, tmp_path, gm_screen, ana_screen):
    gm, ana, width = device(person, gm_screen), device(person, ana_screen), gm_screen["width"]
    seat_a_party(server, gm, ana)
    hers, anas = prepare_the_crypt(gm, width), MapUser(ana)
    ana.catch_up_with(gm)
    expect(anas.panel).to_have_count(0)

    gm.press(hers.button("Mettre sur la table"))
    expect(anas.token("Brunehaut")).to_contain_text("PV")
    assert anas.sees(*HALL) and not anas.sees(760, 230)
    assert "Goule" not in ana.page.content()
    expect(anas.panel.locator(".map-pin")).to_have_count(0)
    ana.look(f"map-{width}-first-sight")

    # The GM sees the drag before the drop.
    with anas.sending(), anas.holding((350, 350), (450, 350), (550, 450)):
        expect(hers.panel.locator(".map-held")).to_have_text("Ana · 2 cases")
        gm.look(f"map-{width}-drag")
    hers.has_token("Brunehaut", (550, 450))
    expect(hers.panel.locator(".map-held")).to_have_count(0)

    # Taps on the map only aim.
    before = ana.seq()
    anas.tap(640, 260)
    anas.tap(640, 260)
    expect(anas.bar).to_contain_text("2 cases")
    ana.look(f"map-{width}-aimed")
    assert ana.seq() == before
    ana.press(anas.button("Aller ici"))
    hers.has_token("Brunehaut", (650, 250))

    hers.tool("Options de la carte")
    with hers.sending():
        hers.panel.get_by_label("La vue des personnages").click()
    gm.look(f"map-{width}-options")
    hers.tool("Choisir et déplacer")
    shut = ana.seq()
    with anas.sending():
        anas.tap(*DOOR)
        if ana_screen == PHONE:
            anas.button("Ouvrir la porte").click()
    expect(anas.token("Goule")).to_have_count(1)
    anas.button("Tout voir").click()
    ana.look(f"map-{width}-door")

    anas.tool("Signaler")
    anas.tap(*HALL)
    expect(hers.panel.locator(".map-ping")).to_have_text("Ana")
    anas.tool("Règle")
    anas.drag((150, 150), (550, 250))
    expect(hers.panel.locator(".map-held")).to_have_text("Ana · 4 cases")
    anas.tool("Dessiner", Couleur="noir", Forme="Trait")
    with anas.sending():
        anas.drag((150, 430), (450, 430))
    gm.comes_to(lambda: max(hers.colour_at(330, 430)) < 60)
    anas.tool("Effacer")
    with anas.sending():
        anas.tap(330, 430)
    assert max(anas.colour_at(330, 430)) > 60

    hers.tool("Brouillard", Brouillard="Remettre", Forme="Rectangle")
    with hers.sending():
        hers.drag((120, 120), (300, 300))
    ana.comes_to(lambda: not anas.sees(*HALL))
    gm.press(hers.panel.get_by_role("button", name=re.compile("^Annuler")))
    assert "Remettre le brouillard" in gm.asked[-1]
    ana.comes_to(lambda: anas.sees(*HALL))

    hers.tool("Choisir et déplacer")
    hers.tap(500, 200)
    expect(gm.page.locator("#binder h2")).to_have_text("La crypte")
    anas.tool("La carte en liste")
    expect(anas.panel.locator("li", has_text="Goule")).to_contain_text("3 cases, au sud-est")
    ana.look(f"map-{width}-list")
    anas.panel.get_by_role("button", name="Déplacer", exact=True).press("Enter")
    with anas.sending():
        for key in ("ArrowLeft", "ArrowDown", "Enter"):
            ana.page.keyboard.press(key)
    anas.has_token("Brunehaut", (550, 350))
    anas.tap(550, 350)
    expect(ana.page.locator("#actions h2").first).to_contain_text("Brunehaut")
    ana.look(f"map-{width}-actions")

    ana.page.goto(f"{ana.page.url}&replay=&at={shut}")
    expect(ana.page.locator(".replay")).to_be_visible()
    ana.panel("play")
    anas.has_token("Brunehaut", (650, 250))
    expect(anas.token("Goule")).to_have_count(0)
    assert anas.sees(*HALL) and not anas.sees(770, 430)
    ana.look(f"map-{width}-replay")
    ana.page.get_by_role("slider").press("End")
    anas.has_token("Brunehaut", (550, 350))
    assert anas.sees(770, 430)

    gm.panel("sheets").get_by_label("Ajouter un portrait").set_input_files(PORTRAIT)
    ana.page.get_by_role("link", name="Retour").click()
    expect(anas.token("Brunehaut").locator("img")).to_have_count(1)
    with ana.page.expect_download() as download:
        ana.panel("archives").get_by_role("button", name="HTML").click()
    download.value.save_as(file := tmp_path / "crypte.html")
    ana.page.goto(file.as_uri())
    expect(ana.page.locator(".replay")).to_have_attribute("aria-busy", "false")
    ana.page.keyboard.press("End")
    ana.panel("play")
    anas.has_token("Brunehaut", (550, 350))
    assert anas.token("Brunehaut").locator("img").evaluate("it => it.decode().then(() => it.width)")
    assert anas.sees(770, 430) and anas.sees(*HALL) and not anas.sees(770, 230)
    assert len({anas.colour_at(x, 620) for x in (130, 230, 330)}) == 3
    ana.look(f"map-{width}-file")
    while anas.token("Goule").count():
        ana.page.get_by_role("slider").press("ArrowLeft")
    assert anas.sees(*HALL) and not anas.sees(770, 430)


def plans_fetched(person):
    """A list that grows with each answer in which the server describes a map to her."""
    answers = []
    person.page.on("response", lambda it: re.search(r"maps/\w+\?", it.url) and answers.append(it))
    return answers


def test_a_picture_gets_its_grid_and_walls_and_a_fight_shows_on_a_television(server, person):
    gm, ana, television = person(DESKTOP), device(person, PHONE), person(DESKTOP)
    invite = seat_a_party(server, gm, ana)
    plans = plans_fetched(gm)
    bring(gm, "grotte.png", png(painted((1200, 800))))
    hers, anas = MapUser(gm), MapUser(ana)

    # A picture opens on the grid's tool. A hand that is a little off still finds whole squares.
    expect(hers.bar).to_contain_text("Glissez sur 3 × 3 cases")
    with hers.sending():
        hers.drag((163, 158), (397, 404))
    assert (
        plans[-1].json()["grid"].items() >= {"kind": "square", "size": 8000, "x": 0, "y": 0}.items()
    )
    gm.look("map-grid")
    with hers.sending():
        hers.tool("Grille", Grille="Hexagones en rangées")
    with hers.sending():
        hers.drag((300, 100), (300, 400))
    grid = plans[-1].json()["grid"]
    assert (grid["kind"], grid["size"]) == ("hex_columns", pytest.approx(10_000, abs=100))
    gm.look("map-hexes")
    for _ in range(2):
        gm.press(hers.panel.get_by_role("button", name=re.compile("^Annuler")))

    hers.tool("Murs et portes")
    for ends in [(562, 3), (558, 797)], [(83, 78), (238, 82)]:
        with hers.sending():
            hers.drag(*ends)
    for kind, gesture in [
        ("Porte secrète", lambda: hers.drag((563, 322), (557, 398))),
        ("Déplacer un coin", lambda: hers.drag((240, 80), (318, 163))),
        ("Fenêtre", lambda: hers.tap(200, 120)),
        ("Effacer", lambda: hers.tap(560, 600)),
    ]:
        hers.tool("Murs et portes", Genre=kind)
        with hers.sending():
            gesture()
    assert sorted(plans[-1].json()["walls"]) == [
        [80, 80, 320, 160, "window"],
        [560, 0, 560, 320, "wall"],
        [560, 320, 560, 400, "secret"],
    ]
    gm.look("map-walls")

    hers.tool("Brouillard", Forme="Pinceau", **{"Largeur du pinceau": "4 cases"})
    with hers.sending():
        hers.drag((200, 350), (300, 450), (900, 450))
    hers.tool("Pions")
    with hers.sending():
        hers.tap(280, 440)
    hers.bar.get_by_label("Nom du pion").fill("Loup")
    hers.bar.get_by_label("Caché").check()
    with hers.sending():
        hers.tap(840, 440)
    gm.press(hers.button("Mettre sur la table"))

    television.join(invite, "Télé", "Regarder")
    screen = MapUser(television)
    screen.tool("Options de la carte")
    screen.panel.get_by_role("link", name="Écran de télévision").click()
    expect(television.page.locator(".map-television .map-token")).to_contain_text(["Brunehaut"])
    assert screen.sees(700, 430) and not screen.sees(700, 250)
    expect(screen.token("Loup")).to_have_count(0)
    hers.tap(840, 440)
    with hers.sending():
        hers.bar.get_by_label("Caché").click()
    expect(screen.token("Loup")).to_have_count(1)
    television.look("map-television")

    # Two fingers zoom and one pans, and neither sends anything.
    ana.catch_up_with(gm)
    anas.is_drawn()
    before, (x, y), (right, _) = ana.seq(), *map(anas.on_screen, [(280, 440), (360, 440)])
    anas.touch("touchStart", (x, y))
    anas.touch("touchStart", (x, y), (x + 60, y))
    for spread in (75, 90, 105):
        anas.touch("touchMove", (x, y), (x + spread, y))
    anas.touch("touchEnd")
    (x2, y2), (right2, _) = map(anas.on_screen, [(280, 440), (360, 440)])
    assert right2 - x2 > 1.3 * (right - x)
    anas.drag((360, 500), (300, 500), (260, 500))
    assert anas.on_screen((280, 440))[0] < x2 - 20
    assert (ana.seq(), anas.place_of("Brunehaut")) == (before, (280, 440))

    # In a fight, even a finger's drag waits for her word.
    gm.do("sagas.make_creatures", {"Nom": "Loup", "PV": 9, "Arme": "Crocs", "Dégâts": "1d4"})
    gm.do("sagas.start_fight")
    ana.do("sagas.roll_initiative")
    if "Loup" in gm.page.locator(".turn h2").inner_text():
        gm.do("sagas.end_turn")
    expect(ana.page.locator(".turn.mine li", has_text="Loup")).to_be_in_viewport()
    anas.button("Tout voir").click()
    before, ground = ana.seq(), anas.colour_at(215, 345)
    anas.drag((280, 440), (360, 440), (440, 440))
    expect(anas.button("Aller ici")).to_be_visible()
    ana.look("map-fight")
    assert ana.seq() == before and anas.colour_at(215, 345) != ground
    ana.press(anas.button("Aller ici"))
    screen.has_token("Brunehaut", (440, 440))

    # The bar appears under a finger that taps at the foot of the map, and takes no second tap.
    anas.button("Désélectionner").click()
    ana.page.evaluate(NOTE_HELD)
    foot = anas.panel.bounding_box()
    ana.page.touchscreen.tap(foot["width"] - 100, foot["y"] + foot["height"] - 24)
    ana.page.wait_for_function("() => window.held?.includes('Signaler ici')")

    binder = gm.panel("binder")
    binder.get_by_role("button", name="Carte vierge").click()
    binder.get_by_role("button", name="Créer la carte").click()
    expect(hers.panel.locator(".map-banner")).to_contain_text("Carte vierge en secret")
    expect(hers.token("Brunehaut")).to_have_count(0)
    gm.look("map-blank")
    hers.button("Fermer").click()
    hers.tool("Options de la carte")
    gm.press(hers.button("Retirer la carte de la table"))
    expect(television.page.locator(".map-television")).to_contain_text("Aucune carte")
    expect(anas.panel).to_have_count(0)


def test_a_page_that_opens_after_many_moves_still_shows_the_story(server, person):
    ana = device(person, PHONE)
    gm = open_table(server, "free", Ana=ana)
    ana.say("On entre dans la crypte.")
    expect(ana.chronicle().last).to_contain_text("On entre dans la crypte.")
    map_ = f"m{ana.seq() + 1}"
    elsewhere(ana, gm, "add_blank_map", title="Crypte", columns=10, rows=10)
    elsewhere(ana, gm, "add_token", times=70, map=map_, name="Rat", x=50, y=50)
    ana.page.reload()
    expect(ana.panel("chronicle")).to_contain_text("On entre dans la crypte.")
    assert ana.seq() > 70
    expect(ana.page.locator(".to-present")).to_have_count(0)
