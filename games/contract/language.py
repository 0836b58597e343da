"""The languages that Tablée speaks, and the form of a table of texts."""

from collections.abc import Mapping

LANGUAGES = ("fr", "en")
Texts = Mapping[str, tuple[str, str]]
"""By key, the French and the English."""


def keyed(**families: Texts) -> Texts:
    """`keyed(field={"name": …})` has the key `field.name`."""
    return {
        f"{family}.{key}": pair for family, texts in families.items() for key, pair in texts.items()
    }
