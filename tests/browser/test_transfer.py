"""A campaign leaves as a file, comes back from one, and forks, through the page alone."""

from playwright.sync_api import expect

from support.browser import DESKTOP
from tablee.clients import verify_archive

OUTSIDE_THE_TAB = (
    "[location, JSON.stringify(history.state), Object.values(localStorage).map(atob)].join()"
)


def download(person, button):
    with person.page.expect_download() as started:
        person.panel("archives").get_by_role("button", name=button).click()
    return started.value.path()


def test_export_import_and_fork(server, person, tmp_path):
    gm, anne = person(DESKTOP), person()
    anne.join(gm.create(server.link, "Les <b>Marais</b>", "Maud", "Table libre"), "Anne")
    anne.say("/r 2d6 avant")
    expect(gm.chronicle().last).to_contain_text("avant")
    own = download(anne, "Télécharger mon archive")
    anne.look("transfer-export")
    assert verify_archive(own.open("rb")).rolls == {"proven": 1}
    full = download(gm, "archive complète")

    gm.panel("archives").get_by_role("link", name="Créer une branche").click()
    gm.page.get_by_role("button", name="Créer une branche").click()
    expect(gm.page.get_by_role("status")).to_have_text("« Les <b>Marais</b> (branche) » est prête")
    gm.look("transfer-forked")
    link = gm.page.get_by_label("Nouveau lien d’Anne").input_value()
    gm.page.reload()
    expect(gm.page.get_by_label("Nouveau lien d’Anne")).to_have_value(link)
    assert link.partition("=")[2] not in gm.page.evaluate(OUTSIDE_THE_TAB)
    anne.page.goto(link)
    # The table that she leaves stays on screen, with its tabs, until the link has been read.
    expect(anne.page.get_by_role("heading", level=1)).to_contain_text("(branche)")
    expect(anne.panel("chronicle")).to_contain_text("Nouvelle branche")
    anne.say("/r 2d6 après")
    gm.page.get_by_role("link", name="Ouvrir comme arbitre").click()
    expect(gm.chronicle().last).to_contain_text("après")
    expect(gm.panel("table").get_by_label("Nouveau lien d’Anne")).to_have_value(link)
    gm.page.go_back()
    gm.page.get_by_role("button", name="Oublier ces liens").click()
    expect(gm.page.get_by_label("Nouveau lien d’Anne")).to_have_count(0)
    assert link not in gm.page.evaluate("JSON.stringify(sessionStorage)")

    host = person()
    host.page.goto(server.link)
    host.page.get_by_text("Importer une campagne").click()
    (cut := tmp_path / "cut.tablee").write_bytes(full.read_bytes()[:-9])
    for file, cause in ((own, "Il faut l’archive complète"), (cut, "rien n’a été importé")):
        host.page.get_by_label("Archive complète").set_input_files(file)
        host.page.get_by_role("button", name="Importer").click()
        expect(host.page.get_by_role("alert")).to_contain_text(cause)
    host.page.get_by_role("alert").scroll_into_view_if_needed()
    host.look("transfer-refused")
    host.page.get_by_label("Archive complète").set_input_files(full)
    host.page.get_by_role("button", name="Importer").click()
    link = host.page.get_by_label("Nouveau lien d’Anne").input_value()
    host.page.reload()
    expect(host.page.get_by_label("Nouveau lien d’Anne")).to_have_value(link)
    expect(host.page.get_by_label("Nouveau lien d’Anne")).to_be_in_viewport()
    host.look("transfer-imported")
    host.page.get_by_role("link", name="Ouvrir comme arbitre").click()
    expect(host.panel("chronicle")).to_contain_text("avant")
    expect(host.panel("chronicle")).not_to_contain_text("après")
    assert anne.page.get_by_role("alert").count() == host.page.get_by_role("alert").count() == 0


DROP = """([bytes, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("h1").dispatchEvent(event);
}"""


def test_a_player_checks_the_tables_archive_from_the_page(server, person, tmp_path):
    gm, anne = person(DESKTOP), person()
    anne.join(gm.create(server.link, "Les Marais", "Maud", "Table libre"), "Anne")
    anne.say("/r 2d6 avant")
    anne.say("/w Maud entre nous")
    expect(gm.chronicle().last).to_contain_text("entre nous")
    shared = download(gm, "archive pour la table").read_bytes()
    assert b"entre nous" not in shared
    expect(anne.panel("chronicle")).to_contain_text("télécharge l’archive pour la table")

    card = anne.page.locator(".verify")
    anne.page.evaluate(DROP, [list(shared), "Les <b>Marais</b> (1).bin"])
    expect(card).to_contain_text("Tout se tient", timeout=50_000)
    expect(card).to_contain_text("votre propre installation")
    expect(card.locator("dt:has-text('Retirés') + dd")).to_have_text("1")
    anne.look("verify-sound")

    own = download(anne, "Télécharger mon archive").read_bytes()
    for name, content, words in (
        ("own", own, "Demandez à l’arbitre l’archive pour la table"),
        ("altered", shared.replace(b"avant", b"apres"), "ÉCHOUE"),
        ("cut", shared[:-9], "tronquée"),
        ("zipped", b"PK\3\4", "décompressez-le"),
        ("large", shared + bytes(32 * 2**20), "dépasse 32 Mo"),
    ):
        (file := tmp_path / f"{name}.tablee").write_bytes(content)
        card.get_by_label("Choisir une archive").set_input_files(file)
        expect(card).to_contain_text(words, timeout=50_000)
        anne.look(f"verify-{name}")

    assert not gm.asked
    gm.panel("binder").get_by_role("button", name="Carte vierge").click()
    gm.panel("binder").get_by_role("button", name="Créer la carte").click()
    expect(gm.page.locator(".map-banner")).to_contain_text("en secret")
    download(gm, "archive pour la table")
    assert "jamais montrées" in gm.asked[-1]
