"""An order of play for any game: each rolls a die and adds a bonus, or gives a number."""

from collections.abc import Iterator, Sequence

from attrs import Factory, evolve, frozen

from tablee import games as t

DICE = {f"d{sides}": (sides,) for sides in (20, 6, 8, 10, 12, 100)} | {
    "2d6": (6, 6),
    "2d10": (10, 10),
    "3d6": (6, 6, 6),
}
_MOST_AT_ONCE = 40


@frozen
class Called(t.Event):
    TYPE = "free.initiative_called"
    die: str
    lowest_first: bool


@frozen
class Rolled(t.Event):
    TYPE = "free.initiative_rolled"
    character: str
    dice: tuple[int, ...]
    bonus: int
    score: int


@frozen
class Given(t.Event):
    TYPE = "free.initiative_given"
    character: str
    score: int


@frozen
class Ended(t.Event):
    TYPE = "free.initiative_ended"


@frozen
class Initiative:
    running: bool = False
    die: str = "d20"
    lowest_first: bool = False
    scores: dict[str, int] = Factory(dict)
    bonuses: dict[str, int] = Factory(dict)
    """Each character's last, which is her default the next time."""


EVENTS = (Called, Rolled, Given, Ended)
INITIATIVE = t.Projection("free.initiative", Initiative)

commands = t.Commands()


@INITIATIVE.on(Called)
def _called(now: Initiative, event: Called) -> Initiative:
    return Initiative(True, event.die, event.lowest_first, {}, now.bonuses)


@INITIATIVE.on(Rolled)
def _rolled(now: Initiative, event: Rolled) -> Initiative:
    scores, bonuses = {event.character: event.score}, {event.character: event.bonus}
    return evolve(now, scores=now.scores | scores, bonuses=now.bonuses | bonuses)


@INITIATIVE.on(Given)
def _given(now: Initiative, event: Given) -> Initiative:
    return evolve(now, scores=now.scores | {event.character: event.score})


@INITIATIVE.on(Ended)
def _ended(now: Initiative, _: Ended) -> Initiative:
    return evolve(now, running=False, scores={})


def _is_running(scene: t.Scene) -> bool:
    return scene[INITIATIVE].running and scene.game.definition(scene) is None


def _call_forms(scene: t.Scene) -> Iterator[t.Form]:
    now = scene[INITIATIVE]
    if not now.running and scene.characters() and scene.game.definition(scene) is None:
        die = t.Choice("die", {name: name for name in DICE}, default=now.die)
        yield t.Form([die, t.Flag("lowest_first", default=now.lowest_first)])


@commands.add("free.call_initiative", t.GM_ONLY, "play", _call_forms)
def call_initiative(act: t.Act, die: str, lowest_first: bool) -> None:
    act.emit(Called(die, lowest_first))


def _place(act: t.Act, characters: Sequence[str]) -> None:
    """Insert rather than sort, to keep any order that the GM has set. A tie goes to who was in."""
    now = act[INITIATIVE]
    rank = {id_: score if now.lowest_first else -score for id_, score in now.scores.items()}
    order = [each for each in act[t.TURNS].order if each not in characters]
    for each in characters:
        slower = (at for at, other in enumerate(order) if rank[other] > rank[each])
        order.insert(next(slower, len(order)), each)
    act.emit(t.OrderSet(tuple(order)))


def _waiting(scene: t.Scene) -> dict[str, str]:
    """The names of this seat's own characters who are not in the order."""
    own = (each for each in scene.controlled() if not scene.stands_in(each))
    return {each.id: each.name for each in own if each.id not in scene[t.TURNS].order}


def _bonus(default: int) -> t.Number:
    return t.Number("bonus", -999, 999, default=default)


def _roll_forms(scene: t.Scene) -> Iterator[t.Form]:
    for id_, name in _waiting(scene).items() if _is_running(scene) else ():
        now = scene[INITIATIVE]
        bonus = _bonus(now.bonuses.get(id_, 0))
        yield t.Form([bonus], {"character": id_}, name, stakes={"die": now.die})


@commands.add("free.roll_initiative", t.PLAYERS, "play", _roll_forms)
def roll_initiative(act: t.Act, character: str, bonus: int) -> None:
    roll_for_npcs(act, (character,), bonus)


def _npc_forms(scene: t.Scene) -> Iterator[t.Form]:
    if _is_running(scene) and (waiting := _waiting(scene)):
        most = min(len(waiting), _MOST_AT_ONCE)
        usual = [each for each in waiting if scene[t.CAMPS].get(each) != "bystander"][:most]
        characters = t.Choices("characters", waiting, 1, most, default=usual or None)
        yield t.Form([characters, _bonus(0)], stakes={"die": scene[INITIATIVE].die})


@commands.add("free.roll_for_npcs", t.GM_ONLY, "play", _npc_forms)
def roll_for_npcs(act: t.Act, characters: Sequence[str], bonus: int) -> None:
    for each in characters:
        dice = tuple([act.roll(sides) for sides in DICE[act[INITIATIVE].die]])
        act.emit(Rolled(each, dice, bonus, sum(dice) + bonus))
    _place(act, characters)


def _give_forms(scene: t.Scene) -> Iterator[t.Form]:
    if _is_running(scene):
        # Only the GM changes a number that is already in.
        names = {x.id: x.name for x in scene.characters()} if scene.is_gm else _waiting(scene)
        if names:
            only = next(iter(names)) if len(names) == 1 else None
            yield t.Form([t.Choice("character", names, default=only), t.Number("score", -999, 999)])


@commands.add("free.give_initiative", t.GM_AND_PLAYERS, "play", _give_forms)
def give_initiative(act: t.Act, character: str, score: int) -> None:
    act.emit(Given(character, score))
    _place(act, (character,))


def _able(scene: t.Scene) -> list[str]:
    return t.next_up(scene[t.TURNS], lambda id_: scene.is_present(scene[t.CHARACTERS][id_].seat))


def _is_hers(scene: t.Scene) -> bool:
    """Whether it is the turn of one of this seat's own characters."""
    active = (scene[t.CHARACTERS][each] for each in scene[t.TURNS].active)
    return any(scene.controls(each) and not scene.stands_in(each) for each in active)


def _end_turn_forms(scene: t.Scene) -> Iterator[t.Form]:
    if _is_running(scene) and _is_hers(scene):
        turns = scene[t.TURNS]
        yield t.Form(aim={"turn": turns.turn}, subject=scene[t.CHARACTERS][turns.active[0]].name)


def _next_forms(scene: t.Scene) -> Iterator[t.Form]:
    if _is_running(scene) and scene[t.TURNS].active and not _is_hers(scene):
        yield t.Form(aim={"turn": scene[t.TURNS].turn})


@commands.add("free.next_turn", t.GM_ONLY, "play", _next_forms)
@commands.add("free.end_turn", t.GM_AND_PLAYERS, "play", _end_turn_forms)
def end_turn(act: t.Act, turn: int) -> None:
    t.end_turn(act)


def _start_forms(scene: t.Scene) -> Iterator[t.Form]:
    if _is_running(scene) and not scene[t.TURNS].round and _able(scene):
        yield t.Form()


@commands.add("free.start_turns", t.GM_ONLY, "play", _start_forms)
def start_turns(act: t.Act) -> None:
    t.start_turn(act, _able(act)[0])


def _leave_forms(scene: t.Scene) -> Iterator[t.Form]:
    if _is_running(scene) and (order := scene[t.TURNS].order):
        yield t.Form([t.Choice("character", {x: scene[t.CHARACTERS][x].name for x in order})])


@commands.add("free.leave_initiative", t.GM_ONLY, "play", _leave_forms)
def leave_initiative(act: t.Act, character: str) -> None:
    if character in act[t.TURNS].active:
        t.end_turn(act, skipped=True)
    t.leave_order(act, character)


def _end_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[INITIATIVE].running:
        yield t.Form()


@commands.add("free.end_initiative", t.GM_ONLY, "play", _end_forms)
def end_initiative(act: t.Act) -> None:
    act.emit(Ended())
    act.emit(t.TurnsStopped())


def advance(act: t.Act) -> None:
    turns = act[t.TURNS]
    if turns.round and not turns.active and _is_running(act) and _able(act):
        start_turns(act)
