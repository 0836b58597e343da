"""The YAML at the head of a Markdown file."""

import re
from collections.abc import Mapping
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.error import YAMLError

from tablee.games import Refusal

LONGEST = 100_000
_FENCED = re.compile(r"\A\n*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"^[^\s:#][^\n:]*+:(?:\s|$)", re.MULTILINE)
_PLAY = re.compile(r"^play:", re.MULTILINE)


class _NoAliases(Composer):
    """With aliases, a few lines can stand for billions of values."""

    def return_alias(self, node: Any) -> Any:
        raise ComposerError(None, None, "aliases are not read", node.start_mark)


def _yaml() -> YAML:
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer, yaml.max_depth = _NoAliases, 16
    yaml.default_flow_style, yaml.width, yaml.allow_duplicate_keys = False, LONGEST, True
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    return yaml


def split(text: str) -> tuple[str, str]:
    """A file's front matter, which may be empty, and the rest. Prose between two rules is none."""
    found = _FENCED.match(text)
    is_yaml = found and (_KEY.search(found[1]) or not found[1].strip())
    return (found[1], text[found.end() :]) if found and is_yaml else ("", text)


def parsed(written: str) -> dict[Any, Any] | None:
    """Its properties, or None if it cannot be read: a note still opens then, as in Obsidian. But
    what was meant to be played is not dropped in silence."""
    if len(written) > LONGEST:
        raise Refusal("too_long", field="YAML", most=LONGEST)
    try:
        properties = _yaml().load(written) if written.strip() else {}
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError) as error:
        if not _PLAY.search(written):
            return None
        mark = getattr(error, "problem_mark", None)
        raise Refusal("bad_front_matter", line=mark.line + 2 if mark else 1) from error
    return properties if isinstance(properties, dict) else None


def dumped(properties: Mapping[Any, Any]) -> str:
    written = StringIO()
    _yaml().dump(dict(properties), written)
    return written.getvalue()
