"""A clock is a counter with a number of segments. It ticks by the counters' own commands."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tablee.events.play import CounterRemoved, CounterSet
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Given, Scene
from tablee.projections.evening import COUNTERS
from tablee.projections.projection import Projection, without

from .events import ClockAdded

MOST_SEGMENTS = 24
SEGMENTS = Projection("segments", dict[str, int])
"""By counter, its segments."""

commands = Commands()


@SEGMENTS.on(ClockAdded)
def _added(clocks: dict[str, int], event: ClockAdded) -> dict[str, int]:
    return clocks | {event.counter: event.segments}


@SEGMENTS.on(CounterRemoved)
def _removed(clocks: dict[str, int], event: CounterRemoved) -> dict[str, int]:
    return without(clocks, event.counter) if event.counter in clocks else clocks


_FIELDS = (
    Text("name", 60),
    Number("segments", 2, MOST_SEGMENTS, default=6),
    Number("value", 0, MOST_SEGMENTS, default=0),
)


def _forms(scene: Scene) -> Iterator[Form]:
    for form in scene.rulebook.commands["add_counter"].forms(scene):
        yield evolve(form, fields=_FIELDS)


def unless_on_table(scene: Scene, args: Mapping[str, Any]) -> Iterator[Given]:
    """Play a prepared clock, unless the table has one of that name: that one keeps its ticks."""
    if not any(scene[COUNTERS][each].name == args["name"] for each in scene[SEGMENTS]):
        yield "add_clock", args


@commands.add("add_clock", GM_ONLY, "table", _forms)
def add_clock(act: Act, name: str, segments: int, value: int) -> None:
    counter = act.new_id("n")
    act.emit(ClockAdded(counter, segments))
    act.emit(CounterSet(counter, name, min(value, segments)))
