"""Stress state: each character's Stress. A character who is not listed has 0."""

from tablee.events.play import StressChanged

from .projection import Projection, without

STRESS = Projection("stress", dict[str, int])


@STRESS.on(StressChanged)
def _changed(stress: dict[str, int], event: StressChanged) -> dict[str, int]:
    if event.stress == 0:
        return without(stress, event.character)
    return stress | {event.character: event.stress}
