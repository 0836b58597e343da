"""Named numbers that the GM keeps in sight of the table."""

from collections.abc import Iterator

from tablee.events.play import CounterRemoved, CounterSet
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.evening import COUNTERS

MOST_COUNTERS = 30

commands = Commands()


def _value(default: int) -> Number:
    return Number("value", -1_000_000, 1_000_000, default=default)


def _add_forms(scene: Scene) -> Iterator[Form]:
    full = len(scene[COUNTERS]) >= MOST_COUNTERS
    blocked = Refusal("too_many", most=MOST_COUNTERS) if full else None
    yield Form([Text("name", 60), _value(0)], blocked=blocked)


@commands.add("add_counter", GM_ONLY, "table", _add_forms)
def add_counter(act: Act, name: str, value: int) -> None:
    act.emit(CounterSet(act.new_id("n"), name, value))


def _set_forms(scene: Scene) -> Iterator[Form]:
    for id_, counter in scene[COUNTERS].items():
        yield Form([_value(counter.value)], aim={"counter": id_}, subject=counter.name)


@commands.add("set_counter", GM_ONLY, "table", _set_forms)
def set_counter(act: Act, counter: str, value: int) -> None:
    act.emit(CounterSet(counter, act[COUNTERS][counter].name, value))


def _remove_forms(scene: Scene) -> Iterator[Form]:
    for id_, counter in scene[COUNTERS].items():
        yield Form(aim={"counter": id_}, subject=counter.name)


@commands.add("remove_counter", GM_ONLY, "table", _remove_forms)
def remove_counter(act: Act, counter: str) -> None:
    act.emit(CounterRemoved(counter, act[COUNTERS][counter].name))


class Counters(Feature):
    name = "tablee.counters"
    commands = tuple(commands)
