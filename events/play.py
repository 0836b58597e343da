"""Events that every game shares: characters, Stress, turns, checks, votes, scenes, settings."""

from attrs import frozen

from .base import Event

OptionValue = bool | int | str


@frozen
class CharacterAdded(Event):
    TYPE = "character_added"
    character: str
    name: str
    seat: str | None = None
    """None for a character that the GM runs."""


@frozen
class CharacterChanged(Event):
    TYPE = "character_changed"
    character: str
    name: str
    seat: str | None = None


@frozen
class CharacterRetired(Event):
    TYPE = "character_retired"
    character: str


@frozen
class StressChanged(Event):
    TYPE = "stress_changed"
    character: str
    stress: int
    change: int
    cause: str


@frozen
class OrderSet(Event):
    TYPE = "order_set"
    order: tuple[str, ...]


@frozen
class TurnStarted(Event):
    TYPE = "turn_started"
    turn: int
    round: int
    characters: tuple[str, ...]
    passed_over: tuple[str, ...]
    """Characters who could not play when their place came, and now wait for the next round."""


@frozen
class TurnEnded(Event):
    TYPE = "turn_ended"
    turn: int
    characters: tuple[str, ...]
    skipped: bool


@frozen
class TurnsStopped(Event):
    TYPE = "turns_stopped"


@frozen
class CheckAsked(Event):
    TYPE = "check_asked"
    check: str
    characters: tuple[str, ...]
    """The character who rolls, or both sides of an opposition."""


@frozen
class CheckOpened(Event):
    TYPE = "check_opened"
    check: str
    traits: dict[str, tuple[str, ...]]
    """By character, the skills or characteristics that she used."""


@frozen
class CheckPassed(Event):
    TYPE = "check_passed"
    check: str
    seat: str


@frozen
class CheckSettled(Event):
    TYPE = "check_settled"
    check: str


@frozen
class CheckWithdrawn(Event):
    TYPE = "check_withdrawn"
    check: str


@frozen
class TwistPlayed(Event):
    """A seat played something from a hand, such as a card, to change the story."""

    TYPE = "twist_played"
    seat: str
    owner: str
    """The seat that held it, which is another one if it was lent."""


@frozen
class VoteOpened(Event):
    TYPE = "vote_opened"
    vote: str
    question: str
    answers: tuple[str, ...]


@frozen
class Voted(Event):
    TYPE = "voted"
    seat: str
    answer: str


@frozen
class VoteTied(Event):
    TYPE = "vote_tied"
    answers: tuple[str, ...]


@frozen
class VoteClosed(Event):
    TYPE = "vote_closed"
    question: str
    answer: str
    hands: int
    by_gm: bool


@frozen
class OptionSet(Event):
    TYPE = "option_set"
    option: str
    value: OptionValue


@frozen
class EveningStarted(Event):
    TYPE = "evening_started"
    evening: int


@frozen
class EveningEnded(Event):
    TYPE = "evening_ended"
    evening: int


@frozen
class SteppedAway(Event):
    TYPE = "stepped_away"
    seat: str


@frozen
class CameBack(Event):
    TYPE = "came_back"
    seat: str


@frozen
class CounterSet(Event):
    TYPE = "counter_set"
    counter: str
    name: str
    value: int


@frozen
class CounterRemoved(Event):
    TYPE = "counter_removed"
    counter: str
    name: str


@frozen
class SceneSet(Event):
    TYPE = "scene_set"
    title: str
    text: str


@frozen
class SceneEnded(Event):
    TYPE = "scene_ended"
    title: str


@frozen
class CharactersMoved(Event):
    TYPE = "characters_moved"
    characters: tuple[str, ...]
    scene: str
    """Empty for the main scene."""
