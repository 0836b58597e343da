"""Games that are played from a definition: their sheets and rolls, and the builder."""

from playwright.sync_api import expect

from support.browser import DESKTOP


def tap(within, name):
    within.locator("button.thing", has_text=name).first.click()
    return within.locator(".tapped")


def test_a_starter_is_played_from_its_sheets(server, person):
    gm, anne = person(DESKTOP), person()
    gm.page.goto(server.link)
    expect(gm.page.get_by_role("radio")).to_have_count(6)
    gm.look("definitions-lobby")
    anne.join(gm.create(server.link, "Caravane", "Maud", "vingt faces"), "Anne")
    anne.look("definitions-examples")
    anne.press(anne.page.get_by_role("button", name="Brunehaut"))
    anne.look("definitions-play")

    anne.panel("sheets")
    hers, gms = anne.sheet("Brunehaut"), gm.sheet("Brunehaut")
    anne.look("definitions-sheet")
    anne.press(hers.locator(".gauge > button").first)
    expect(gms.locator(".gauge").first).to_contain_text("11/12")
    tap(hers, "11/12").get_by_label("De combien").fill("4")
    anne.press(hers.get_by_role("button", name="Retirer", exact=True))
    expect(gm.page.locator(".cast")).to_contain_text("7/12")

    form = tap(hers, "FOR")
    # d20 + 3 reaches 12 on 9 to 19, and 20 is a critical success.
    expect(form.locator(".odds")).to_contain_text("Réussite 55 %")
    anne.fill(form, {"Difficulté": 40})
    expect(form.locator(".odds")).to_contain_text("Échec 90 %")
    anne.look("definitions-tapped")
    anne.press(form.get_by_role("button", name="Lancer", exact=True))
    expect(form.locator(".roll .verdict")).to_be_visible()
    anne.look("definitions-rolled")
    line = gm.chronicle().filter(has=gm.page.locator(".die")).last
    expect(line.locator(".die")).to_have_count(1)
    expect(line.locator("[data-proof]")).to_have_attribute("data-proof", "proven")

    form = tap(hers, "Modifier Armes")
    form.get_by_role("button", name="Ajouter").click()
    form.get_by_label("Nom").last.fill("<b>Hache</b>")
    anne.look("definitions-list")
    anne.press(form.get_by_role("button", name="Enregistrer"))
    expect(gms.locator(".block li").nth(1)).to_contain_text("<b>Hache</b>")
    anne.press(hers.get_by_role("button", name="Affaibli"))
    expect(gm.page.locator(".cast .tag")).to_have_text("Affaibli")

    gm.do("custom.add_npc", {"Nom": "Ogre", "Niveau": 5}, "table")
    gm.page.locator(".cast .thing", has_text="Ogre").click()
    gm.page.locator(".keypad input").fill("1")
    gm.press(gm.page.locator(".keypad").get_by_role("button", name="Enlever"))
    expect(gm.page.locator(".cast .thing", has_text="Ogre")).to_contain_text("33/34")
    gm.look("definitions-gm")
    anne.catch_up_with(gm)
    expect(anne.sheet("Ogre").locator(".gauge, .scores")).to_have_count(0)
