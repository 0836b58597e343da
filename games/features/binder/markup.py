"""What the rules read in an entry's Markdown: passages for the GM, links and pictures.

Code spans and escapes get no special treatment: where this and a Markdown parser would disagree,
it hides more. Every pattern matches in linear time.
"""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from attrs import frozen

from tablee.games.contract.normalizing import normalize

MASK = "…"
"""What a reader gets in place of a title that she was not shown."""

_PASSAGE = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_REFERENCE = re.compile(
    r"(?P<embed>!?)(?:\[\[(?P<wiki>[^\[\]\n]++)\]\]"
    r"|\[(?P<words>[^\[\]\n]*+)\]\((?P<path>(?:[^()\n]|\([^()\n]*+\))*+)\))"
)
_URL = re.compile(r"(?:https?|mailto):", re.IGNORECASE)


@frozen
class Reference:
    """`[[target|words]]` or `[words](target)`. After a `!`, it embeds its target."""

    target: str
    words: str
    embeds: bool


def _reference(found: re.Match[str]) -> Reference | None:
    if wiki := found["wiki"]:
        # Inside a Markdown table, the bar is written `\|`.
        target, _, words = wiki.replace("\\|", "|").partition("|")
    else:
        target, words = unquote(found["path"].partition(' "')[0].strip(" <>")), found["words"]
        if _URL.match(target):
            return None
    return Reference(target.strip(), words.strip(), bool(found["embed"]))


def references(text: str) -> Iterator[Reference]:
    """The links and pictures of a text, but for those on the web."""
    return filter(None, map(_reference, _REFERENCE.finditer(text)))


def with_references(text: str, written: Callable[[Reference], str]) -> str:
    """The text, with each of its `references` replaced."""
    return _REFERENCE.sub(lambda at: written(each) if (each := _reference(at)) else at[0], text)


def without_passages(text: str) -> str:
    """The text less its `%%passages%%` and HTML comments. An unclosed one runs to the end."""
    return _COMMENT.sub("", _PASSAGE.sub("", text)).strip()


def name_key(name: str) -> str:
    """A title or a path, as links are matched."""
    return normalize("NFC", name).casefold().strip().removesuffix(".md")
