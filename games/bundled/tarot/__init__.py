"""The tarot game: a card, an attribute and a skill against a difficulty."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablee import games as t

from . import attempts, courts, deck, effects, events, sheets, view
from .projections import ATTEMPTS, DECK, SHEETS, TWISTS, Sheet
from .sheet_files import TarotFormat
from .texts import TEXTS

USUAL_DIFFICULTY = 9


class TarotGame(t.Game):
    name = "tarot"
    version = 2
    oldest_version = 1
    audited_dice = {"tarot": 10}
    further_dice = (events.CardTurned,)
    page = Path(__file__).parent / "page"
    events = t.events_in(events)
    projections: Sequence[t.Projection[Any]] = (SHEETS, DECK, ATTEMPTS, TWISTS)
    commands = tuple(
        command for module in (sheets, courts, attempts, effects) for command in module.commands
    )
    options = (
        t.Number("tarot.difficulty", 1, attempts.HARDEST, default=USUAL_DIFFICULTY),
        t.Flag("tarot.d10"),
        t.Flag("tarot.open_hands"),
    )
    lead = ("tarot.make_character", "tarot.ask", "tarot.draw", "tarot.word_twist")
    minor = ("tarot.lend_court", "tarot.strike_skill")
    evening_openers = (
        "tarot.ask",
        "tarot.ask_group",
        "tarot.attempt",
        "tarot.draw",
        "tarot.play_court",
    )
    early_effects = tuple(effects.FATES)
    preparable = (attempts.PREPARABLE,)
    sheet_format = TarotFormat()
    redoable_piles = (deck.PILE,)
    texts = {**TEXTS, **t.example_texts(sheet_format)}

    def sections(self, scene: t.Scene) -> Mapping[str, Any]:
        return view.sections(scene)

    def values(self, scene: t.Scene, character: t.Character) -> Mapping[str, int]:
        sheet = scene[SHEETS].get(character.id, Sheet())
        return sheet.skills | sheet.attributes

    def react(self, act: t.Act, event: t.Event) -> None:
        if isinstance(event, t.Struck):
            deck.after_undo_or_redo(act, act.undone)
        elif isinstance(event, t.Restored):
            deck.after_undo_or_redo(act, act.redone)
        elif isinstance(event, t.EveningEnded):
            t.close_all(act)
            courts.keep_twists(act)
            # Replacing the evening's sealing is what lets it be opened and counted.
            deck.reseal(act)
        elif event == t.OptionSet("tarot.open_hands", True):
            deck.show_hands(act)

    def advance(self, act: t.Act) -> None:
        deck.tidy(act)

    def evening_cautions(self, scene: t.Scene) -> Iterable[t.Caution]:
        return [t.Caution("checks_closed")] if scene[t.CHECKS] else []

    def settle(self, act: t.Act, check: t.Check) -> None:
        effects.settle(act, check.id)

    def takes_effects(self, scene: t.Scene, check: t.Check) -> bool:
        return True

    def refuse_effect(
        self, scene: t.Scene, check: t.Check, character: str, effect: t.Effect
    ) -> t.Refusal | None:
        return effects.refuse_effect(scene, scene[ATTEMPTS][check.id], effect)

    def apply_effect(self, act: t.Act, check: t.Check, character: str, effect: t.Effect) -> None:
        effects.apply_effect(act, act[ATTEMPTS][check.id], effect)


GAME = TarotGame()
