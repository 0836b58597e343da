"""The binder, through the page alone: preparing, showing, playing, and writing with another GM."""

import re
from io import BytesIO
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from support.browser import DESKTOP


def picture(name):
    Image.new("RGB", (400, 220), "teal").save(file := BytesIO(), "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def write(person, **parts):
    person.post("binder", parts)


def test_a_gm_prepares_in_secret_shows_a_place_and_plays_an_encounter(server, person):
    gm, anne = person(DESKTOP), person()
    anne.join(gm.create(server.link, "Les Marais", "Margot", "SAGAS"), "Anne")
    binder = gm.panel("binder")
    button(binder, "Nouvelle page").click()
    gm.fill(binder, {"Titre": "La crypte", "Dossier": "Acte 1/Sous-sol"})
    binder.locator(".editor").get_by_label("Genre").select_option(label="Rencontre")
    binder.get_by_label("Préparer…").select_option("sagas.add_creatures")
    band = binder.locator(".held")
    gm.fill(band, {"Nom": "Squelette", "Nombre": 4, "Arme": "Hache"})
    band.scroll_into_view_if_needed()
    gm.look("binder-prepare")
    button(binder, "Enregistrer").click()
    expect(binder.locator(".summary")).to_contain_text("4 × Squelette")

    button(binder, "Pleine largeur").click()
    button(binder, "Nouvelle page").click()
    gm.fill(binder, {"Titre": "L’auberge", "Dossier": "Acte 1"})
    text = binder.get_by_label("Texte")
    text.press_sequentially("# Le Héron\nUne trappe mène à [[cry")
    gm.look("binder-completion")
    text.press("Enter")
    text.press_sequentially(". %%Odile ment.%%\n> [!tip]- Rumeur\n")
    binder.get_by_label("Image").set_input_files(picture("repaire du traître.png"))
    expect(text).to_have_value(re.compile(r"\[\[La crypte\]\]\. %%.*\n.*\n!\[\[\d+-repaire"))
    gm.page.reload()
    expect(gm.panel("binder").get_by_label("Titre", exact=True)).to_have_value("L’auberge")
    text.press("Control+s")
    expect(binder.locator(".gm-passage")).to_contain_text("Odile ment.")
    anne.catch_up_with(gm)
    expect(anne.panel("binder").locator(".list")).to_contain_text("vos propres notes")
    anne.panel("play")

    button(binder, "Montrer").click()
    expect(binder.locator(".caution")).to_contain_text("La crypte")
    binder.get_by_label("Anne").check()
    gm.look("binder-wide")
    gm.press(button(binder, "Montrer à ces personnes seulement"))
    expect(anne.page.locator(".new-handout .audience")).to_have_text("pour Anne")
    anne.look("binder-news")
    button(anne.page.locator(".new-handout"), "Lire").click()
    hers = anne.page.locator("#binder")
    expect(hers.locator(".markdown")).to_contain_text("Une trappe mène à ….")
    expect(hers.locator("blockquote strong")).to_have_text("Rumeur")
    expect(hers.get_by_role("img", name="L’auberge")).to_be_visible()
    expect(anne.page.locator("body")).not_to_contain_text(re.compile("Odile|crypte|Acte 1"))
    anne.look("binder-player")

    binder.get_by_role("link", name="La crypte").click()
    button(binder, "Montrer").click()
    gm.press(button(binder, "Montrer à toute la table"))
    hers.get_by_role("link", name="La crypte").click()
    expect(hers.locator("h2")).to_have_text("La crypte")
    expect(hers).not_to_contain_text("Squelette")
    button(binder, "Montrer").click()
    gm.press(button(binder, "Cacher de nouveau"))
    expect(hers).to_contain_text("n’existe pas")

    button(binder, "Revenir à la table").click()
    gm.press(button(binder, "Jouer"))
    expect(anne.panel("play")).to_contain_text("Squelette 4")
    expect(gm.chronicle().last).to_have_text("Squelette 4 entre en scène.")
    gm.look("binder-played")


def test_two_taps_bring_on_four_skeletons_among_29_creatures_or_open_a_note(server, person):
    gm = person()
    gm.create(server.link, "Les Marais", "Margot", "SAGAS")
    for name, count in (("Gobelin", 12), ("Loup", 8), ("Squelette", 4), ("Zombi", 5)):
        held = {"command": "sagas.add_creatures", "args": {"name": name, "count": count}}
        held["args"]["weapon"] = "Griffes"
        write(gm, title=f"{name}s", kind="encounter", folder="Rencontres", play=[held])
    clock = {"command": "add_clock", "args": {"name": "Le rituel", "segments": 4}}
    write(gm, title="Le rituel", kind="clock", play=[clock])
    for number in range(20):
        write(gm, title=f"Idée {number}", text=f"Le passeur ment {number} fois.", own=True)

    with gm.taps(2):
        binder = gm.panel("binder")
        expect(binder.locator(".entry")).to_have_count(25)
        gm.look("binder-phone-list")
        gm.press(binder.get_by_role("button", name=re.compile("Jouer.*Squelettes")))
    expect(gm.page.locator("#play")).to_be_visible()
    expect(gm.page.locator("#play")).to_contain_text("Squelette 4")
    expect(gm.page.locator("#play")).not_to_contain_text("Gobelin")
    with gm.taps(2):
        gm.panel("binder").get_by_role("button", name="Idée 17").click()
    expect(binder.locator(".markdown")).to_have_text("Le passeur ment 17 fois.")

    button(binder, "← Toutes les pages").click()
    binder.get_by_label("Filtrer").fill("RITUEL")
    binder.get_by_label("Filtrer").press("Enter")
    for filled in (1, 2):
        binder.locator(".clock button").last.click()
        expect(binder.get_by_role("img", name=f"Le rituel {filled}/4")).to_be_visible()
        gm.look("binder-phone-clock")
        if filled == 1:
            gm.press(button(binder, "Jouer"))
            expect(gm.page.locator("#play").get_by_role("img", name="1/4")).to_be_visible()
            gm.look("binder-phone-counter")
            gm.panel("binder")

    button(binder, "← Toutes les pages").click()
    binder.get_by_label("Filtrer").fill("")
    button(binder, "Actions du dossier Rencontres").click()
    binder.get_by_label("Renommer").fill("Acte 2/Combats")
    gm.press(button(binder, "Enregistrer"))
    expect(binder.locator(".folder span")).to_have_text(["Acte 2", "Combats"])
    binder.locator(".entry", has_text="Loups").click()
    button(binder, "Modifier").click()
    gm.look("binder-phone-editor")
    binder.locator(".held").scroll_into_view_if_needed()
    gm.look("binder-phone-prepared")


def test_two_gms_edit_one_entry_and_lose_nothing_nor_open_a_passage(server, person):
    laptop, phone = person(DESKTOP), person()
    phone.join(laptop.create(server.link, "Les Marais", "Margot", "Table libre"), "Anne")
    written = "Passeur{}\n\nMeunier{}\n\n%%Curé{}\nIl ment.%%"
    write(laptop, title="Dettes", text=written.format("", "", ""))
    row = laptop.panel("table").locator(".seats li", has_text="Anne")
    row.get_by_text("Gérer").click()
    with phone.page.expect_event("load"):
        button(row, "Nommer arbitre").click()
    edits = (written.format(" : 3", "", " : 1"), written.format("", " : 8", " : 2"))
    for device, text in zip((phone, laptop), edits, strict=True):
        device.panel("binder").get_by_role("button", name="Dettes").click()
        button(device.page, "Modifier").click()
        device.page.locator(".editor").get_by_label("Texte").fill(text)
    laptop.press(button(laptop.page.locator("#binder"), "Enregistrer"))
    binder = phone.page.locator("#binder")
    button(binder, "Enregistrer").click()
    both = written.format(" : 3", " : 8", " : 2\n%%\n%%Curé : 1")
    expect(binder.get_by_label("Texte")).to_have_value(both)
    phone.look("binder-merged")
    phone.press(button(binder, "Enregistrer"))
    theirs = laptop.page.locator("#binder")
    expect(theirs.locator(".markdown")).to_contain_text(re.compile("3.*8", re.S))
    expect(theirs.locator(".gm-passage").last).to_contain_text(re.compile("1.*Il ment", re.S))

    button(theirs, "Historique").click()
    expect(theirs.locator(".history button")).to_have_count(3)
    theirs.locator(".history button").last.click()
    expect(theirs.locator(".markdown")).not_to_contain_text("8")
    laptop.look("binder-history")
    laptop.press(button(theirs, "Rétablir cette version"))
    expect(binder.locator(".markdown")).not_to_contain_text("8")
    laptop.press(button(theirs, "Supprimer"))
    phone.press(button(binder, "Sortir de la corbeille"))
    expect(theirs.locator(".entry")).to_contain_text("Dettes")


def test_two_thousand_entries_are_drawn_a_few_at_a_time_and_one_is_dragged(server, person):
    gm = person(DESKTOP)
    gm.create(server.link, "Les Marais", "Margot", "Table libre")
    with ZipFile(file := BytesIO(), "w") as notes:
        for n in range(2000):
            notes.writestr(f"Région {n % 10}/Lieu-dit {n}.md", f"Près de [[Lieu-dit {n // 2}]].")
    binder = gm.panel("binder")
    gm.post("adventures", file.getvalue())
    expect(binder.locator(".folder small")).to_have_text(["200"] * 10)
    binder.get_by_role("button", name="Région 1 200").click()
    expect(binder.locator(".entries li")).to_have_count(120)
    binder.get_by_text("Lieu-dit 11", exact=True).drag_to(binder.get_by_text("Région 0"))
    expect(binder.locator(".folder small")).to_have_text(["201", "199"])
    gm.look("binder-large")
    binder.get_by_label("Filtrer").press_sequentially("region 1999")
    binder.get_by_label("Filtrer").press("Enter")
    binder.get_by_role("link", name="Lieu-dit 999").click()
    expect(binder.locator("h2")).to_have_text("Lieu-dit 999")
