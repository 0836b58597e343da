"""Writing a character's sheet as a JSON file, and reading one that a person may have edited.

The reader accepts other spellings of a value. The game's own fields then check the value itself.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from tablee.events.serialize import to_plain
from tablee.games import (
    Choice,
    Choices,
    Field,
    Flag,
    Number,
    Order,
    Refusal,
    Rows,
    SheetFormat,
    Text,
    Texts,
)
from tablee.games.contract.normalizing import normalize
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features.sheet_files import NAME
from tablee.games.reports.text_match import normalized

from .decoding import decoded

FORMAT = "tablee.sheet"
VERSION = 1
_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,9})(?:[.,]00?)?")
_FENCE = re.compile(r"^```\w*(?=\s|\Z)", re.MULTILINE)
_FLAGS = {
    **dict.fromkeys(("true", "vrai", "yes", "oui", "1"), True),
    **dict.fromkeys(("false", "faux", "no", "non", "0"), False),
}


def write(game: str, name: str, sheet: Mapping[str, Any]) -> bytes:
    file = {"format": FORMAT, "version": VERSION, "game": game, "name": name, "sheet": sheet}
    return json.dumps(to_plain(file), ensure_ascii=False, indent=2).encode() + b"\n"


def read(content: bytes, rulebook: Rulebook, format_: SheetFormat | None = None) -> dict[str, Any]:
    """The `name` and `sheet` that `import_sheet` takes."""
    format_ = format_ or rulebook.game.sheet_format
    if format_ is None:
        raise Refusal("no_sheets")
    file = parsed(decoded(content))
    if isinstance(file, list) and file and all(map(_is_sheet_file, file)):
        if len(file) > 1:
            raise Refusal("file_several", count=len(file))
        (file,) = file
    if not _is_sheet_file(file):
        raise Refusal("file_not_sheet")
    reader = _Reader(rulebook.texts)
    if reader.value(Number("version", 1, 10**9, default=1), file, "") > VERSION:
        raise Refusal("file_newer")
    game = reader.value(Text("game", 60), file, "")
    if game.casefold() != (format_.game or rulebook.game.name).casefold():
        raise Refusal("file_other_game", theirs=game, ours=rulebook.game.name)
    if not isinstance(file.get("sheet"), dict):
        raise Refusal("bad_argument" if "sheet" in file else "missing_argument", field="sheet")
    name = reader.value(NAME, file, "")
    return {"name": name, "sheet": reader.values(format_.fields, file["sheet"], "sheet.")}


def _is_sheet_file(value: Any) -> bool:
    named = value.get("format") if isinstance(value, dict) else None
    return isinstance(named, str) and named.strip().casefold() == FORMAT


def parsed(text: str, *, as_written: bool = False) -> Any:
    """The JSON in a file that a person may have edited. Keys are put in lower case, unless
    `as_written`."""
    if not text.strip():
        raise Refusal("file_empty")
    # Remove the Markdown fence of a sheet pasted from a chat, without changing line numbers.
    text = _FENCE.sub("", text)
    try:
        return json.loads(
            text, object_pairs_hook=partial(_without_repeats, as_written), strict=False
        )
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "[", "/")):
            raise Refusal("file_not_sheet") from error
        if not (rest := text[error.pos :].strip()):
            raise Refusal("file_cut_short") from error
        line = len(re.findall(r"\r\n?|\n", text[: error.pos])) + 1
        raise Refusal("file_not_json", line=line, near=rest.splitlines()[0][:30]) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("file_not_sheet") from error


def _without_repeats(as_written: bool, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        name = key if as_written else key.strip().casefold()
        if name in values and values[name] != value:
            raise Refusal("file_key_twice", key=name[:40])
        values[name] = value
    return values


class _Reader:
    """Reads a sheet's fields. A refusal names the place, as `sheet.items[2].uses`, from 1."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts

    def values(self, fields: Sequence[Field], given: dict[str, Any], path: str) -> dict[str, Any]:
        known = {each.name.casefold() for each in fields}
        if stray := next((key for key in given if key not in known), None):
            keys = ", ".join(each.name for each in fields)
            raise Refusal("file_unknown_key", key=path + stray[:40], keys=keys)
        return {each.name: self.value(each, given, path) for each in fields}

    def value(self, field: Field, given: dict[str, Any], path: str) -> Any:
        place = path + field.name
        value = self._respelled(field, given.get(field.name.casefold()), place)
        is_blank = value is None and field.name.casefold() in given
        if is_blank and isinstance(field, Number) and not field.optional:
            # Refuse a blank number: it was more likely deleted by mistake than meant as a default.
            raise Refusal("missing_argument", field=place)
        try:
            checked = field.read({field.name: value})
        except Refusal as refusal:
            if refusal.code == "not_a_choice" and isinstance(field, Choice | Choices):
                options = ", ".join(field.options)
                raise Refusal("file_choice", key=place, value=_shown(value), of=options) from None
            raise Refusal(refusal.code, **refusal.details | {"field": place}) from None
        # Leave an empty value empty: the command fills it in, as it does for any form.
        return None if value is None and field.default is None else checked

    def _respelled(self, field: Field, value: Any, place: str) -> Any:
        if isinstance(value, str):
            value = normalize("NFC", value).strip() or None
        if value is None:
            return None
        match field:
            case Number():
                return _whole(value, place)
            case Flag() if isinstance(value, str | int):
                return _FLAGS.get(str(value).casefold(), value)
            case Text() if type(value) is int:
                return str(value)
            case Choice():
                return self._option(field, value)
            case Choices() | Order() if isinstance(value, list):
                return [self._option(field, each) for each in value]
            case Rows() if isinstance(value, list | dict):
                return self._rows(field, value if isinstance(value, list) else [value], place)
        return value

    def _option(self, field: Choice | Choices | Order, value: Any) -> Any:
        """The option that a value means, which may be written as the page shows it."""
        if not isinstance(value, str) or value in field.options:
            return value
        # Where a field takes free text, do not translate: "Feu" need not be the game's fire.
        own_words = isinstance(field, Choice) and field.other
        for option in field.options:
            shown = () if own_words else self._texts.get(f"term.{option}", ())
            if normalized(value) in map(
                normalized, (option, field.options[option] or option, *shown)
            ):
                return option
        return value

    def _rows(self, field: Rows, rows: list[Any], place: str) -> list[Any]:
        read = []
        for number, row in enumerate(rows, 1):
            if isinstance(row, str):
                row = {field.fields[0].name.casefold(): row}
            if not isinstance(row, dict):
                raise Refusal("bad_argument", field=f"{place}[{number}]")
            read.append(self.values(field.fields, row, f"{place}[{number}]."))
        return read


def _whole(value: Any, place: str) -> int:
    if type(value) is int:
        return value
    written = normalize("NFKC", str(value)).replace("−", "-").replace("–", "-")
    if match := _WHOLE.fullmatch(written):
        return int(match[1] + match[2])
    raise Refusal("file_number", key=place, value=_shown(value))


def _shown(value: Any) -> str:
    return (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))[:40]
