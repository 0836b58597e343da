"""Playing an entry: the commands that it holds ready are given in turn, as one step for undo.

`play_entry` carries those commands in its arguments and never reads the binder. So `verify` runs
it again like any other command, even from an archive that withholds the binder.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from tablee.events.record import GM
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Field, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Given, Preparable, Scene

from .events import EntryPlayed

MOST_PREPARED = 40
_LONGEST_JSON = 48_000
"""So that `play_entry` fits in a socket's message. The same goes for `_DEEPEST` and `_WIDEST`."""
_DEEPEST = 6
_WIDEST = 256

commands = Commands()


def _is_plain(value: Any, depth: int) -> bool:
    if isinstance(value, dict):
        has_names = all(isinstance(key, str) and key != "__proto__" for key in value)
        return has_names and _is_plain(list(value.values()), depth)
    if isinstance(value, list | tuple):
        fits = depth > 0 and len(value) <= _WIDEST
        return fits and all(_is_plain(each, depth - 1) for each in value)
    return abs(value) < 2**53 if isinstance(value, int) else isinstance(value, str | None)


@frozen
class Prepared(Field):
    """A list of `{command, args}`, in plain data."""

    KIND = "prepared"

    def check(self, value: Any) -> tuple[dict[str, Any], ...]:
        if not (isinstance(value, list | tuple) and _is_plain(value, _DEEPEST)):
            raise Refusal("bad_prepared")
        for each in value:
            is_shaped = isinstance(each, dict) and each.keys() <= {"command", "args"}
            if not (is_shaped and isinstance(each.get("command"), str)):
                raise Refusal("bad_prepared")
            if not isinstance(each.get("args") or {}, dict):
                raise Refusal("bad_prepared")
        written = json.dumps(value, ensure_ascii=False)
        if len(value) > MOST_PREPARED or len(written.encode(errors="replace")) > _LONGEST_JSON:
            raise Refusal("too_much_prepared", most=MOST_PREPARED)
        Text(self.name, _LONGEST_JSON, lines=True).check(written)
        return tuple({"command": each["command"], "args": each.get("args") or {}} for each in value)


def preparable(scene: Scene) -> dict[str, Preparable]:
    return {each.command: each for rules in scene.rulebook.rules for each in rules.preparable}


def fields_of(scene: Scene, it: Preparable) -> Sequence[Field]:
    if it.fields:
        return it.fields(scene)
    return next(iter(scene.rulebook.commands[it.command].forms(scene))).fields


def check_prepared(scene: Scene, prepared: Iterable[Mapping[str, Any]]) -> None:
    """Check the arguments. Another game's command is let be, so that its adventure imports."""
    for each in prepared:
        if it := preparable(scene).get(each["command"]):
            Form(fields_of(scene, it)).read(each["args"])


_PLAY = Form([Text("entry", 40, optional=True), Prepared("play")])


@commands.add("play_entry", GM_ONLY, "past", _PLAY)
def play_entry(act: Act, entry: str, play: Sequence[Mapping[str, Any]]) -> Iterator[Given]:
    if not play:
        raise Refusal("nothing_prepared")
    # This event is for the GMs alone, and so keeps the command's arguments from the players.
    act.emit(EntryPlayed(entry or None), (GM,))
    before = len(act.drafts)
    for each in play:
        if not (it := preparable(act).get(each["command"])):
            raise Refusal("not_preparable", command=each["command"][:60])
        args = Form(fields_of(act, it)).read(each["args"])
        yield from it.give(act, args) if it.give else [(it.command, args)]
    if len(act.drafts) == before:
        raise Refusal("already_played")
