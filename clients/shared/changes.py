"""Puts a view's sections together from changes. docs/program/protocol.md has the format."""

from typing import Any

from tablee.events.serialize import pack, unpack


def _changed(old: Any, change: Any) -> Any:
    if isinstance(change, dict):
        new = dict(old)
        for name, inner in change.items():
            if inner == []:
                del new[name]
            elif isinstance(inner, list) and len(inner) == 3:
                pairs = list(new.items())
                pairs.insert(list(new).index(inner[1]), (name, inner[0]))
                new = dict(pairs)
            else:
                new[name] = _changed(old.get(name), inner)
        return new
    if len(change) == 1:
        return change[0]
    items: list[Any] = []
    for at, step in zip(change[::2], change[1::2], strict=True):
        if at is None:
            items.append(step)
        elif isinstance(step, int):
            items += old[at : at + step]
        else:
            items.append(_changed(items[-1] if at < 0 else old[at], step))
    return items


class ReceivedSections:
    """The sections as the server last sent them. They are kept packed, so that a caller who alters
    her view does not alter what the next change applies to."""

    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}

    def take(self, message: dict[str, Any], *, is_first: bool = False) -> dict[str, Any]:
        """The sections that a `view` message changes, each of them whole. `is_first` is for the
        first of a connection."""
        sections, packed = dict(message["sections"]), self._packed
        if is_first and not message.get("kept"):
            packed.pop("table", None)
        # The first view with `table` is whole, so what it lacks has gone. Any before it failed.
        if "table" in sections and "table" not in packed:
            sections |= dict.fromkeys(packed.keys() - {*sections, *message.get("changes", ())})
        for name, section in sections.items():
            if section is None:
                packed.pop(name, None)
            else:
                packed[name] = pack(section)
        for name, change in message.get("changes", {}).items():
            packed[name] = pack(_changed(unpack(packed[name]) if name in packed else [], change))
            sections[name] = unpack(packed[name])
        return sections
