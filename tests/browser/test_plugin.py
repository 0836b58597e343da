"""The example in the guide to adding a game is installed with pip, tested and played."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.marks import is_alarmed, is_marked
from support.process import ServerProcess
from support.wires import open_table


def files_in(guide):
    text = (Path(__file__).parents[2] / "docs/program" / guide).read_text("utf-8")
    return dict(re.findall(r"^`([\w.]+)`\n\n```\w+\n(.*?)^```$", text, re.MULTILINE | re.DOTALL))


FILES, LOOK = files_in("games.md"), files_in("page.md")


def install(files, source, target):
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, "utf-8")
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", *offline]
    subprocess.run([*pip, "--target", target, source], check=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    install(FILES, tmp_path_factory.mktemp("pearls"), target)
    return target


def test_the_example_is_short_and_is_python_alone():
    assert set(FILES) == {"pyproject.toml", "pearls.py", "test_pearls.py"}
    assert len(FILES["pearls.py"].splitlines()) < 100


def test_the_guides_own_tests_pass_against_the_installed_package(site, tmp_path):
    (tmp_path / "test_pearls.py").write_text(FILES["test_pearls.py"], "utf-8")
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-m", "pytest", "-q"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "2 passed" in run.stdout


def test_it_is_played_through_the_page_beside_a_broken_plugin(site, person, tmp_path):
    broken = {
        "pyproject.toml": FILES["pyproject.toml"].replace("pearls", "wreck"),
        "wreck.py": "raise SystemExit('sunk')",
    }
    (source := tmp_path / "wreck").mkdir()
    install(broken, source, tmp_path / "site")
    path = os.pathsep.join([str(site), str(tmp_path / "site")])
    with ServerProcess(tmp_path, environment={"PYTHONPATH": path}) as server:
        gm, ama = person(DESKTOP), person()
        ama.join(gm.create(server.link, "Le lagon", "Maëlle", "Les perles"), "Ama")
        ama.do("pearls.enlist", {"Nom": "Nacre"})
        gm.catch_up_with(ama)
        gm.press(gm.panel("table").get_by_label("Des requins rôdent"))
        sea = ama.page.locator('[data-section="pearls"]')
        expect(sea).to_have_text(re.compile(r"Les perles\s*Requins\s*oui"))

        pearls = 0
        for dives, (depth, odds) in enumerate([(1, "83,3"), (5, "16,7"), (2, "66,7")], 1):
            form = ama.offer("pearls.dive")
            ama.fill(form, {"Profondeur": depth})
            expect(form.locator(".odds")).to_contain_text(f"Bonne pêche {odds}")
            ama.press(form.get_by_role("button").last)
            lines = gm.chronicle().filter(has_text="Nacre plonge")
            expect(lines).to_have_count(dives)
            found = int(lines.last.locator(".die").inner_text()) > depth
            pearls = pearls + depth if found else 0
            expect(lines.last).to_contain_text("Bonne pêche" if found else "Bredouille")
            expect(gm.sheet("Nacre").locator("dl")).to_have_text(f"Perles{pearls}")
        ama.look("plugin-player")
        gm.panel("sheets")
        gm.look("plugin-gm")
        ama.panel("sheets").locator("dd button").click()
        expect(ama.page.locator("#actions .offer")).to_have_attribute("data-command", "pearls.dive")
    assert re.findall(r"The game (\w+) cannot be loaded", server.errors.read_text()) == ["wreck"]


@pytest.fixture
def own_look(tmp_path):
    """Installs Pearls as a package with the guide's page files. Returns the installed page.js."""
    page = "\nimport pathlib\nPearls.page = pathlib.Path(__file__).parent / 'page'\n"
    files = {
        "pyproject.toml": FILES["pyproject.toml"],
        "pearls/__init__.py": FILES["pearls.py"] + page,
        **{f"pearls/page/{name}": text for name, text in LOOK.items()},
    }
    install(files, tmp_path / "source", tmp_path / "site")
    return tmp_path / "site/pearls/page/page.js"


def serve(tmp_path):
    # In Python's development mode, the server reads the page's files again at each reload.
    environment = {"PYTHONPATH": str(tmp_path / "site"), "PYTHONDEVMODE": "1"}
    return ServerProcess(tmp_path, environment=environment)


def test_a_strangers_look_is_drawn_live_and_in_the_exported_chronicle(own_look, person, tmp_path):
    with serve(tmp_path) as server:
        ama = person()
        open_table(server, "pearls", Ama=ama)
        ama.do("pearls.enlist", {"Nom": "Nacre"})
        ama.do("pearls.dive", {"Profondeur": 2})
        is_marked(ama, "Nacre plonge", "proven")
        pearls = 2 * (int(ama.chronicle().last.locator(".die").text_content()) > 2)
        necklace = ama.panel("sheets").get_by_role("img", name=f"Perles : {pearls}")
        expect(necklace).to_have_css("letter-spacing", "2px")
        ama.look("plugin-own-look")
        with ama.page.expect_download() as download:
            ama.panel("archives").get_by_role("button", name="À revoir sans serveur").click()
        download.value.save_as(file := tmp_path / "chronicle.html")
        ama.page.goto(file.as_uri())
    ama.panel("sheets")
    ama.page.keyboard.press("End")
    expect(necklace).to_have_css("letter-spacing", "2px")


@pytest.mark.parametrize("lost", ["fetch", "script"])
def test_rolls_wait_for_the_module_and_must_have_its_die_size(own_look, person, tmp_path, lost):
    """A module that the browser does not cache is requested twice, and either may be lost."""
    to_lose = [lost]

    def lose_once(route):
        if route.request.resource_type not in to_lose:
            return route.continue_()
        to_lose.clear()
        return route.abort()

    with serve(tmp_path) as server:
        ama = person()
        open_table(server, "pearls", Ama=ama)
        ama.do("pearls.enlist", {"Nom": "Nacre"})
        ama.do("pearls.dive")
        is_marked(ama, "Nacre plonge", "proven")
        own_look.write_text(LOOK["page.js"].replace("pearls: 6", "pearls: 8"), "utf-8")
        # The log arrives at once, and the module only at the second try.
        ama.page.route("**/assets/games/pearls.*", lose_once)
        ama.page.reload()
        is_marked(ama, "Nacre plonge", "failed")
        is_alarmed(ama, "sides")
        assert not to_lose


def test_a_broken_or_missing_module_gives_way_to_the_generic_look(own_look, person, tmp_path):
    fails = "handles: ['pearls.dive'], situation() { throw new Error('sunk') }"
    broken = ["export default (", "export default 1", f"export default () => ({{ {fails} }})"]
    with serve(tmp_path) as server:
        ama = person()
        open_table(server, "pearls", Ama=ama)
        ama.do("pearls.enlist", {"Nom": "Nacre"})
        for script in [*broken, None]:
            own_look.write_text(script) if script else own_look.unlink()
            ama.page.reload()
            expect(ama.sheet("Nacre").locator("dl")).to_contain_text("Perles")
            ama.do("pearls.dive")
            # A module that never ran has not told its die size.
            is_marked(ama, "Nacre plonge", "unproven" if script == broken[0] else "proven")
            assert ["pearls" in problem for problem in ama.problems] == [True] * bool(script)
            ama.problems.clear()
    assert "The game pearls gets the generic page" in server.errors.read_text()
