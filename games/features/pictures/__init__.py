"""Portraits, the company's emblem and handouts.

A picture is a lasting event that holds its bytes, so that it has an audience, a place in the chain
and a place in every archive like any other. The state holds only its seq. An audience never widens:
showing a picture to more seats logs it again, for them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tablee.events.base import events_in
from tablee.games.contract.rules import Feature, Scene
from tablee.projections.projection import Projection

from . import events, handouts, portraits
from .projections import GALLERY
from .storage import Image, image_in, without_attachment
from .texts import TEXTS

__all__ = ["Pictures", "Image", "image_in", "without_attachment"]


class Pictures(Feature):
    name = "tablee.pictures"
    events = events_in(events)
    projections: Sequence[Projection[Any]] = (GALLERY,)
    commands = (*portraits.commands, *handouts.commands)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {
            "pictures": {"emblem": scene[GALLERY].emblem, "portraits": portraits.seen_by(scene)},
            "handouts": handouts.seen_by(scene),
        }
