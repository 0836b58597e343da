"""A few seeds of the search that `make cheats` runs at length, and holes that it must find."""

import shutil

import pytest

from support.search.forged import ForgedEvening
from support.search.honest import HonestEvening
from support.search.runs import run, search
from support.search.truth import Untrue
from tablee.clients.proofs.dice import Trust
from tablee.clients.proofs.signing import Signing
from tablee.events.audit import log, signatures
from tablee.events.audit.roster import Roster
from tablee.events.audit.signatures import Signatures
from tablee.games.engine import plans

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("node"), reason="needs Node")]


def test_no_forgery_keeps_a_tick(pages):
    counts, failed = search(ForgedEvening, range(1, 61), pages)
    assert not failed
    assert counts["forgeries that pass the chain check"] > 0.8 * counts["forgeries"] > 100
    assert counts["true ticks: Python"] > 100 and counts["true ticks: page"] > 40


def test_honest_play_raises_no_alarm_and_earns_ticks(pages, logged_failures):
    counts, failed = search(HonestEvening, range(1, 16), pages)
    assert not failed and not logged_failures
    assert counts["ticks"] > 0.8 * counts["marks"] > 200


def test_a_seed_decides_the_evening(pages):
    first, other, again = (run(ForgedEvening, seed, pages) for seed in (1, 2, 1))
    assert first == again != other


def _never_again(patch):
    signed = Signing._signed
    patch(Signing, "_signed", lambda *given, again: signed(*given, again=False))


def _any_plan(patch):
    check = Signatures._check_dice
    patch(Signatures, "_check_dice", lambda *given: check(*given) and None)


def _any_formula(patch):
    check = Signatures._check_dice

    def unchecked(self, command, body):
        return None if body["type"] == "rolled" else check(self, command, body)

    patch(Signatures, "_check_dice", unchecked)


def _nothing_staked(patch):
    for module in (signatures, plans):
        patch(module, "hash_staked", lambda *_: b"")


HOLES = {
    "any signature holds": lambda patch: patch(signatures, "_is_genuine", lambda *_: True),
    "any key speaks for a seat": lambda patch: patch(Roster, "speaks_for", lambda *_: True),
    "any witness will do": lambda patch: patch(Trust, "_doubt_of_witnesses", lambda *_: None),
    "nothing is a move": lambda patch: patch(Signatures, "_has_moved", lambda *_: False),
    "an intent can vanish": lambda patch: patch(Signatures, "_doubt_of_intent", lambda *_: None),
    "faces are not worked out": lambda patch: patch(log, "_check_faces", lambda *_: None),
    "nothing is staked": _nothing_staked,
    "no request is a second try": _never_again,
    "the plan is not followed": _any_plan,
    "formulas are not compared": _any_formula,
}


@pytest.mark.parametrize("hole", HOLES)
def test_a_planted_hole_is_found(hole, monkeypatch):
    HOLES[hole](monkeypatch.setattr)
    with pytest.raises(Untrue) as found:
        for seed in range(1, 600):
            run(ForgedEvening, seed)
    print(f"\n{hole}: seed {seed}: {str(found.value).partition(', after')[0]}")
