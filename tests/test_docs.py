"""The manual's links lead somewhere, and the README leads to every page."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_file_and_heading(page):
    broken = []
    without_code = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", without_code):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_names_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if path not in prose(PAGES[0])] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_into_the_source_exists(page):
    folders = "server|clients|games|projections|events|tests|deploy"
    paths = re.findall(rf"`((?:{folders})/[\w/-]+(?:/|\.py|\.m?js|\.txt))`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []
