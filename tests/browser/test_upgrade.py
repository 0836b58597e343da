"""A page that is open while its server is replaced by one with another build."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.marks import is_at_ease, line, on_a_lan
from support.wires import Wire, elsewhere, open_table
from tablee.clients.page import WEB
from tablee.games.bundled.luck import ADDON

_SERVE = """import pathlib, tablee.clients.page as page
from tablee.games.bundled.luck import ADDON
page.WEB, ADDON.page = pathlib.Path("web"), pathlib.Path("luck")
from tablee.server.cli import main
main()"""
_COUNT_LOADS = "if (location.host) sessionStorage.loads = ~~sessionStorage.loads + 1"


@pytest.fixture
def upgrade(server, tmp_path):
    """Starts the stopped server again, with bundles and an add-on's module under other names."""
    shutil.copytree(WEB, tmp_path / "web")
    shutil.copytree(ADDON.page, tmp_path / "luck")
    for bundle in [*tmp_path.glob("web/built/*.js"), tmp_path / "luck/page.js"]:
        bundle.write_bytes(bundle.read_bytes() + b"globalThis.upgraded = true;")

    def start():
        server.command = [sys.executable, "-c", _SERVE]
        server.start()

    return start


@pytest.fixture
def person(person):
    """Each of her tabs counts its loads."""

    def arrive(*args):
        someone = person(*args)
        someone.context.add_init_script(_COUNT_LOADS)
        return someone

    return arrive


def loads(person):
    return int(person.page.evaluate("sessionStorage.loads"))


def has_reloaded(person):
    person.page.wait_for_function("() => sessionStorage.loads > 1")
    person.is_online()


def let_a_minute_pass(person):
    """On the page's clock. Long enough for a reload that is due to have begun."""
    for _ in range(6):
        person.page.clock.run_for(10_000)


def test_it_reloads_itself_and_loses_no_draft(server, upgrade, person):
    gm, anne = person(DESKTOP), person()
    anne.join(on_a_lan(gm.create(server.link, "Marais", "Maud", "La guilde")), "Anne")
    gm.fill(gm.offer("guild.found"), {"Nom": "Les Lanter"})
    gm.panel("binder").get_by_role("button", name="Nouvelle page").click()
    gm.page.locator(".editor").get_by_label("Texte").fill("Le pont est piégé")
    first = anne.page
    anne.panel("chronicle").get_by_label("Message").fill("Dans un onglet")
    anne.open_tab().goto(first.url)
    anne.is_online()

    server.kill()
    anne.is_offline()
    anne.say("Sans réponse")
    anne.page.get_by_label("Message").fill("Dans l’autre")
    upgrade()

    for tab, typed in ((anne.page, "Dans l’autre"), (first, "Dans un onglet")):
        anne.page = tab
        has_reloaded(anne)
        assert tab.evaluate("upgraded")
        expect(tab.get_by_label("Message")).to_have_value(typed)
        expect(tab.get_by_label("Message")).to_be_focused()
    has_reloaded(gm)
    expect(gm.offer("guild.found").get_by_label("Nom")).to_have_value("Les Lanter")
    expect(gm.page.locator(".editor").get_by_label("Texte")).to_have_value("Le pont est piégé")
    expect(gm.chronicle().filter(has_text="Sans réponse")).to_have_count(1)
    is_at_ease(anne)


def test_it_waits_for_what_has_no_draft_and_meanwhile_loads_what_it_lacks(server, upgrade, person):
    anne = person()
    anne.page.clock.install()
    gm = open_table(server, "free", Anne=anne)
    bookmark = anne.panel("archives").get_by_label("Marquer ce moment")
    bookmark.fill("Le pont")
    server.kill()
    anne.is_offline()
    upgrade()
    anne.is_online()
    elsewhere(anne, gm, "add_addon", addon="luck")
    # The page asks for the add-on's module by a name that the new build does not have.
    anne.page.wait_for_function(
        "() => window.upgraded && document.querySelectorAll('.game-styles').length == 2"
    )
    let_a_minute_pass(anne)
    anne.is_online()
    assert loads(anne) == 1

    bookmark.press("Enter")
    has_reloaded(anne)
    expect(anne.page.locator(".bookmarks")).to_contain_text("Le pont")


def test_it_reloads_only_once_if_that_brings_the_same_page_back(server, person):
    anne = person()
    anne.page.clock.install()
    wire = Wire(anne)
    wire.alter = lambda message: message | {"page": "another node's"}
    open_table(server, "free", Anne=anne)
    has_reloaded(anne)
    let_a_minute_pass(anne)
    anne.say("Toujours là")
    expect(line(anne, "Toujours là")).to_be_visible()
    assert loads(anne) == 2


def test_a_page_of_the_first_release_is_reloaded_when_it_asks_for_a_module(server, person):
    anne = person()
    open_table(server, "free", Anne=anne)
    anne.page.evaluate("void import('./proofs/details.js')")
    has_reloaded(anne)
