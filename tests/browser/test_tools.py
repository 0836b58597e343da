"""An evening at a free table, through the page: characters, initiative, a table, a deck."""

from playwright.sync_api import expect

from support.browser import DESKTOP


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def write_table(gm, title, text):
    binder = gm.panel("binder")
    if binder.locator(".back").count():
        binder.locator(".back").click()
    button(binder, "Nouvelle page").click()
    gm.fill(binder, {"Titre": title})
    binder.locator(".editor").get_by_label("Genre").select_option(label="Table aléatoire")
    binder.get_by_label("Texte").fill(text)
    button(binder, "Enregistrer").click()
    expect(binder.locator("h2")).to_have_text(title)
    return binder


def has_ticks(person, kind, count):
    marks = person.page.locator(f'#chronicle [data-type="{kind}"] [data-proof="proven"]')
    person.panel("chronicle")
    expect(marks).to_have_count(count)


def test_a_free_table_plays_with_every_tool(server, person):
    gm, anne = person(DESKTOP), person()
    anne.join(gm.create(server.link, "Taverne", "Maud", "Table libre"), "Anne")
    anne.do("free.make_character", {"Nom": "Ysolde"})
    anne.do("save_roll", {"Nom": "Hache", "Dés": "1d1+6"}, "sheets")
    anne.press(anne.panel("play").get_by_role("button", name="Hache"))
    expect(gm.chronicle().last).to_contain_text("(Hache)")

    binder = write_table(gm, "Butin", "1-2;un anneau\n4;une couronne")
    expect(binder.get_by_role("alert")).to_contain_text("aucune ligne pour 3")
    write_table(gm, "Armes", "une <b>fourche</b>")
    write_table(gm, "Route", "d100\tRencontre\n01–50\t[[1d4]] gueux, [[Armes]]\n51-00\t[[Armes]]")
    gm.press(binder.get_by_role("button", name="Tirer"))
    expect(binder.locator(".result")).to_contain_text("une <b>fourche</b>")
    gm.look("tools-table")
    anne.catch_up_with(gm)
    lines = anne.panel("chronicle").locator('[data-type="table_rolled"]')
    expect(lines.last).to_contain_text("une <b>fourche</b>")
    expect(lines.first.locator('[data-proof="proven"]')).to_have_count(1)
    expect(lines.locator('[data-proof]:not([data-proof="proven"])')).to_have_count(0)

    gm.do("add_deck", {"Nom": "Destin"}, "sheets")
    deck = anne.panel("play").locator(".deck")
    anne.press(button(deck, "Piocher").first)
    gm.press(button(gm.panel("play").locator(".deck"), "Retourner").first)
    card = deck.locator(".hand button").inner_text()
    expect(gm.page.locator(".deck")).to_contain_text("Anne : 1 en main")
    anne.look("tools-hand")
    anne.press(deck.locator(".hand button"))
    expect(gm.page.locator(".discard .face").first).to_have_text(card)
    has_ticks(anne, "cards_dealt", 1)
    has_ticks(anne, "cards_discarded", 1)

    gm.do("add_npc", {"Nom": "Ogre"}, "table")
    gm.do("free.call_initiative")
    anne.catch_up_with(gm)
    anne.panel("play")
    anne.look("tools-initiative")
    anne.do("free.roll_initiative", {"Bonus": 30})
    gm.do("free.roll_for_npcs")
    gm.look("tools-order")
    gm.do("free.start_turns")
    anne.do("free.end_turn")
    expect(gm.page.locator(".turn h2")).to_contain_text("Ogre")
    has_ticks(anne, "free.initiative_rolled", 2)
    anne.panel("chronicle").get_by_label("Qui parle").select_option(label="Ysolde")
    anne.say("Halte !")
    expect(gm.chronicle().last).to_contain_text("Ysolde")
    anne.look("tools-story")
