"""Turning on an add-on in mid-campaign. It stays on: its events could not be read without it."""

from collections.abc import Iterator

from tablee.events.table import AddonAdded
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choice
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Feature, Scene

commands = Commands()


def _forms(scene: Scene) -> Iterator[Form]:
    if spare := scene.rulebook.spare:
        yield Form([Choice("addon", spare, default=spare[0])])


@commands.add("add_addon", GM_ONLY, "table", _forms)
def add_addon(act: Act, addon: str) -> None:
    act.emit(AddonAdded(addon))


class Addons(Feature):
    name = "tablee.addons"
    commands = tuple(commands)
