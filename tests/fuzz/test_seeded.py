"""The fuzzers' targets on a fixed run of mutations, with no coverage to guide it."""

from random import Random

import pytest
from fuzz.mutations import mutated
from fuzz.targets import TARGETS


@pytest.mark.parametrize(
    ("name", "runs"),
    [
        ("messages", 2000),
        ("notation", 1000),
        ("archives", 250),
        ("definitions", 300),
        ("formulas", 1500),
    ],
)
def test_damaged_input_is_taken_or_refused_and_never_crashes(name, runs):
    target, random = TARGETS[name], Random(0)
    seeds = target.seeds()
    for _ in range(runs):
        data = random.choice(seeds)
        for _ in range(random.randint(1, 2)):
            data = mutated(data, random)
        try:
            target.run(data)
        except Exception as error:
            error.add_note(f"input: {data!r}")
            raise
