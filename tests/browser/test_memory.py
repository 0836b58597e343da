"""Search, appearances, evenings' titles and the journal, through the page alone."""

from playwright.sync_api import expect

from support.browser import DESKTOP, make_adventurer

KIT = [("Corde", "Objet"), ("Perche", "Objet"), ("Sac", "Objet")]


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_two_write_the_journal_at_once_and_find_it_again(server, person):
    gm, ana = person(DESKTOP), person()
    ana.join(gm.create(server.link, "Les Marais", "Maud", "guilde"), "Ana")
    hers, his = (each.panel("archives").locator(".journal") for each in (ana, gm))
    hers.get_by_role("textbox").fill("Le **gué** est libre.")
    ana.press(button(hers, "Ajouter au journal"))
    expect(his.locator("strong")).to_have_text("gué")

    for journal, text in ((hers, "Le gué est libre, la nuit."), (his, "Le gué est gardé.")):
        button(journal, "Modifier").click()
        journal.get_by_label("Modifier le passage").fill(text)
    gm.press(button(his, "Enregistrer"))
    expect(hers.get_by_role("alert")).to_contain_text("Maud vient de modifier")
    ana.page.reload()
    expect(ana.panel("archives").get_by_label("Modifier le passage")).to_have_value(
        "Le gué est libre, la nuit."
    )
    ana.look("memory-conflict")
    ana.press(button(hers, "Ajouter la mienne à part"))
    expect(his.locator("li > .markdown")).to_contain_text(["la nuit", "gardé"])
    his.get_by_text("Versions précédentes").click()
    expect(his.locator("blockquote")).to_contain_text("Le gué est libre.")

    evenings = gm.panel("archives").locator(".evenings")
    evenings.get_by_text("Titrer et résumer").click()
    evenings.get_by_label("Titre").fill("La traversée")
    ana.say("On passe le gué ?")
    evenings.get_by_label("Résumé").fill("Le gué est **franchi**.\nOrme les suit.")
    gm.press(button(evenings, "Enregistrer"))
    expect(evenings.get_by_role("link").first).to_contain_text("Soirée 1 · La traversée")
    expect(evenings.locator(".summary strong")).to_have_text("franchi")
    gm.look("memory-archives")

    button(ana.panel("chronicle"), "Chercher dans la campagne").click()
    expect(ana.page.get_by_role("searchbox")).to_be_focused()
    ana.page.keyboard.type("GUE\n")
    found = ana.page.locator(".found li")
    expect(found).to_contain_text(["Le gué est franchi. Orme", "On passe", "la nuit", "gardé"])
    expect(ana.page.get_by_label("Message", exact=True)).to_be_in_viewport(ratio=1)
    ana.look("memory-search")
    ana.page.get_by_label("Quoi", exact=True).select_option("Journal")
    ana.page.locator(".search").get_by_label("Qui").select_option("Par Maud")
    expect(found).to_have_count(1)
    button(found, "Lire le journal").click()
    expect(hers.locator("li > .markdown")).to_have_text(["Le gué est gardé."])
    ana.page.locator(".evenings").get_by_role("link").first.click()
    ana.page.get_by_text("Résumé de la soirée").click()
    expect(ana.page.get_by_text("Orme les suit.")).to_be_visible()
    ana.look("memory-replay")


def test_a_character_and_a_place_list_their_appearances_and_a_sheet_is_found(server, person):
    gm, ana = person(DESKTOP), person()
    ana.join(gm.create(server.link, "Les Marais", "Maud", "guilde"), "Ana")
    gm.do("add_npc", {"Nom": "Orme"}, "sheets")
    ana.say("Où est passé Orme ?")
    ana.panel("sheets").get_by_role("link", name="Apparitions").click()
    expect(ana.page.get_by_role("heading", level=1)).to_have_text("Orme")
    gm.say("Orme revient, avec un énorme sac.")
    gm.say("C’est énorme.")
    found = ana.page.locator(".found li")
    expect(found).to_contain_text(["Orme revient", "Où est passé", "Orme"])
    expect(found).to_have_count(3)
    ana.look("memory-character")
    found.nth(1).get_by_role("link").click()
    expect(ana.chronicle().last).to_contain_text("Où est passé Orme")

    gm.post("binder", {"kind": "place", "title": "Le Beffroi", "text": "Une tour penchée."})
    gm.say("Orme monte au beffroi.")
    button(gm.panel("chronicle"), "Chercher dans la campagne").click()
    gm.page.locator(".search input").fill("penchee")
    gm.page.keyboard.press("Enter")
    button(gm.page, "Ouvrir dans le classeur").click()
    expect(gm.page.locator("#binder .appearances li")).to_contain_text(["Orme monte au beffroi"])
    gm.look("memory-place")

    ana.page.go_back()
    ana.page.go_back()
    make_adventurer(ana, "Ysolde", "Batelière", "Ninja", KIT)
    button(ana.panel("chronicle"), "Chercher dans la campagne").click()
    ana.page.locator(".search input").fill("bateliere")
    ana.page.keyboard.press("Enter")
    expect(found.first).to_contain_text("Ysolde — Batelière")
    ana.look("memory-sheet")
    button(found, "Voir la fiche").click()
    expect(ana.page.locator("#sheets .sheet.own h2")).to_be_in_viewport()
