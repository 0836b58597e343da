"""The page's files: the bundles in `web/built/`, and the modules that games bring."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from attrs import frozen
from twisted.logger import Logger

from tablee.games import Rules
from tablee.games.contract.language import Texts
from tablee.games.library import Library

WEB = Path(__file__).with_name("web")
_BOOT = (WEB / "boot.js").read_text("utf-8")
BOOT_HASH = f"'sha256-{b64encode(sha256(_BOOT.encode()).digest()).decode()}'"
"""What a content security policy names, to let the one inline script of `index.html` run."""

_IMPORT = re.compile(rb'(?:from|import)"\./([\w.-]+\.js)"')
_REFUSAL = re.compile(rb"""["'`](refusal\.\w*)""")
_INSTALL = """
    <link rel="manifest" href="manifest.webmanifest" crossorigin="use-credentials" />
    <link rel="apple-touch-icon" href="icon-192.png" />"""

_log = Logger()


@frozen
class Page:
    build: str
    """A hash of all that a browser may keep: the files, and the games' texts."""
    files: Mapping[str, bytes]
    """By path, without the hash that a name under `assets/` is given."""
    words: Texts
    """The page's own texts for a table, which `main.js` does not hold."""
    refusals: tuple[str, ...]
    """The keys of refusals that its scripts name, or the starts of those that they put together."""

    def texts_with(self, texts: Texts) -> Texts:
        """All that the page needs at a table. A refusal comes in words, so most are left out."""
        unused = {k for k in texts if k.startswith("refusal.") and not k.startswith(self.refusals)}
        return {**self.words, **{key: pair for key, pair in texts.items() if key not in unused}}


@lru_cache(maxsize=4)
def page_of(library: Library) -> Page:
    """The page of a server that has these games. It is read from disk once."""
    files = {name: built(name) for name in ("worker.js", "reload.js")}
    files |= {path.name: path.read_bytes() for path in (WEB / "install").iterdir()}

    def add(name: str, content: bytes) -> str:
        files[f"assets/{name}"] = content
        return hashed(f"assets/{name}", content)

    games = {
        name: add(f"games/{quote(name, safe='')}.js", module)
        for name, rules in {**library.games, **library.addons}.items()
        if (module := module_of(rules))
    }
    needs: dict[str, list[str]] = {}

    def link(name: str) -> list[str]:
        """Add a bundle, importing others by their hashed names. Returns its path, then theirs."""
        if name not in needs:
            code, imported = built(name), []
            for other in _IMPORT.findall(code):
                imported += (paths := link(other.decode()))
                code = code.replace(b"./" + other, paths[0].replace("assets", ".", 1).encode())
            needs[name] = [add(name, code), *dict.fromkeys(imported)]
        return needs[name]

    links = {"style": link("style.css")[0], "main": link("main.js")[0]}
    later = {
        path.name.split(".")[0]: [each for each in link(path.name) if each != links["main"]]
        for path in sorted(WEB.glob("built/*.later.js"))
    }
    manifest = {"games": games, "ed25519": link("ed25519.js")[0], "later": later}
    kept: list[Any] = [html_of(manifest, **links), {n: _hash(c) for n, c in files.items()}]
    kept += [(g.lobby_order, library.rulebook(name).texts) for name, g in library.games.items()]
    kept += [dict(addon.texts) for addon in library.addons.values()]
    words = json.loads(built("table-words.json"))
    build = _hash(json.dumps([*kept, words], sort_keys=True).encode())
    files["index.html"] = html_of({"build": build, **manifest}, install=_INSTALL, **links).encode()
    refusals = {key.decode() for content in files.values() for key in _REFUSAL.findall(content)}
    return Page(build, files, words, tuple(refusals))


def html_of(manifest: Mapping[str, Any], **values: str) -> str:
    """`index.html`, filled in. The values are markup; the manifest is escaped here."""
    icon = data_url("image/svg+xml", (WEB / "icon.svg").read_bytes())
    defaults = {"language": "fr", "title": "Tablée", "policy": "", "install": "", "icon": icon}
    escaped = json.dumps(manifest).replace("<", "\\u003c")
    template = Template((WEB / "index.html").read_text("utf-8"))
    return template.substitute(defaults | values, manifest=escaped, boot=_BOOT)


def hashed(name: str, content: bytes) -> str:
    stem, _, ending = name.rpartition(".")
    return f"{stem}.{_hash(content)}.{ending}"


def built(name: str) -> bytes:
    return (WEB / "built" / name).read_bytes()


def module_of(rules: Rules) -> bytes | None:
    """A game's `page.js`, with its `page.css` appended as an export. None if it has none."""
    if rules.page is None:
        return None
    try:
        script, style = Path(rules.page, "page.js"), Path(rules.page, "page.css")
        css = style.read_text("utf-8") if style.exists() else ""
        return script.read_bytes() + f"\nexport const tableeStyle = {json.dumps(css)};\n".encode()
    except (OSError, TypeError, ValueError) as error:
        _log.warn("The game {name} gets the generic page: {error}", name=rules.name, error=error)
        return None


def data_url(content_type: str, content: bytes) -> str:
    return f"data:{content_type};base64,{b64encode(content).decode()}"


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]
