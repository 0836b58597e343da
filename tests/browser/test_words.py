"""Every word of the page exists in French and in English.

Keys that are put together as the page runs are checked by the other tests here: a missing one is
an error in the console.
"""

import json
import re
from pathlib import Path

from tablee.clients.installed import installed_library

ROOT = Path(__file__).parents[2]
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for folder in ("clients/web", "games/bundled")
    for path in (ROOT / folder).rglob("*.js")
    if path.parent.name != "built"
}
STRING = r'"(?:[^"\\\n]|\\.)*"'
ENTRY = re.compile(rf'"(\w+\.[\w.]+)": (\[\s*{STRING}(?:,\s*{STRING})*),?\s*\]')
WORDS = [
    (key, json.loads(texts + "]"))
    for code in SOURCES.values()
    for key, texts in ENTRY.findall(code)
]


def test_each_text_has_both_languages_and_the_same_blanks():
    assert len(WORDS) > 200
    for key, texts in WORDS:
        assert len(texts) == 2 and all(texts), key
        french, english = (set(re.findall(r"\{\w+\}", text)) for text in texts)
        assert french == english, key


def test_no_module_uses_a_key_that_is_missing():
    library = installed_library()
    known = {key for key, _ in WORDS}
    for game in library.games:
        known |= library.rulebook(game, list(library.addons)).texts.keys()
    used = {
        (name, key)
        for name, code in SOURCES.items()
        for call in re.findall(r'(?<![\w.])t\(([^,()`]*)|("page\.[\w.]+")', code)
        for key in re.findall(r'(?<!== )"(\w+\.[\w.]+)"', "".join(call))
    }
    assert len(used) > 200
    assert {(name, key) for name, key in used if key not in known} == set()
