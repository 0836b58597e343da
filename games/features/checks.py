"""The life of a check in any game: asked for, rolled, open to answers, settled once."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from tablee.events.play import CheckAsked, CheckOpened, CheckPassed, CheckSettled, CheckWithdrawn
from tablee.games.contract.commands import GM_AND_PLAYERS, GM_ONLY, Commands
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.memos import memoized
from tablee.games.contract.odds import Chances
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.characters import CHARACTERS
from tablee.projections.checks import CHECKS, Check

commands = Commands()


def ask(act: Act, *characters: str) -> str:
    """Begin a check. The game logs its stakes next, then its dice, then calls `open_check`."""
    check = act.new_id("k")
    act.emit(CheckAsked(check, characters))
    return check


def open_check(act: Act, check: str, traits: dict[str, tuple[str, ...]] | None = None) -> None:
    """Let the table answer a result. Called again when the result changes, it undoes passes."""
    act.emit(CheckOpened(check, traits or {}))


def close(act: Act, check: Check) -> None:
    """Settle a check that was rolled; withdraw one that was not."""
    if check.open:
        act.game.settle(act, check)
        act.emit(CheckSettled(check.id))
    else:
        act.emit(CheckWithdrawn(check.id))


def close_all(act: Act) -> None:
    """Close every check, as when play moves on."""
    while act[CHECKS]:
        close(act, next(iter(act[CHECKS].values())))


def waiting_for(scene: Scene, check: Check) -> list[str]:
    return list(_waiting_for(scene, check.id)) if check.open else []


@memoized
def _waiting_for(scene: Scene, id_: str) -> list[str]:
    # Take an id and read the scene, so that the cached answer is dropped when the check changes.
    check = scene[CHECKS][id_]
    answering = scene.rulebook.answering
    seats = [seat for rules in answering for seat in rules.might_answer(scene, check)]
    return [
        seat for seat in dict.fromkeys(seats) if seat not in check.passed and scene.is_present(seat)
    ]


def why_not_close(scene: Scene, check: Check) -> Refusal | None:
    """Why this seat may not move on past an open check: someone else can still answer it.

    The GM may move on past the players' rolls, but not past those of her own characters.
    """
    sides = (scene[CHARACTERS][each] for each in check.characters)
    if all(map(scene.stands_in, sides)) or set(waiting_for(scene, check)) <= {scene.seat.id}:
        return None
    return Refusal("others_may_answer")


@memoized
def shown_checks(scene: Scene) -> list[dict[str, Any]]:
    """The `checks` section: those that bear on a character whom this seat knows of."""
    return [
        {"id": each.id, "characters": known, "open": each.open, "waiting": waiting_for(scene, each)}
        for each in scene[CHECKS].values()
        if (known := known_among(scene, each.characters))
    ]


def known_among(scene: Scene, characters: Iterable[str]) -> list[str]:
    everyone = scene[CHARACTERS]
    return [each for each in characters if each in everyone and scene.knows(each)]


def foretold(scene: Scene, check: str, character: str, chances: Chances) -> Chances:
    """The chances of one side of a check, unless an add-on has already decided how it ends."""
    for rules in scene.rulebook.foretelling:
        at_best = rules.foretells(scene, check, character)
        if at_best is not None:
            certain = list(chances)[-1 if at_best else 0]
            return {outcome: Fraction(outcome == certain) for outcome in chances}
    return chances


def _form(scene: Scene, check: Check) -> Form:
    """A form aimed at a check. When there are several, its subject names the characters."""
    names = [scene[CHARACTERS][each].name for each in check.characters if scene.knows(each)]
    known = [each for each in scene[CHECKS].values() if any(map(scene.knows, each.characters))]
    return Form(aim={"check": check.id}, subject=", ".join(names) if len(known) > 1 else None)


def _pass_forms(scene: Scene) -> Iterator[Form]:
    for check in scene[CHECKS].values():
        if (waiting := waiting_for(scene, check)) and scene.seat.id in waiting:
            yield _form(scene, check)


@commands.add("pass", GM_AND_PLAYERS, "play", _pass_forms)
def pass_(act: Act, check: str) -> None:
    act.emit(CheckPassed(check, act.seat.id))


def _closing_forms(scene: Scene, *, rolled: bool) -> Iterator[Form]:
    return (_form(scene, each) for each in scene[CHECKS].values() if each.open == rolled)


@commands.add("withdraw", GM_ONLY, "play", lambda scene: _closing_forms(scene, rolled=False))
@commands.add("settle", GM_ONLY, "play", lambda scene: _closing_forms(scene, rolled=True))
def _close_by_hand(act: Act, check: str) -> None:
    close(act, act[CHECKS][check])


_TEXTS = keyed(
    refusal={
        "others_may_answer": (
            "Le jet précédent attend encore des réponses.",
            "The last roll is still waiting for answers.",
        ),
    },
    caution={
        "checks_closed": (
            "Les jets en cours seront clos, ou retirés s’ils ne sont pas lancés.",
            "The rolls under way will be settled, or withdrawn if not yet made.",
        ),
    },
)


class Checks(Feature):
    name = "tablee.checks"
    commands = tuple(commands)
    stale_aims = ("check",)
    texts = _TEXTS

    def conclude(self, act: Act) -> None:
        """Settle the open checks that wait for nobody."""
        for id_ in act[CHECKS]:
            check = act[CHECKS].get(id_)
            if check and check.open and not waiting_for(act, check):
                close(act, check)
