"""Snapshots are a cache: one that is damaged, or made by other code, is simply not used."""

from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import Any, get_args

import attrs
import msgspec

from tablee import __version__
from tablee.events.base import Event
from tablee.events.codec import Body, UnreadableEvent
from tablee.events.fast_decode import from_packed
from tablee.events.serialize import MALFORMED, pack, to_plain, unpack

from .state import Projector, State, Step, StruckStep, Values
from .table import TABLE

_parts = msgspec.msgpack.Decoder(tuple[int, bytes, dict[str, msgspec.Raw], Any, Any]).decode
"""What `dump` packed. Each projection stays packed, to be built straight from its bytes."""


def dump(projector: Projector, state: State, rules: Mapping[str, int]) -> bytes:
    # The play before each step follows from the oldest one, so only that one is kept.
    oldest = state.steps[0].before if state.steps else state.play
    steps = [_stored(projector, step) for step in state.steps]
    struck = [(*_stored(projector, step), step.resealed) for step in state.struck]
    values = {name: to_plain(value) for name, value in (state.lasting | oldest).items()}
    data = pack((state.seq, state.head, values, steps, struck))
    return _checksum(projector, rules, data) + data


def addons_in(snapshot: bytes) -> list[str]:
    """The add-ons that were on in a snapshot, which say with what rules to load it."""
    try:
        return [str(addon) for addon in unpack(_parts(snapshot[32:])[2][TABLE.name])["addons"]]
    except MALFORMED:
        return []


def load(projector: Projector, snapshot: bytes, rules: Mapping[str, int]) -> State | None:
    checksum, data = snapshot[:32], snapshot[32:]
    if checksum != _checksum(projector, rules, data):
        return None
    try:
        seq, head, values, stored_steps, stored_struck = _parts(data)
        lasting: Values = {}
        play: Values = {}
        for each in projector.projections:
            (lasting if each.lasting else play)[each.name] = from_packed(
                values[each.name], each.kind
            )
        steps = []
        for start, seqs, bodies in stored_steps:
            events = _events(projector, bodies)
            steps.append(Step(start, tuple(seqs), events, play))
            for event in events:
                play = projector.fold(play, event)
        struck = tuple(
            StruckStep(start, tuple(seqs), _events(projector, bodies), tuple(resealed))
            for start, seqs, bodies, resealed in stored_struck
        )
    except (UnreadableEvent, *MALFORMED):
        return None
    return State(seq, head, lasting, play, tuple(steps), struck)


def _stored(projector: Projector, step: Step | StruckStep) -> tuple[Any, ...]:
    return step.start, step.seqs, [projector.codec.encode(Body(event)) for event in step.events]


def _events(projector: Projector, bodies: list[bytes]) -> tuple[Event, ...]:
    return tuple(projector.codec.decode(body).event for body in bodies)


def _checksum(projector: Projector, rules: Mapping[str, int], data: bytes) -> bytes:
    return sha256(pack((__version__, rules, _layout(projector))) + data).digest()


@cache
def _layout(projector: Projector) -> str:
    return repr([(each.name, _shape(each.kind)) for each in projector.projections])


def _shape(kind: Any) -> Any:
    if isinstance(kind, type) and attrs.has(kind):
        # cattrs resolves these in place at first use, so the shape would depend on what ran first.
        if any(isinstance(field.type, str) for field in attrs.fields(kind)):
            attrs.resolve_types(kind)
        return [(field.name, _shape(field.type)) for field in attrs.fields(kind)]
    return repr(kind), [_shape(argument) for argument in get_args(kind)]
