"""The page's own modules and style sheets as `data:` addresses, for a file that has no server."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from mimetypes import guess_type

ENTRY = "tablee/replay/offline.js"

_WEB = files("tablee.clients") / "web"
_ROOT = "tablee/"
_FEATURE = re.compile(r'feature as \w+ \} from "\./([^"]+)"')
_EXPORTED = re.compile(r"^export (?:const|function|async function) (\w+)", re.MULTILINE)
_IMPORT = re.compile(r"""(\bfrom\s*|\bimport\s*\(?\s*)(["`])(\.{1,2}/[^"`]*)\2""")
_STYLES = re.compile(r'\bloadStyles\("([^"]+)"\)')
_LINKED = re.compile(r'<link rel="stylesheet" href="([^"]+)"')
_CSS_URL = re.compile(r"""\burl\(["']?([\w./-]+)["']?\)""")


@cache
def modules() -> dict[str, str]:
    """An import map. A `data:` module has no folder, so its imports are given whole names."""
    found: dict[str, str] = {}
    wanted = [ENTRY.removeprefix(_ROOT)]
    while wanted:
        path = wanted.pop()
        if _ROOT + path not in found:
            linked = _link(_source(path), posixpath.dirname(path), wanted)
            found[_ROOT + path] = data_address("text/javascript", linked.encode())
    return found


@cache
def style_sheets() -> list[str]:
    return [_style_sheet(path) for path in _LINKED.findall(_read("index.html").decode())]


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _source(path: str) -> str:
    """A table's features talk to its server, so each gives way to one that draws nothing."""
    source = _read(path).decode()
    if path not in _FEATURE.findall(_read("features.js").decode()):
        return source
    return "\n".join(
        f"export const {name} = {'{}' if name == 'feature' else '() => undefined'};"
        for name in _EXPORTED.findall(source)
    )


def _link(source: str, folder: str, wanted: list[str]) -> str:
    def renamed(found: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(folder, found[3]))
        wanted.extend(_modules_at(path))
        return f"{found[1]}{found[2]}{_ROOT}{path}{found[2]}"

    # Comments import types, from files that the page never loads.
    code = re.sub(r"^/\*\* @import .*\*/$", "", source, flags=re.MULTILINE)
    styled = _STYLES.sub(lambda found: f'loadStyles("{_style_sheet(found[1])}")', code)
    return _IMPORT.sub(renamed, styled)


def _modules_at(path: str) -> Iterator[str]:
    """A name that is only known when the page runs may be any of its folder's."""
    folder = posixpath.dirname(path)
    if "${" in path:
        names = sorted(each.name for each in _WEB.joinpath(folder).iterdir())
        yield from (posixpath.join(folder, name) for name in names if name.endswith(".js"))
    elif _WEB.joinpath(path).is_file():
        yield path


def _style_sheet(path: str) -> str:
    def inlined(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[1]))
        kind = guess_type(target)[0] or "application/octet-stream"
        return f'url("{data_address(kind, _read(target))}")'

    return data_address("text/css", _CSS_URL.sub(inlined, _read(path).decode()).encode())


def _read(path: str) -> bytes:
    return _WEB.joinpath(path).read_bytes()
