"""A definition as a file: reading one that a person may have edited, and writing one for her."""

import json
from typing import Any

from tablee.games import Refusal
from tablee.games.definitions.format import LARGEST_FILE
from tablee.games.definitions.mistakes import invalid

from .decoding import decoded
from .sheet_json import parsed

LARGEST = 4 * LARGEST_FILE
"""It leaves room for indentation."""
_WIDTH = 100


def source_in(content: bytes | str) -> Any:
    """The plain data in it. Raises `Invalid`."""
    if len(content) > LARGEST:
        raise invalid((), "too_large", most=LARGEST_FILE // 1024)
    try:
        return parsed(content if isinstance(content, str) else decoded(content), as_written=True)
    except Refusal as refusal:
        code = "not_a_definition" if refusal.code == "file_not_sheet" else refusal.code
        raise invalid((), code, **refusal.details) from None


def written(source: Any) -> bytes:
    return _laid_out(source, "").encode() + b"\n"


def _laid_out(value: Any, indent: str, before: int = 0) -> str:
    """Indented JSON, in which whatever fits on a line stays on one."""
    line, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if len(indent) + before + len(line) < _WIDTH or not isinstance(value, dict | list) or not value:
        return line
    if isinstance(value, list):
        parts, (start, end) = [_laid_out(each, inner) for each in value], "[]"
    else:
        keys = {key: f"{json.dumps(key, ensure_ascii=False)}: " for key in value}
        parts = [text + _laid_out(value[key], inner, len(text)) for key, text in keys.items()]
        start, end = "{}"
    return f"{start}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{end}"
