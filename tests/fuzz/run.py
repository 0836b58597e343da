"""Coverage-guided fuzzing: `python -m fuzz.run TARGET SECONDS`, with `tests` on the path.

An input that crashes, or takes ten seconds, is saved in the current folder. Given in place of
SECONDS, its file is run again.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["tablee"]):
    from fuzz.mutations import mutated
    from fuzz.targets import TARGETS


def mutate(data, longest, seed):
    return mutated(data, Random(seed))[:longest] if seed % 2 else atheris.Mutate(data, longest)


def main(name, seconds_or_file):
    target = TARGETS[name]
    if not seconds_or_file.isdigit():
        target.run(Path(seconds_or_file).read_bytes())
        return
    # libFuzzer ends the process without unwinding, so a temporary folder would never be removed.
    corpus = Path(tempfile.gettempdir(), f"tablee-fuzz-{name}")
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = [f"-max_total_time={seconds_or_file}", "-timeout=10", "-max_len=4096"]
    atheris.Setup([name, str(corpus), *flags], target.run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
