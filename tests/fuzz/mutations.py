"""Changes to an input that leave most of it well formed, which blind changes seldom do."""

import msgpack
from fuzz.targets import HEADER

_VALUES = (
    *(None, True, 0, -1, 1, 7, 2**31, 2**53 + 1, 2**64 - 1, -(2**63), 0.5, float("nan")),
    *("", "s1", "s99", "gm", "\0", "é" * 300, "[[1d0]]", b"", bytes(32), [], [[]], {}, {"a": {}}),
)


def mutated(data, random):
    header, payload = data[:HEADER], data[HEADER:]
    try:
        return header + msgpack.packb(_changed(msgpack.unpackb(payload), random))
    except ValueError:
        start, source = random.randint(0, len(payload)), random.randint(0, len(payload))
        piece = random.choice([random.randbytes(1), payload[source : source + 4], b"9", b"("])
        return header + payload[:start] + piece + payload[start + random.randint(0, 2) :]


def _changed(value, random):
    if not (value and isinstance(value, dict | list)) or random.random() < 0.1:
        return random.choice([*_VALUES, [value, value]])
    place = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    # The fields that only one command or event has are the deepest.
    if isinstance(value, dict) and random.random() < 0.6:
        place = next((name for name in ("args", "data") if name in value), place)
    if random.random() < 0.1:
        del value[place]
    else:
        value[place] = _changed(value[place], random)
    return value
