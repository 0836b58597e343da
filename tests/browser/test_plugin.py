"""The example in the guide to adding a game is installed with pip, tested and played."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.process import ServerProcess

GUIDE = (Path(__file__).parents[2] / "docs/program/games.md").read_text("utf-8")
FILES = dict(re.findall(r"^`([\w.]+)`\n\n```\w+\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL))


def install(files, source, target):
    for name, text in files.items():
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
    assert re.findall(r"The game (\w+) cannot be loaded", server.errors.read_text()) == ["wreck"]
