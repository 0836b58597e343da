"""Cutting a formula or a name into words, whatever its case, accents and keyboard."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tablee.games.contract.names import seen
from tablee.games.contract.normalizing import normalize

Words = tuple[str, ...]

_TOKEN = re.compile(
    # An x before digits stands alone, as in `Force x2`.
    r"[xX](?=\d)|"
    r"\d+|[^\W\d_](?:[^\W_]|[\u0300-\u036f\u00ad])*|[<>=!]=|=[<>]|<>|&&|\|\||[^\s_'’‘`\"“”«»@$]"
)
_SAME = {
    **dict.fromkeys(("×", "·", "∗", "✕"), "*"),
    **dict.fromkeys(("−", "–", "—", "‐"), "-"),
    **dict.fromkeys(("≠", "<>"), "!="),
    **dict.fromkeys(("≤", "⩽", "=<"), "<="),
    **dict.fromkeys(("≥", "⩾", "=>"), ">="),
    **{"÷": "/", "==": "=", "[": "(", "{": "(", "]": ")", "}": ")"},
}


class Token(NamedTuple):
    word: str
    start: int
    end: int


def _plain(text: str) -> str:
    # These would otherwise become digits, and `2²` be read as 22.
    if not text.isascii() and text not in _SAME and not any(map(_is_odd_digit, text)):
        letters = normalize("NFKD", seen(text)).casefold().replace("œ", "oe")
        text = "".join(each for each in letters if not unicodedata.combining(each))
    return _SAME.get(text, text.lower())


def _is_odd_digit(character: str) -> bool:
    return unicodedata.category(character) == "No"


def tokens_in(text: str) -> list[Token]:
    found = (Token(_plain(each[0]), *each.span()) for each in _TOKEN.finditer(text))
    return [each for each in found if each.word]


@lru_cache(maxsize=4096)
def words_in(name: str) -> Words:
    return tuple(each.word for each in tokens_in(name))
