"""The terms under which documents are indexed, and the prefixes that look them up.

Every suffix of every word is a term, so any part of a word is the prefix of one. A term has a
scope, which is who may read it and in which language: hidden text never even slows a search.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tablee.events.record import GM
from tablee.games.contract.language import LANGUAGES
from tablee.projections.table import Seat

from .documents import Document

_TOKEN = re.compile(r"\w+|\S")
_LONGEST = 12
_EVERYONE = "*"


def tokens_in(text: str) -> list[str]:
    """The words and the signs of a normalized text."""
    return _TOKEN.findall(text)


def prefix_of(token: str) -> bytes:
    return token[:_LONGEST].encode()


def term_of(tag: str) -> bytes:
    """It ends with a space, so that no tag is the prefix of another."""
    return f"{tag} ".encode()


def scopes_of(seat: Seat, language: str) -> list[str]:
    readers = [_EVERYONE, seat.id, *([GM] if seat.role == "gm" else [])]
    return [scope for reader in readers for scope in (reader, f"{reader} {language}")]


def terms_of(groups: Mapping[int, Iterable[Document]]) -> dict[tuple[bytes, str], int]:
    """By term and scope, the union of the bits under which their documents were given."""
    terms, tokens = defaultdict[tuple[bytes, str], int](int), defaultdict[tuple[str, str], int](int)
    for bit, documents in groups.items():
        by_reader = defaultdict[str, list[Document]](list)
        for document in documents:
            for reader in (_EVERYONE,) if document.to is None else document.to:
                by_reader[reader].append(document)
        for reader, hers in by_reader.items():
            for tag in {tag for document in hers for tag in document.tags}:
                terms[term_of(tag), reader] |= bit
            for key in _scoped_tokens(hers, reader):
                tokens[key] |= bit
    for (token, scope), bits in tokens.items():
        for start in range(len(token)):
            terms[prefix_of(token[start : start + _LONGEST]), scope] |= bits
    return terms


def _scoped_tokens(documents: list[Document], reader: str) -> Iterator[tuple[str, str]]:
    by_language = {}
    for at, language in enumerate(LANGUAGES):
        parts = {part for each in documents for part in each.texts[at % len(each.texts)][::2]}
        by_language[f"{reader} {language}"] = set(tokens_in(" ".join(parts)))
    shared = set.intersection(*by_language.values())
    yield from ((token, reader) for token in shared)
    yield from ((token, scope) for scope, own in by_language.items() for token in own - shared)
