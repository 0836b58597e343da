"""What a release has promised to programs is in `promised.txt`, and stays true.

Each line is a subject and its facts. `PROMISE=1 pytest tests/surface` adds what is new, and never
removes anything. docs/program/compatibility.md says what the promise covers.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred
from surface import declared
from surface.observed import observe

LISTING = Path(__file__).with_name("promised.txt")
DOCS = Path(__file__).parents[2] / "docs"


def gathered(*sources):
    facts = defaultdict(dict)
    for source in sources:
        for subject, some in source:
            facts[subject] |= dict.fromkeys(some)
    return {
        subject: [fact for fact in some if not _is_detailed(fact, some)]
        for subject, some in sorted(facts.items())
    }


def _is_detailed(key, facts):
    """A key that was null or empty in one answer may have shown its shape in another."""
    return any(each.startswith((f"{key}:", f"{key}.", f"{key}[")) for each in facts)


def read(text):
    lines = (line.split(" | ") for line in text.splitlines())
    return {subject: facts for subject, *facts in lines}


def lacking(wanted, found):
    """A stored version of an event is superseded by the next, which upgrades it."""
    missing = [subject for subject in wanted if subject not in found]
    for subject in wanted.keys() & found.keys():
        latest = max(map(_version, found[subject]), default=0)
        missing += [
            f"{subject} | {fact}"
            for fact in wanted[subject]
            if fact not in found[subject]
            and not _is_detailed(fact, found[subject])
            and not 0 < _version(fact) < latest
        ]
    return sorted(missing)


def _version(fact):
    named = re.match(r"v(\d+) needs", fact)
    return int(named[1]) if named else 0


@ensureDeferred
async def test_all_that_was_promised_holds_and_all_that_is_public_is_promised(live, tmp_path):
    observed = await observe(live, tmp_path)
    declarations = declared.python, declared.command_line, declared.rules, declared.form_fields
    today = gathered(*(each() for each in declarations), observed)
    visited = {each.removeprefix("route ") for each in today if each.startswith("route ")}
    assert declared.routes() - declared.FOR_THE_PAGE == visited, "observed.py visits every route"

    promised = read(LISTING.read_text("utf-8"))
    assert lacking(promised, today) == [], "programs that rely on these would break"
    if os.environ.get("PROMISE"):
        promised = gathered(promised.items(), today.items())
        lines = (" | ".join([subject, *facts]) + "\n" for subject, facts in promised.items())
        LISTING.write_text("".join(lines), "utf-8")
    assert lacking(today, promised) == [], "make these private, or run again with PROMISE=1"


def _as_released(seat, name, spectator=False): ...


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda seat, name, spectator=False, key=None: ..., False),
        (lambda seat, name, key=None, spectator=False: ..., True),
        (lambda seat, name, spectator=True: ..., True),
        (lambda seat, name, spectator=False, *, key: ..., True),
        (lambda seat, person, spectator=False: ..., True),
    ],
)
def test_a_signature_may_only_gain_optional_arguments_at_its_end(later, breaks):
    before, after = ({"f": declared.signature(each)} for each in (_as_released, later))
    assert bool(lacking(before, after)) == breaks


def test_an_event_needs_a_new_version_to_need_more():
    before = read("event said | v1 needs(text) | text: str")
    assert lacking(before, read("event said | v1 needs(text, tone) | text: str | tone: str"))
    assert not lacking(before, read("event said | v2 needs(text, tone) | text: str | tone: str"))


def test_the_manual_names_every_promised_name():
    manual = "\n".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    in_code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.S))
    words, wanted = {*re.findall(r"\w+", in_code), *re.findall(r"--[\w-]+", in_code)}, set()
    for subject, facts in read(LISTING.read_text("utf-8")).items():
        kind, _, name = subject.partition(" ")
        if kind not in ("refusal", "prints", "sheet", "archive", "body"):
            wanted.add(re.findall(r"\w+", name)[-1])
        if kind == "python":
            wanted |= {fact[1:] for fact in facts if fact.startswith(".")}
        if kind == "run":
            wanted |= {fact.split()[0] for fact in facts if fact.startswith("--")}
    assert sorted(each for each in wanted - words if not each.startswith("__")) == []
