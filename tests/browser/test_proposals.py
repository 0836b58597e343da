"""A sheet changes by a proposal, through the page alone."""

from playwright.sync_api import expect

from support.browser import DESKTOP
from support.marks import is_marked

BIOGRAPHY = (
    "# Enfance\nNée un soir **d’orage**. <img src=x> 2*3*4, *loin des siens et de tout village*."
)


def test_a_player_levels_up_while_she_is_hit_and_the_gm_accepts_with_a_tap(server, person):
    gm, ana = person(DESKTOP), person()
    ana.join(gm.create(server.link, "Le Col", "Margot", "SAGAS"), "Ana")
    ana.press(ana.page.get_by_role("button", name="Brunehaut"))
    ana.panel("sheets").get_by_role("button", name="Proposer un changement").click()
    form = ana.page.locator('[data-command="propose_change"]')
    ana.fill(form, {"Niveau": 2, "Biographie": BIOGRAPHY, "Un mot": "Après le col"})
    for title, answers in {
        "Inventaire": {"Nom": "Torche", "Nombre": 3},
        "Capacités": {"Nom": "Baume", "Soins": "1d8+FOR", "Description": "Sent le _pin_."},
    }.items():
        rows = form.locator("details", has=ana.page.locator("summary", has_text=title))
        rows.locator("summary").first.click()
        rows.get_by_role("button").last.click()
        ana.fill(rows.locator(".subform").last, answers)
    gm.do("sagas.harm", {"Brunehaut": True, "Combien": 9})
    ana.look("proposal-form")
    ana.press(form.get_by_role("button", name="Proposer un changement"))
    ana.look("proposal-sent")

    card = gm.panel("play").locator(".proposal")
    expect(card).to_contain_text("Niveau : 1 → 2")
    expect(card).to_contain_text("Née un soir d’orage.")
    gm.look("proposal-card")
    with gm.taps(1):
        gm.press(card.get_by_role("button", name="Accepter"))
    expect(gm.chronicle().filter(has_text="Inventaire")).to_contain_text("+ Torche")
    gm.page.reload()
    told = gm.chronicle().filter(has_text="Biographie").last
    expect(told).to_contain_text("→ Enfance Née un soir d’orage. <img src=x> 2*3*4, loin des siens")
    expect(gm.chronicle().filter(has_text="+ Baume")).to_contain_text("Sent le pin.")
    gm.look("proposal-story")
    sheet = ana.sheet("Brunehaut")
    for words in ("Niveau 2", "7/16", "Torche ×3", "Soigne 1d8+FOR"):
        expect(sheet).to_contain_text(words)
    sheet.get_by_text("Biographie").click()
    expect(sheet.locator(".long-text strong")).to_have_text("d’orage")
    ana.look("proposal-sheet")
    ana.press(ana.offer("sagas.use_power", about="Baume").get_by_role("button").last)
    expect(sheet).not_to_contain_text("7/16")
    is_marked(ana, "Soins", "proven")

    # The story cuts the text that is replaced, here between two marks.
    ana.panel("sheets").get_by_role("button", name="Proposer un changement").click()
    ana.fill(form, {"Biographie": "Oubliée."})
    ana.press(form.get_by_role("button", name="Proposer un changement"))
    gm.catch_up_with(ana)
    gm.press(card.get_by_role("button", name="Accepter"))
    expect(told).to_contain_text("2*3*4, loin… → Oubliée.")
