"""Scenes, private notes and who runs the table."""

from collections.abc import Mapping
from typing import Any

from tablee.games.contract.rules import Feature, Scene

from . import notes, roles, scenes
from .texts import TEXTS


class GmTools(Feature):
    name = "tablee.gm_tools"
    events = (notes.NoteWritten, notes.NoteErased)
    projections = (notes.NOTES,)
    commands = (*scenes.commands, *notes.commands, *roles.commands)
    stale_aims = ("revision",)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {"notes": notes.own(scene)}
