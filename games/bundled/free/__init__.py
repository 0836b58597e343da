"""A table with no rules: dice, characters and initiative. Its GM can give it a definition later."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablee import games as t
from tablee.games.bundled.custom import Adopted, DefinedGame

from . import initiative
from .initiative import INITIATIVE
from .texts import TEXTS

_commands = t.Commands()


def _creation_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.game.definition(scene) is None:
        yield from t.creation_forms(scene, [t.Text("name", 60)], scene.characters())


@_commands.add("free.make_character", t.GM_AND_PLAYERS, "play", _creation_forms)
def make_character(act: t.Act, seat: str, name: str) -> None:
    act.emit(t.CharacterAdded(act.new_id("c"), name, seat))


class FreeTable(DefinedGame):
    name = "free"
    oldest_version = 1
    lobby_order = 1
    events = (*DefinedGame.events, *initiative.EVENTS)
    projections = (*DefinedGame.projections, INITIATIVE)
    commands = (*DefinedGame.commands, *_commands, *initiative.commands)
    lead = ("roll", "say", "free.roll_initiative", "free.end_turn", *DefinedGame.lead)
    minor = (*DefinedGame.minor, "free.give_initiative", "free.leave_initiative")
    texts = {**DefinedGame.texts, **TEXTS}

    def sections(self, scene: t.Scene) -> Mapping[str, Any]:
        now = scene[INITIATIVE]
        if not now.running:
            return super().sections(scene)
        scores = {each: now.scores[each] for each in scene[t.TURNS].order if each in now.scores}
        return {**super().sections(scene), "free.initiative": {"die": now.die, "scores": scores}}

    def react(self, act: t.Act, event: t.Event) -> None:
        if isinstance(event, Adopted) and act[INITIATIVE].running:
            initiative.end_initiative(act)
        super().react(act, event)

    def advance(self, act: t.Act) -> None:
        initiative.advance(act)
        super().advance(act)


GAME = FreeTable()
