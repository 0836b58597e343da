from collections import Counter
from hashlib import sha256
from itertools import count

import pytest

from tablee.events.dice import FATE, DiceStream, Mark, Opening, Witness, commit, hash_nonce

SECRET, NONCE = bytes(range(32)), bytes(range(16))
OPENING = Opening(SECRET, NONCE)


def by_the_manual(*parts):
    return sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()


def words_by_the_manual(*shares):
    seed = by_the_manual(b"tablee.seed", SECRET, NONCE, *shares)
    for block in count():
        data = by_the_manual(b"tablee.stream", seed, block.to_bytes(4, "big"))
        yield from (int.from_bytes(data[at : at + 4], "big") for at in range(0, 32, 4))


def faces(sides, number, opening=OPENING, witnesses=None):
    stream = DiceStream(opening, witnesses)
    return [stream.roll(sides) for _ in range(number)]


def test_the_stream_never_changes():
    assert faces(6, 10) == [4, 6, 3, 5, 5, 3, 4, 4, 2, 1]
    assert faces(100, 4) == [10, 26, 97, 83]
    assert faces(FATE, 4) == [-1, 1, 1, 0]


def test_commitments_are_built_as_the_manual_says():
    assert commit(SECRET) == by_the_manual(b"tablee.commitment", SECRET)
    assert hash_nonce(NONCE) == by_the_manual(b"tablee.nonce", NONCE)
    assert hash_nonce(b"") == b""


def test_witnesses_enter_the_seed_in_order_and_a_missing_one_as_nothing():
    witnesses = (Witness("s2", b""), Witness("s3", b"", b"share"))
    words = words_by_the_manual(b"", b"share")
    assert faces(20, 30, witnesses=witnesses) == [next(words) % 20 + 1 for _ in range(30)]


def test_words_that_would_favour_low_faces_are_thrown_away():
    sides, words = 2**31 + 1, words_by_the_manual()
    drawn = [next(words) for _ in range(100)]
    kept = [word + 1 for word in drawn if word < sides]
    assert 30 < len(kept) < 70
    assert faces(sides, len(kept)) == kept


def test_the_stakes_are_no_part_of_the_seed():
    assert faces(6, 20, Opening(SECRET, NONCE, b"stakes")) == faces(6, 20)


@pytest.mark.parametrize(("sides", "shown"), [(1, [1]), (6, range(1, 7)), (FATE, [-1, 0, 1])])
def test_every_face_comes_about_as_often(sides, shown):
    counts = Counter(faces(sides, 12_000))
    assert sorted(counts) == list(shown)
    assert max(counts.values()) < 1.1 * min(counts.values())


@pytest.mark.parametrize("sides", [0, -6, 2**32 + 1, "6", 6.0, None])
def test_a_die_that_cannot_exist_is_refused(sides):
    with pytest.raises(ValueError, match="no die has"):
        faces(sides, 1)


@pytest.mark.parametrize("witnesses", [None, (), (Witness("s2", b"c"), Witness("s3", b"d", b"n"))])
def test_a_mark_tells_a_player_from_a_gm_with_no_witness(witnesses):
    mark = Mark("s1/phone", b"spent", b"", False, b"next", witnesses)
    assert Mark.from_bytes(mark.to_bytes()) == mark
