"""Adventures through the page alone: ours, from the creation of a campaign, and a GM's own."""

import re

from playwright.sync_api import expect

from support.browser import DESKTOP
from support.map_user import MapUser
from support.zips import zipped


def create(gm, server, game, adventure):
    """Returns the invite link."""
    page = gm.page
    page.goto(server.link)
    page.get_by_label("Nom de la campagne").fill("Ce soir")
    page.get_by_label("Votre nom").fill("Margot")
    page.get_by_role("radio", name=game).check()
    page.get_by_role("checkbox", name=adventure).check()
    gm.look(f"adventure-{game}-creation")
    page.get_by_role("button", name="Créer la campagne").click()
    return page.locator("#play").get_by_label("Lien d’invitation").input_value()


def play(gm, title):
    binder = gm.panel("binder")
    binder.locator(".binder .list").wait_for(state="attached")
    if binder.locator(".back").is_visible():
        binder.locator(".back").click()
    gm.press(binder.get_by_role("button", name=re.compile(f"Jouer.*{title}")))


def upload(gm, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    gm.panel("binder").get_by_label("Importer une aventure").set_input_files(file)
    return gm.page.locator(".adventures [role=status]")


def test_a_new_gm_runs_our_sagas_adventure(server, person):
    gm, ana = person(DESKTOP), person()
    ana.join(create(gm, server, "SAGAS", "Le salaire du sel"), "Ana")
    ana.press(ana.page.get_by_role("button", name="Brunehaut"))
    gm.look("adventure-first-screen")
    banner = gm.page.locator(".new-handout", has_text="À lire d’abord")
    banner.get_by_role("button", name="Lire", exact=True).click()
    expect(banner).to_have_count(0)
    binder = gm.page.locator("#binder")
    expect(binder).to_contain_text("Avant de commencer")
    gm.look("adventure-guide")
    binder.get_by_role("link", name="1. Le carreau de la mine").click()
    gm.press(binder.get_by_role("button", name="Jouer", exact=True))
    expect(ana.page.locator("#play")).to_contain_text("Le vent de Blanchefosse")
    ana.look("adventure-scene")
    play(gm, "L’eau monte")
    play(gm, "L’équipe de nuit")
    expect(ana.page.locator(".map-token")).to_have_count(6)
    gm.do("sagas.start_fight")
    ana.do("sagas.roll_initiative")
    gm.look("adventure-fight")
    ana.look("adventure-fight-player")
    # Ana witnessed the creatures' dice. The GM's device takes her word once it accepts her key.
    unproven = '.proof-mark:not([data-proof="proven"])'
    expect(ana.page.locator(unproven)).to_have_count(0)
    gm.page.locator(unproven).first.click()
    gm.look("adventure-unproven")
    gm.page.locator(".key-offer button").first.click()
    expect(gm.page.locator(unproven)).to_have_count(0)
    MapUser(ana).tap(385, 175)
    ana.look("adventure-map")
    assert "Aude" not in ana.page.content()


def test_a_gm_on_a_phone_runs_a_trial_then_moves_her_binder(server, person):
    gm, ana = person(), person()
    ana.join(create(gm, server, "La guilde", "La cloche qui manquait"), "Ana")
    ana.press(ana.page.locator(".examples button").first)
    ana.do("guild.found", {"Nom": "Les Lanternes", "Devise": "En avant"})
    play(gm, "Le clocher vide")
    play(gm, "Faire parler le village")
    expect(ana.panel("play")).to_contain_text("Faire parler le village")
    ana.look("adventure-trial")
    ana.do("guild.roll")

    vault = zipped({"Coffre\\Le gué.md": "Un passeur.", "Coffre\\règles.pdf": b"%PDF-"}, "cp850")
    expect(upload(gm, "coffre.zip", vault[:-30]).locator(".error")).to_contain_text("coffre.zip")
    gm.look("adventure-refused")
    expect(upload(gm, "coffre.zip", vault)).to_contain_text("règles.pdf")
    expect(gm.page.locator(".entry")).to_have_count(17)
    gm.look("adventure-imported")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("button", name="Exporter le classeur").click()
    assert download.value.suggested_filename == "Ce soir.zip"
    gm.create(server.link, "Autre groupe", "Margot", "Table libre")
    upload(gm, "Ce soir.zip", download.value.path().read_bytes())
    expect(gm.page.locator(".entry")).to_have_count(17)
