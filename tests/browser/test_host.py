"""The host's page, a GM link, and a table that is shared through a tunnel."""

import os
import re
import signal

from playwright.sync_api import expect

from support.browser import DESKTOP
from support.process import ServerProcess
from support.tunnels import StandIns


def test_a_host_goes_online_gives_out_a_gm_link_and_takes_it_back(person, tmp_path):
    programs = StandIns(tmp_path, "offline", "slow")
    variables = programs.variables | {"TABLEE_SHARE": "cloudflare", "TABLEE_NO_BACKUPS": ""}
    with ServerProcess(tmp_path, environment=variables) as server:
        host, maud = person(DESKTOP), person()
        assert host.create(server.link, "Le Gué", "Hôte", "Table libre").startswith(server.url)
        table = host.page
        page = host.open_tab()
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("Quelque chose ne va pas")
        host.look("host-0-home")
        page.get_by_role("link", name="Gérer le serveur").click()
        expect(page.locator("#failing")).to_contain_text("Le tunnel est coupé")
        page.get_by_label("Nom de l’arbitre").fill("Maud <b>")
        page.get_by_label("Campagnes", exact=True).fill("2")
        page.keyboard.press("Enter")
        link = page.get_by_label("Lien d’arbitre de Maud <b>").input_value()

        maud.create(link, "Les Marais", "Maud", "Table libre")
        maud.panel("archives").get_by_text("Créer une branche").click()
        maud.page.get_by_role("button", name="Créer une branche").click()
        expect(maud.page.get_by_role("status")).to_contain_text("est prête")
        maud.page.get_by_role("link", name="Retour").click()
        expect(maud.chronicle().last).to_contain_text("copie la campagne dans une branche")
        expect(page.locator("#campaigns li")).to_have_count(3)
        expect(page.locator("#disk")).to_contain_text(re.compile(r"Sauvegardes1, soit \d+"))
        page.set_viewport_size({"width": 1280, "height": 1900})
        host.look("host-1-page")
        page.set_viewport_size({"width": 360, "height": 2100})
        host.look("host-2-phone")

        # The open table's invite follows the tunnel's address.
        programs.signal("go")
        invite = table.locator("#play").get_by_label("Lien d’invitation")
        expect(invite).to_have_value(re.compile(r"^https://words-1\.trycloudflare\.com/#invite="))
        os.kill(programs.runs[-1]["pid"], signal.SIGKILL)
        expect(invite).to_have_value(re.compile(r"^https://words-2\."))

        maud.page.goto(server.url)
        maud.page.get_by_role("link", name="Gérer les campagnes de Maud").click()
        expect(maud.page.locator("#campaigns")).to_contain_text("2 sur 2")
        expect(maud.page.locator("main")).not_to_contain_text("Le Gué")
        maud.page.get_by_role("button", name="Supprimer").first.click()
        expect(maud.page.locator("#deleted")).to_be_focused()
        maud.look("host-3-gm")

        page.locator("li", has_text="Le Gué").get_by_role("button", name="Supprimer").click()
        expect(page.locator("#deleted")).to_contain_text("tablee.db.backups/tablee-")
        page.get_by_role("button", name="Révoquer").click()
        expect(page.locator("#gms h3")).to_contain_text("révoqué")
        host.look("host-4-revoked")
        maud.page.get_by_role("link", name="Accueil").click()
        expect(maud.page.get_by_role("alert")).to_contain_text("révoqué")
