"""Typed text made plain, and the patterns that the parser and the check of labels share."""

import re
import unicodedata
from functools import lru_cache

_SIGNS = dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×⋅·∗", "*") | dict.fromkeys("÷∕", "/")

NUMBER_WORDS = {
    word: number
    for words in (
        "un deux trois quatre cinq six sept huit neuf dix onze douze",
        "one two three four five six seven eight nine ten eleven twelve",
    )
    for number, word in enumerate(words.split(), 1)
}
COUNT = rf"(?:[0-9]+|\b(?:{'|'.join(NUMBER_WORDS)})\b)"
"""A number in digits or in a word."""
LARGE_COUNT = (
    r"\b(?:treize|quatorze|quinze|seize|vingts?|trente|quarante|cinquante|soixante"
    r"|cents?|mille|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six)ty|hundred)\b"
)
"""A number in words that is refused rather than read, since it may be part of a longer one."""
COMPARISON = r"(?:<=|>=|=<|=>|==|[≤≥<>=])"
DICE = re.compile(
    rf"(?:(?P<count>{COUNT}) *)?"
    r"(?:d *|(?P<word>w|des?(?: +a| +de)? *(?![0-9]+ *d[0-9%])))"
    r"(?P<sides>[0-9]+|%|(?<![sew ])f(?:ate|udge)\b|(?<![sew])(?<![sea] )f(?![abe-jl-qs-z]))"
    r"(?(word)(?: +faces\b)?)"
)
"""`2d6`, `2 dés à 6 faces` or the German `2W6`."""
ANY_DICE = re.compile(rf"(?<![^\W_])(?!de(?!ux)){DICE.pattern}")
"""Dice among words, where "de 6" with no number before it is only French."""


_SPACES = re.compile(r"[^\S\n\r\x85\u2028\u2029]+")


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """A character in lower case and without accents. Always one for one, to keep positions."""
    if character.isspace():
        return " "
    if character in _SIGNS:
        return _SIGNS[character]
    # Decomposition would read a superscript as one more digit.
    if unicodedata.category(character) == "No":
        return character
    base, *rest = list(unicodedata.normalize("NFKD", character))
    # Only a letter may lose its marks: without its stroke, ≠ would read as =.
    if rest and not (base.isalpha() and all(map(unicodedata.combining, rest))):
        return character
    return base.lower()[0]


def fold(text: str) -> str:
    return "".join(map(_plain, unicodedata.normalize("NFC", text)))


def visible(text: str) -> str:
    """The text composed, and without its invisible formatting characters."""
    if text.isascii():
        return text.strip()
    shown = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFC", shown).strip()


def tidy(text: str) -> str:
    """The visible text with single spaces, so that no pattern can backtrack over a run of them."""
    return _SPACES.sub(" ", visible(text))


def count_of(written: str) -> int:
    return NUMBER_WORDS.get(written) or int(written)
