"""From plain data to a `Definition`: each value of the wrong shape is named, and each part gets
the id under which sheets and rolls keep it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from tablee.games.contract.names import seen

from .format import FORMAT, Definition, Named
from .mistakes import Invalid, Mistakes, Path, invalid
from .words import words_in

_RESERVED = {
    *("name", "seat", "reason", "faces", "character", "roll", "check", "turn", "about", "secret"),
    *("move", "dice", "camp", "total", "language", "rules", "face", "sides", "round", "max"),
}
"""No id is one of these, since ids name the fields of forms, beside the commands' own."""
_WHOLE = re.compile(r"\s*[-+]?[0-9]{1,12}\s*")
_PLAIN_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")
_ID = re.compile(r"[^\W_]\w*")
_UNPRINTABLE = re.compile("[\0-\b\v\f\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_KINDS: dict[type, tuple[type, str]] = {
    inspect.StructType: (dict, "object"),
    inspect.DictType: (dict, "object"),
    inspect.ListType: (list, "list"),
    inspect.StrType: (str, "text"),
    inspect.IntType: (int, "number"),
    inspect.BoolType: (bool, "tick"),
}


@cache
def _shape() -> inspect.Type:
    return inspect.type_info(Definition)


def read(source: Any) -> Definition:
    """Raises `Invalid`."""
    if not isinstance(source, dict) or source.get("format") != FORMAT:
        raise invalid((), "not_a_definition")
    if isinstance(version := source.get("version"), int) and version > 1:
        raise invalid(("version",), "newer")
    mistakes = Mistakes()
    tidy = _checked({k: v for k, v in source.items() if k != "$schema"}, _shape(), (), mistakes)
    mistakes.raise_any()
    definition = msgspec.convert(tidy, Definition)
    # These share one set of ids, since a formula or an effect may name any of them.
    fields = [
        pair
        for key in ("sheet", "group", "conditions")
        for pair in _placed(getattr(definition, key), (key,))
    ]
    _give_ids(fields, mistakes)
    _give_ids_within(definition, (), mistakes)
    mistakes.raise_any()
    return definition


def _checked(value: Any, kind: Any, path: Path, mistakes: Mistakes) -> Any:
    with mistakes.noted():
        return _as(value, kind, path, mistakes)
    return None


def _bare(kind: Any) -> Any:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _as(value: Any, kind: Any, path: Path, mistakes: Mistakes) -> Any:
    kinds = [_bare(each) for each in getattr(_bare(kind), "types", [kind])]
    if isinstance(kinds[0], inspect.AnyType):
        return value
    if isinstance(kinds[0], inspect.LiteralType):
        for each in kinds[0].values:
            if str(each) == str(value).strip().lower():
                return each
        raise invalid(path, "not_among", among=", ".join(map(str, kinds[0].values)))
    by_type = {_KINDS[type(each)][0]: each for each in kinds if type(each) in _KINDS}
    value = _coerced(value, list(by_type))
    match kind := by_type.get(type(value)):
        case inspect.StructType():
            return _struct(value, kind, path, mistakes)
        case inspect.IntType() if not (kind.ge or 0) <= value <= (kind.le or 0):
            raise invalid(path, "out_of_range", least=kind.ge or 0, most=kind.le or 0)
        case inspect.StrType():
            return _text(value, kind, path)
        case inspect.ListType() | inspect.DictType() if len(value) > (kind.max_length or 0):
            raise invalid(path, "too_many", most=kind.max_length or 0)
        case inspect.ListType():
            return [_checked(v, kind.item_type, (*path, i), mistakes) for i, v in enumerate(value)]
        case inspect.DictType() if any(map(_UNPRINTABLE.search, value)):
            raise invalid(path, "bad_character")
        case inspect.DictType():
            return {k: _checked(v, kind.value_type, (*path, k), mistakes) for k, v in value.items()}
        case None:
            wanted = "formula" if {int, str} <= by_type.keys() else _KINDS[type(kinds[0])][1]
            raise invalid(path, f"expected_{wanted}")
    return value


def _coerced(value: Any, types: Sequence[type]) -> Any:
    """A number that was typed as text, or the reverse, as what its place takes."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if int in types and isinstance(value, str) and _PLAIN_WHOLE.fullmatch(value):
        return int(value)
    if type(value) in types:
        return value
    if int in types and isinstance(value, str) and _WHOLE.fullmatch(value):
        return int(value)
    return str(value) if str in types and type(value) in (int, float) else value


def _text(value: str, kind: inspect.StrType, path: Path) -> str:
    if len(value) > (kind.max_length or 0):
        raise invalid(path, "too_long", most=kind.max_length or 0)
    if _UNPRINTABLE.search(value):
        raise invalid(path, "bad_character")
    if kind.min_length and not seen(value).strip():
        raise invalid(path, "missing")
    return " ".join(value.split()) if kind.min_length else value.strip()


def _struct(given: Any, kind: inspect.StructType, path: Path, mistakes: Mistakes) -> Any:
    fields = {each.encode_name: each for each in kind.fields}
    for key in given:
        if key not in fields:
            close = get_close_matches(key[:60].lower(), fields, 1)
            keys = close[0] if close else ", ".join(fields)
            mistakes.add((*path, key), "unknown_key", key=key[:60], keys=keys)
    tidy = {}
    for key, field in fields.items():
        # A form leaves what is not filled in as an empty text.
        if (value := given.get(key)) is not None and not (
            isinstance(value, str) and not value.strip()
        ):
            tidy[key] = _checked(value, field.type, (*path, key), mistakes)
        elif field.required:
            mistakes.add((*path, key), "missing")
    return tidy


def _placed(parts: Any, path: Path) -> list[tuple[Path, Any]]:
    return [((*path, index), each) for index, each in enumerate(parts)]


def _give_ids_within(part: msgspec.Struct, path: Path, mistakes: Mistakes) -> None:
    for key in part.__struct_fields__:
        parts = getattr(part, key)
        if isinstance(parts, list) and parts and isinstance(parts[0], Named):
            _give_ids(_placed(parts, (*path, key)), mistakes)
            for at, each in _placed(parts, (*path, key)):
                _give_ids_within(each, at, mistakes)


def _give_ids(parts: Sequence[tuple[Path, Named]], mistakes: Mistakes) -> None:
    """Give an id, made from its name, to each part that has none. Names and ids must differ."""
    taken, names = set(_RESERVED), set()
    for path, each in parts:
        if (name := words_in(each.name) or each.name) in names:
            mistakes.add((*path, "name"), "named_twice", name=each.name)
        names.add(name)
        if each.id and (each.id in taken or not _ID.fullmatch(each.id)):
            mistakes.add((*path, "id"), "bad_id", id=each.id)
        taken.add(each.id)
    for _, each in parts:
        stem = "_".join(filter(str.isalnum, words_in(each.name)))[:60] or "x"
        number = 1
        while not each.id:
            if (id_ := stem if number == 1 else f"{stem}_{number}") not in taken:
                each.id = id_
            number += 1
        taken.add(each.id)


def find(parts: Sequence[Any], reference: str, path: Path) -> Any:
    """The part of that name or, failing that, of that id. Raises `Invalid`."""
    words = words_in(reference)
    for each in parts:
        if words_in(each.name) == words and (words or each.name == reference):
            return each
    for each in parts:
        if each.id == reference:
            return each
    names = ", ".join(each.name for each in parts[:20]) or "—"
    raise invalid(path, "not_found", name=reference[:60], among=names)


def found(parts: Sequence[Any], reference: str) -> Any:
    """As `find`, or None."""
    with suppress(Invalid):
        return find(parts, reference, ())
    return None
