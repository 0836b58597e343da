"""Faces that someone read off physical dice. The rules ask for them one at a time."""

from collections.abc import Sequence

from tablee.events.dice import Sides, faces_of

from .refusal import Refusal

OPTION = "physical_dice"
"""The campaign setting that allows them."""


class EnteredDice:
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def roll(self, sides: Sides) -> int:
        if self._used == len(self._faces):
            raise Refusal("faces_needed", sides=sides)
        face = self._faces[self._used]
        if face not in faces_of(sides):
            raise Refusal("bad_face", sides=sides, face=face)
        self._used += 1
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal("too_many_faces", most=self._used)
