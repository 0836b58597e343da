"""Turning a file that a person saved into text."""

from math import inf

from charset_normalizer import from_bytes

from tablee.games import Refusal

_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be cp1252"


def decoded(content: bytes) -> str:
    # Only the first 12 bytes are scored, and no score is too bad: the library's measure is made
    # for prose, and would take a name such as "DéDé" for the sign of a wrong encoding.
    match = from_bytes(
        content,
        cp_isolation=_ENCODINGS.split(),
        steps=1,
        chunk_size=12,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal("file_encoding")
    # DOS tools end a file with Ctrl-Z, and a second save can add a second byte order mark.
    return str(match).lstrip("\ufeff").rstrip("\x1a\0")
