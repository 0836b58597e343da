"""The sitting: its evening and scene, who has stepped away, the options, vote and counters."""

from attrs import Factory, evolve, frozen

from tablee.events.play import (
    CameBack,
    CharactersMoved,
    CounterRemoved,
    CounterSet,
    EveningEnded,
    EveningStarted,
    OptionSet,
    OptionValue,
    SceneEnded,
    SceneSet,
    SteppedAway,
    VoteClosed,
    Voted,
    VoteOpened,
    VoteTied,
)

from .projection import Projection, without


@frozen
class Sitting:
    evening: int = 0
    running: bool = False
    away: tuple[str, ...] = ()
    options: dict[str, OptionValue] = Factory(dict)
    scene: SceneSet | None = None
    apart: dict[str, str] = Factory(dict)
    """By character, the title of her scene, for those who are not in the main one."""


@frozen
class Vote:
    id: str = ""
    """Empty when no vote is open."""
    question: str = ""
    answers: tuple[str, ...] = ()
    hands: dict[str, str] = Factory(dict)
    tied: tuple[str, ...] = ()


@frozen
class Counter:
    name: str
    value: int


SITTING = Projection("sitting", Sitting)
VOTE = Projection("vote", Vote)
COUNTERS = Projection("counters", dict[str, Counter])


@SITTING.on(EveningStarted, EveningEnded)
def _evening(sitting: Sitting, event: EveningStarted | EveningEnded) -> Sitting:
    return evolve(sitting, evening=event.evening, running=isinstance(event, EveningStarted))


@SITTING.on(SteppedAway)
def _stepped_away(sitting: Sitting, event: SteppedAway) -> Sitting:
    return evolve(sitting, away=(*sitting.away, event.seat))


@SITTING.on(CameBack)
def _came_back(sitting: Sitting, event: CameBack) -> Sitting:
    return evolve(sitting, away=tuple(seat for seat in sitting.away if seat != event.seat))


@SITTING.on(OptionSet)
def _option_set(sitting: Sitting, event: OptionSet) -> Sitting:
    return evolve(sitting, options=sitting.options | {event.option: event.value})


@SITTING.on(SceneSet)
def _scene_set(sitting: Sitting, event: SceneSet) -> Sitting:
    title = event.title.casefold()
    apart = {each: scene for each, scene in sitting.apart.items() if scene.casefold() != title}
    return evolve(sitting, scene=event, apart=apart)


@SITTING.on(SceneEnded)
def _scene_ended(sitting: Sitting, _: SceneEnded) -> Sitting:
    return evolve(sitting, scene=None)


@SITTING.on(CharactersMoved)
def _moved(sitting: Sitting, event: CharactersMoved) -> Sitting:
    apart = sitting.apart | dict.fromkeys(event.characters, event.scene)
    return evolve(sitting, apart={each: scene for each, scene in apart.items() if scene})


@VOTE.on(VoteOpened)
def _vote_opened(_: Vote, event: VoteOpened) -> Vote:
    return Vote(event.vote, event.question, event.answers)


@VOTE.on(Voted)
def _voted(vote: Vote, event: Voted) -> Vote:
    return evolve(vote, hands=vote.hands | {event.seat: event.answer})


@VOTE.on(VoteTied)
def _vote_tied(vote: Vote, event: VoteTied) -> Vote:
    return evolve(vote, tied=event.answers)


@VOTE.on(VoteClosed)
def _vote_closed(_: Vote, __: VoteClosed) -> Vote:
    return Vote()


@COUNTERS.on(CounterSet)
def _counter_set(counters: dict[str, Counter], event: CounterSet) -> dict[str, Counter]:
    return counters | {event.counter: Counter(event.name, event.value)}


@COUNTERS.on(CounterRemoved)
def _counter_removed(counters: dict[str, Counter], event: CounterRemoved) -> dict[str, Counter]:
    return without(counters, event.counter)
