"""Where the story is: one main scene, and others for those who have left the group."""

from collections.abc import Iterator

from tablee.events.play import CharactersMoved, SceneEnded, SceneSet
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choices, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Scene
from tablee.projections.evening import SITTING

LONGEST_TITLE = 80
LONGEST_TEXT = 1000

commands = Commands()

_SET = Form([Text("title", LONGEST_TITLE), Text("text", LONGEST_TEXT, lines=True, optional=True)])


@commands.add("set_scene", GM_ONLY, "table", _SET)
def set_scene(act: Act, title: str, text: str) -> None:
    act.emit(SceneSet(title, text))


@commands.add("end_scene", GM_ONLY, "table", lambda scene: [Form()] if scene[SITTING].scene else [])
def end_scene(act: Act) -> None:
    main = act[SITTING].scene
    assert main is not None
    act.emit(SceneEnded(main.title))


def _move_forms(scene: Scene) -> Iterator[Form]:
    # Leave hidden characters out: their moves would be missing from the players' logs.
    shown = (each for each in scene.characters() if scene.game.audience(scene, each.id) is None)
    if names := {each.id: each.name for each in shown}:
        where = Text("scene_name", LONGEST_TITLE, optional=True)
        yield Form([Choices("movers", names, least=1), where])


@commands.add("move", GM_ONLY, "table", _move_forms)
def move(act: Act, movers: tuple[str, ...], scene_name: str) -> None:
    # Match titles whatever their case, since they are typed anew for each move.
    sitting = act[SITTING]
    known = {title.casefold(): title for title in sitting.apart.values()}
    if sitting.scene:
        known[sitting.scene.title.casefold()] = ""
    act.emit(CharactersMoved(movers, known.get(scene_name.casefold(), scene_name)))
