"""Secrets as they come out of a message: with a full stop, a bracket or an invisible mark."""

import re
from unicodedata import category
from urllib.parse import unquote

_LENGTHS = {"invite": 24, "key": 24, "token": 32}


def without_debris(pasted: str, kind: str) -> str:
    """The invite, key or token in a pasted text. Anything else is returned as it is."""
    text = unquote(pasted[:200])
    if not text.isascii():
        text = "".join(each for each in text if category(each) != "Cf")
    # Markdown's `_` and a dash are letters of a secret too, so only its length tells where it ends.
    found = re.match(rf"[^\w-]*([\w-]{{{_LENGTHS[kind]}}})(?![^\W_])", text, re.ASCII)
    return found[1] if found else pasted
