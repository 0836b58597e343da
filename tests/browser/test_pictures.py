"""Pictures, handouts, sheet files, search and the QR code, through the page alone."""

import json

from playwright.sync_api import expect

from support.browser import DESKTOP
from support.photos import sideways_photo

PHOTO = {"name": "IMG_0042.jpg", "mimeType": "image/jpeg", "buffer": sideways_photo()}
LETTER = "Éloïse d’Œuf vous attend <b>au moulin</b>.\nBrûlez cette lettre."


def is_upright(image):
    expect(image).to_be_visible()
    return image.evaluate("i => i.decode().then(() => i.naturalHeight > i.naturalWidth)")


def test_a_table_shares_pictures_and_handouts_and_a_sheet_comes_back(server, person):
    gm, ana = person(DESKTOP), person()
    invite = gm.create(server.link, "Les Marais", "Margot", "guilde")
    gm.panel("play").get_by_role("button", name="Code QR").click()
    expect(gm.page.get_by_role("img", name="Code QR de l’invitation")).to_be_visible()
    gm.look("pictures-qr")
    gm.page.keyboard.press("Escape")
    gm.do("guild.found", {"Nom": "Les Lanternes", "Devise": "Jamais sans lumière"})

    ana.join(invite, "Ana")
    ana.press(ana.page.get_by_role("button", name="Maëlis"))
    sheets = ana.panel("sheets")
    not_a_photo = {"name": "fiche.pdf", "mimeType": "image/png", "buffer": b"%PDF-1.7"}
    sheets.get_by_label("Ajouter un portrait").set_input_files(not_a_photo)
    expect(ana.page.locator(".notice")).to_contain_text("au format PDF")
    sheets.get_by_label("Ajouter un portrait").set_input_files(PHOTO)
    gm.panel("sheets").get_by_label("Ajouter une image").set_input_files(PHOTO)
    assert is_upright(gm.sheet("Maëlis").locator(".portrait"))
    assert is_upright(sheets.locator(".emblem"))
    ana.look("pictures-sheet")

    # A handout, as a first-release program writes one.
    args = {"title": "La lettre", "text": LETTER, "to": ["s2"]}
    line = json.dumps({"command": "write_handout", "args": args}).encode()
    gm.post("pictures", line + b"\n" + PHOTO["buffer"])
    expect(ana.page.locator(".new-handout .audience")).to_have_text("pour Ana")
    ana.look("pictures-new-handout")
    ana.page.locator(".new-handout").get_by_role("button", name="Lire").click()
    reader = ana.page.locator("#binder .markdown")
    expect(reader).to_have_text(LETTER)
    assert is_upright(reader.get_by_role("img"))
    reader.get_by_role("img").click()
    assert is_upright(ana.page.get_by_role("dialog", name="La lettre").get_by_role("img"))
    ana.look("pictures-handout")
    ana.page.get_by_role("dialog").get_by_role("button", name="Fermer").click()
    expect(ana.page.locator(".new-handout")).to_have_count(0)

    ana.panel("chronicle").get_by_role("button", name="Chercher dans la campagne").click()
    ana.page.get_by_role("searchbox").fill("eloise d'oeuf")
    ana.page.keyboard.press("Enter")
    expect(ana.page.locator(".found li")).to_contain_text([LETTER])
    expect(ana.page.locator(".found li")).to_contain_text(["pour arbitre, Ana"])
    ana.look("pictures-search")

    with ana.page.expect_download() as download:
        ana.panel("sheets").get_by_role("button", name="Exporter la fiche").click()
    assert download.value.suggested_filename == "Maëlis.json"
    ana.join(gm.create(server.link, "Les Cimes", "Margot", "guilde"), "Ana")
    with ana.page.expect_file_chooser() as chooser:
        ana.panel("play").get_by_role("button", name="Importer ma fiche").click()
    chooser.value.set_files(download.value.path())
    expect(gm.sheet("Maëlis")).to_contain_text("Fanfan, chien barbet")
    expect(ana.page.locator(".portrait")).to_have_count(0)
    gm.panel("table").get_by_role("button", name="Code QR").click()
    expect(gm.page.get_by_role("img", name="Code QR de l’invitation")).to_be_visible()
