"""A dungeon through the page alone: prepared in secret, played, replayed and exported."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE
from support.map_user import MapUser
from support.maps import painted, png, universal_vtt

# Two rooms of 6 × 6 squares of 100 pixels, side by side, with a door between them.
CRYPT = universal_vtt(
    png(painted((1400, 800))),
    (14, 8),
    walls=[[(1, 1), (13, 1), (13, 7), (1, 7), (1, 1)], [(7, 1), (7, 3)], [(7, 4), (7, 7)]],
    doors=[[(7, 3), (7, 4)]],
)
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
def test_a_dungeon_is_prepared_played_and_replayed(server, person, gm_screen, ana_screen):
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
    anas.tool("Dessiner", Couleur="Noir", Forme="Trait")
    with anas.sending():
        anas.drag((150, 430), (450, 430))
    gm.catch_up_with(ana)
    assert max(hers.colour_at(330, 430)) < 60
    anas.tool("Effacer")
    with anas.sending():
        anas.tap(330, 430)
    assert max(anas.colour_at(330, 430)) > 60

    hers.tool("Brouillard", Brouillard="Remettre", Forme="Rectangle")
    with hers.sending():
        hers.drag((120, 120), (300, 300))
    ana.catch_up_with(gm)
    assert not anas.sees(*HALL)
    gm.press(hers.panel.get_by_role("button", name=re.compile("^Annuler")))
    ana.catch_up_with(gm)
    assert anas.sees(*HALL)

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
