"""Character state: each one's name, player and retirement. Sheets are folded by each game."""

from attrs import evolve, frozen

from tablee.events.play import CharacterAdded, CharacterChanged, CharacterRetired

from .projection import Projection, without


@frozen
class Character:
    id: str
    name: str
    seat: str | None
    retired: bool = False


Characters = dict[str, Character]
CHARACTERS = Projection("characters", Characters)


@CHARACTERS.on(CharacterAdded)
def _added(characters: Characters, event: CharacterAdded) -> Characters:
    # A hidden character is added again when shown. It goes last, or the order would give it away.
    others = without(characters, event.character)
    return others | {event.character: Character(event.character, event.name, event.seat)}


@CHARACTERS.on(CharacterChanged)
def _changed(characters: Characters, event: CharacterChanged) -> Characters:
    return characters | {event.character: Character(event.character, event.name, event.seat)}


@CHARACTERS.on(CharacterRetired)
def _retired(characters: Characters, event: CharacterRetired) -> Characters:
    return characters | {event.character: evolve(characters[event.character], retired=True)}
