"""Talk, the X card, the GM's tools and play by post, through the page."""

import json
import re
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from support.browser import DESKTOP, STAND_IN_NOTIFICATIONS, make_adventurer

ITEMS = [("Corde", "Objet"), ("Lanterne", "Objet"), ("Craie", "Objet")]
A_DAY = re.compile(r"23 h 5\d min")
IN_THE_BACKGROUND = "document.hasFocus = () => false"
NOTIFICATIONS = """async () => {
    for (let tries = 0; tries < 200; tries++) {
        const worker = await navigator.serviceWorker.getRegistration();
        const shown = await worker?.getNotifications();
        if (shown?.length) return shown.map(each => each.body);
        await new Promise(resolve => setTimeout(resolve, 100));
    }
}"""


def seat_without_a_page(server, invite, name):
    body = json.dumps({"invite": invite.split("=")[-1], "name": name}).encode()
    urlopen(Request(f"{server.url}/api/join", body)).close()


def last_said(person):
    return person.chronicle().filter(has=person.page.locator(".words")).last


def test_an_evening_of_talk_and_a_change_of_gm(server, person):
    gm, anne = person(DESKTOP), person()
    invite = gm.create(server.link, "Les Marais", "Maud", "Table libre")
    anne.join(invite.replace("127.0.0.1", "table.test"), "Anne")
    for name in ("Éloi Petit", "Éloi Grand"):
        seat_without_a_page(server, invite, name)

    gm.do("set_scene", {"Titre": "Le gué", "En quelques mots": "L’eau <b>monte</b>."}, "table")
    gm.do("add_npc", {"Nom": "Le passeur"}, "table")
    expect(anne.page.locator(".scene")).to_contain_text("Le gué L’eau <b>monte</b>.")
    expect(gm.page.locator(".log [data-type=scene_set] .words")).to_have_text(
        "Le gué L’eau <b>monte</b>."
    )
    gm.page.get_by_label("Qui parle").select_option(label="Le passeur")
    gm.say("Ce sera [[1d1+4]] sous.")
    gm.say("/w anne+eloi grand, il ment")
    expect(last_said(gm)).to_contain_text("pour Maud, Anne, Éloi Grand")
    gm.say("/w eloi attention")
    expect(gm.page.locator(".composer .error")).to_contain_text("Éloi Petit, Éloi Grand")
    gm.say("/br 1d20")
    expect(last_said(gm)).to_contain_text("pour arbitre")

    expect(anne.page).to_have_title(re.compile(r"\(2\) Les Marais"))
    anne.page.reload()
    expect(anne.page).to_have_title(re.compile(r"\(2\) Les Marais"))
    story = anne.panel("chronicle")
    expect(story.locator("li", has_text="Ce sera 1d1+4 = 5 sous.")).to_contain_text("Le passeur")
    expect(story.locator("li:has(.new-mark)", has_text="il ment")).to_be_visible()
    expect(anne.page).to_have_title("Les Marais · Tablée")
    story.get_by_label("Pour qui").select_option(label="Chuchoter à plusieurs…")
    anne.say("Entre nous")
    expect(story.locator(".error")).to_have_text("Cochez au moins une personne.")
    story.get_by_label("Maud").check()
    story.get_by_label("Éloi Petit").check()
    story.get_by_role("button", name="Envoyer").click()
    expect(last_said(gm)).to_contain_text("pour Anne, Maud, Éloi Petit")

    anne.page.get_by_role("button", name="Carte X").click()
    expect(gm.page.locator(".paused")).to_be_visible()
    anne.look("phone-paused")
    gm.page.get_by_role("button", name="Reprendre", exact=True).click()
    expect(anne.page.locator(".paused")).to_have_count(0)

    expect(anne.panel("table").locator(".no-notification")).to_contain_text("https")

    row = gm.panel("table").locator(".seats li", has_text="Anne")
    row.get_by_text("Gérer").click()
    row.get_by_role("button", name="Nommer arbitre").click()
    expect(anne.chronicle().filter(has_text="lance 1d20")).to_have_count(1)
    row = anne.panel("table").locator(".seats li", has_text="Maud")
    row.get_by_text("Gérer").click()
    row.get_by_role("button", name="Faire jouer").click()
    expect(gm.chronicle().filter(has_text="nouveau rôle à Maud : joueuse")).to_have_count(1)
    expect(gm.chronicle().filter(has_text="lance 1d20")).to_have_count(0)
    expect(gm.page.get_by_label("Lien d’invitation")).to_have_count(0)


def test_a_player_by_post_is_called_and_told_the_time_left(server, person):
    gm, anne = person(), person(permissions=["notifications"])
    anne.page.add_init_script(f"({STAND_IN_NOTIFICATIONS})([])")
    invite = gm.create(server.link, "Les Marais", "Maud", "La guilde")
    gm.do("guild.found", {"Nom": "Les Lanternes", "Devise": "Jamais dans le noir"})
    anne.join(invite, "Anne")
    make_adventurer(anne, "Ysolde", "Garde zélée", "Ninja", ITEMS)
    post = anne.panel("table").locator(".by-post")
    anne.page.get_by_label("Me prévenir").click()
    anne.press(post.get_by_label("Ne jamais m’attendre"))
    expect(anne.page.locator(".notify")).to_contain_text("Laissez-la ouverte")
    expect(anne.page).to_have_title("Les Marais · Tablée")

    anne.page.evaluate(IN_THE_BACKGROUND)
    gm.panel("table").get_by_label("Délai pour jouer son tour").select_option(label="1 jour")
    gm.do("guild.start_adventure", {"Titre": "Le marais"})
    gm.say("À toi, Ysolde.")
    gm.look("phone-deadline")
    expect(anne.page).to_have_title("● On vous attend · (1) Les Marais · Tablée")
    expect(anne.page.get_by_role("timer")).to_contain_text(A_DAY)
    assert anne.page.evaluate(NOTIFICATIONS) == ["C’est à vous de jouer."]

    anne.page.get_by_role("link", name="Mes tables").click()
    for news in ("On vous attend", "Non lus : 1", A_DAY):
        expect(anne.page.locator(".news")).to_contain_text(news)
    anne.look("phone-home")
