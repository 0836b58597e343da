"""A short evening in Firefox and in WebKit, the engine of every browser on an iPhone."""

import subprocess
from pathlib import Path

import pytest

from support.maps import painted, png, universal_vtt
from support.process import TABLEE, ServerProcess
from support.proxy import HOST, UPGRADE, nginx
from support.webdriver import firefox, webkit
from support.wires import open_table

ENTER = "\ue007"
TILE = ".map-picture img[srcset]:not([data-loading])"
PROVEN = '.proof-mark[data-proof="proven"]'

pytestmark = pytest.mark.parametrize("engine", [firefox, webkit])


def in_french(link):
    return link.replace("/#", "/?lang=fr#")


def send(window, command, **answers):
    """Unfolds an offer's form if need be, types the answers by their labels, and sends it."""
    offer = f'#play .offer[data-command="{command}"]'
    if window.run("return arguments[0].querySelector('[aria-expanded=false]')", window.sees(offer)):
        window.click(f"{offer} .opener")
    for label, answer in answers.items():
        window.type(f"{offer} label", label, answer)
    window.click(f"{offer} form button.primary")


def play_on_a_map(gm, anne, file, name):
    room, door = [(1, 1), (9, 1), (9, 7), (1, 7), (1, 1)], [(9, 3), (9, 4)]
    file.write_bytes(universal_vtt(png(painted((1300, 900))), (13, 9), walls=[room], doors=[door]))
    gm.click("nav [data-tab=binder]")
    gm.type(".new-maps label", "Importer une carte", str(file))
    gm.sees(TILE)
    for tool in ("Pions", "Brouillard"):
        gm.click(f'.map-tools [aria-label="{tool}"]')
        gm.drag(".map-shapes")
    gm.click(".map-banner button", "Mettre sur la table")
    anne.click("nav [data-tab=play]")
    anne.sees(TILE)
    anne.drag(".map-token", 0, -70)
    gm.sees('.map-token:not([style*="--y: 450"])')
    gm.look(f"{name}-9-gm-map")
    left = "return document.querySelector('.map-pieces').getBoundingClientRect().left"
    before = anne.run(left)
    anne.drag(".map-stage", 60, 20)
    assert anne.run(left) > before + 20
    anne.look(f"{name}-9-map")


def test_create_join_play_a_turn_and_reload(engine, server, tmp_path):
    name = engine.__name__
    with engine(tmp_path / "gm") as gm, engine(tmp_path / "anne") as anne:
        gm.resize(1280, 900)
        anne.resize(360, 800)
        gm.visit(in_french(server.link))
        gm.type("label", "Nom de la campagne", "Les Marais")
        gm.type("label", "Votre nom", "Maëlle")
        gm.look(f"{name}-1-home")
        gm.click("button", "Créer la campagne")
        invite = gm.run("return arguments[0].value", gm.sees("#play input[readonly]"))

        anne.visit(in_french(invite))
        anne.type("label", "Votre nom", "Anne")
        anne.click("button", "Prendre place")
        anne.sees(".examples")
        assert anne.run("return innerWidth") == 360
        anne.look(f"{name}-2-examples")
        anne.click(".examples button")
        anne.sees("#play", "entre en scène")
        send(anne, "guild.found", Nom="Les Lanternes", Devise="Jamais sans goûter")
        send(gm, "guild.start_adventure", Titre="La cloche")
        send(gm, "guild.start_trial", Nom="Le gué")
        anne.sees("#play", "À vous de jouer")
        anne.look(f"{name}-3-turn")
        send(anne, "guild.roll")
        for each in (anne, gm):
            each.sees(".roll .verdict")
        gm.sees(f"#chronicle {PROVEN}")
        anne.look(f"{name}-4-roll")
        gm.look(f"{name}-4-gm")

        anne.click("nav [data-tab=chronicle]")
        anne.type("#chronicle textarea", "", f"/r 1d20 épée{ENTER}")
        gm.sees(f"#chronicle li:has({PROVEN})", "épée")
        anne.click('header [aria-label="Passer au thème sombre"]')
        anne.reload()
        anne.sees("[data-theme=dark]")
        anne.click("nav [data-tab=chronicle]")
        anne.sees(f"#chronicle li:has({PROVEN})", "épée")
        anne.look(f"{name}-5-reloaded")
        anne.click("nav [data-tab=sheets]")
        anne.look(f"{name}-6-sheets")
        anne.click("nav [data-tab=archives]")
        anne.sees(".checks", "Tout ce que cet appareil a vu se tient")
        anne.look(f"{name}-7-archives")
        play_on_a_map(gm, anne, tmp_path / "crypte.dd2vtt", name)


def test_a_proxy_s_fault_is_named_and_an_exported_chronicle_plays(engine, tmp_path):
    """Browsers differ in the origin that they send, and in what a file on disk may load."""
    archive = Path(__file__).parents[1] / "fixtures/format_1/tarot.full.tablee"
    chronicle = tmp_path / "soir.html"
    subprocess.run([*TABLEE, "chronicle", archive, "--out", chronicle], check=True)
    with ServerProcess(tmp_path) as server, engine(tmp_path / "gm") as gm:
        token, proxied = open_table(server, "free"), f"proxy_pass {server.url}/;"
        places = f"location /a {{ {proxied} {HOST} }} location /b {{ {proxied} {UPGRADE} }}"
        with nginx(tmp_path, places) as origin:
            for path, cause in (("a", "Upgrade et Connection"), ("b", "en-tête Host")):
                gm.visit(f"{origin}/{path}?lang=fr#token={token}")
                gm.sees("[role=status]", cause)
        gm.visit(chronicle.as_uri())
        gm.sees(".lines li")
        assert gm.run("return document.querySelector('.game-styles').sheet.cssRules.length")
        gm.look(f"{engine.__name__}-8-chronicle")
