"""An event as a line of the chronicle, from the same `event.*` templates that the page fills.

The values are never read as template or markup.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from tablee.games.contract.language import LANGUAGES, Texts

_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
_OPTIONAL = re.compile(r"\[(.*?)\]", re.DOTALL)
SOMEONE = ("quelqu’un", "someone")


class Style:
    """Plain text. Another format says how it escapes words, and how it stresses escaped ones."""

    def words(self, text: str) -> str:
        return text

    def strong(self, escaped: str) -> str:
        return escaped

    def dropped(self, escaped: str) -> str:
        return f"({escaped})"


@frozen
class Narrator:
    """Fills in templates. `seats` and `characters` give names by id, and may grow meanwhile."""

    texts: Texts
    language: str
    seats: Mapping[str, str]
    characters: Mapping[str, str]
    style: Style = Style()

    def line(self, body: Mapping[str, Any]) -> str:
        """The line for an unpacked body. Empty for an event that the chronicle leaves out."""
        kind, data = body["type"], body["data"]
        template = self.text(f"event.{kind}")
        if template is None:
            name = re.sub(r"^\w+\.", "", kind).replace("_", " ")
            return f"{self.style.words(name)} · {self._shown(data, None)}"
        if kind == "rolled":
            # A free roll shows its formula as typed, and the number that got its verdict.
            total = data.get("compared", data["total"])
            data = {**data, "expr": data.get("typed", data["expr"]), "total": total}
        return self.fill(template, {"by": body.get("by"), **data})

    def reason(self, body: Mapping[str, Any]) -> str | None:
        """An override's reason: a GM's as she wrote it, the server's in the reader's language."""
        given: str | None = body.get("override")
        return given and (self.text(f"reason.{given}") or given)

    def fill(self, template: str, values: Mapping[str, Any]) -> str:
        parts = enumerate(_OPTIONAL.split(template))
        return "".join(self._filled(part, values, optional=at % 2 == 1) for at, part in parts)

    def text(self, key: str) -> str | None:
        return self.in_language(self.texts[key]) if key in self.texts else None

    def in_language(self, pair: tuple[str, str]) -> str:
        return pair[LANGUAGES.index(self.language)]

    def term(self, value: Any) -> str:
        """A word of the rules, or a user's own word as it is."""
        return self.text(f"term.{_written(value)}") or _written(value)

    def _name(self, value: Any, kind: str) -> str:
        names = self.seats if kind == "seat" else self.characters
        return names.get(value) or self.in_language(SOMEONE)

    def _filled(self, part: str, values: Mapping[str, Any], *, optional: bool) -> str:
        pieces, filled = _SLOT.split(part), []
        for literal, name, kind in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            value: Any = values.get(name)
            if _is_empty(value, kind):
                if optional:
                    return ""
                filled.append(self.style.words(literal))
                continue
            filled.append(self.style.words(self._elided(literal, value, kind)))
            if kind == "dice":
                filled.append(self._dice(value, values.get("dropped") if name == "dice" else ()))
            else:
                filled.append(self._shown(value, kind))
        return "".join(filled) + self.style.words(pieces[-1])

    def _elided(self, literal: str, value: Any, kind: str | None) -> str:
        """The text before a name, with the French "de" shortened to "d’" before a vowel."""
        if self.language != "fr" or kind not in ("seat", "character"):
            return literal
        name = self._name(value[0] if isinstance(value, list | tuple) else value, kind)
        vowel = unicodedata.normalize("NFD", name)[0].lower() in "aeiouœæ"
        return re.sub(r"(?<![^ ])de $", "d’", literal) if vowel else literal

    def _dice(self, faces: Sequence[int], dropped: Sequence[int] | None) -> str:
        shown = [self.style.words(str(face)) for face in faces]
        left_out = set(dropped or ())
        return " ".join(
            self.style.dropped(face) if at in left_out else face for at, face in enumerate(shown)
        )

    def _shown(self, value: Any, kind: str | None) -> str:
        if kind in ("if", "unless"):
            return ""
        if isinstance(value, list | tuple):
            return ", ".join(self._shown(each, kind) for each in value)
        words, strong = self.style.words, self.style.strong
        match kind:
            case "seat" | "character":
                return strong(words(self._name(value, kind)))
            case "strong":
                return strong(words(_written(value)))
            case "term":
                return words(self.term(value))
            case "option":
                return words(self.text(f"option.{value}") or value)
            case "field" if isinstance(value, Mapping):
                return f"{self._shown(value['name'], kind)} ({self._shown(value['value'], 'term')})"
            case "field":
                return words(self.text(f"field.{value}") or value)
            case "verdict":
                return strong(words(self.term(value)))
            case "signed":
                return words(_signed(value))
            case "modifier":
                return words(f"{self.term(value['source'])} {_signed(value['amount'])}")
            case "name":
                uses = value.get("uses")
                return words(value["name"] if uses is None else f"{value['name']} (×{uses})")
        if isinstance(value, Mapping):
            return self._shown([each for each in value.values() if each is not None], None)
        return words(_written(value))


def _is_empty(value: Any, kind: str | None) -> bool:
    if kind == "unless":
        return bool(value)
    return value is None or value in ("", [], ()) or (kind in ("if", "signed") and not value)


def _signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"


def _written(value: Any) -> str:
    if isinstance(value, bytes):
        return value.hex()
    return str(value).lower() if isinstance(value, bool) else str(value)
