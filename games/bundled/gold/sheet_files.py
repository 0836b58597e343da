"""The gold game's sheet format, for export and import, and its example characters."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from tablee import games as t

from .characters import GOLD, living
from .events import Harm, MarkCarried, MarkErased, SheetWritten
from .projections import SHEETS
from .sheets import LONGEST, MOTIVATIONS, PLAIN_SCORES, STRONG, motivation_rows, score_fields

MOST_MARKS = 200
_MARK = (
    t.Choice("kind", (*get_args(Harm), "loss")),
    t.Text("words", optional=True),
    t.Text("motivation", LONGEST, optional=True),
)
_SPELLINGS_OF_GOLD = (GOLD, "l'or", "or", "gold")


def _example(
    name: str, strengths: str, *motivations: tuple[str, str], fr: str, en: str
) -> t.Example:
    rows = [{"motivation": each} for each in motivations]
    sheet = dict.fromkeys(strengths.split(), STRONG) | {"motivations": rows}
    return t.Example(f"gold.{name.lower()}", name, (fr, en), sheet)


_EXAMPLES = (
    _example(
        "Bertille",
        "fighting physique wits",
        ("racheter la ferme de ma mère", "buying back my mother’s farm"),
        ("ne laisser personne derrière", "leaving nobody behind"),
        fr="Une mercenaire jamais payée. Lutte, Physique et Astuce.",
        en="A mercenary who never got paid. Fighting, Physique and Wits.",
    ),
    _example(
        "Lazare",
        "charisma mind wits",
        ("être reçu à la cour", "being received at court"),
        ("avoir le dernier mot", "having the last word"),
        fr="Un faussaire aux belles manières. Charisme, Esprit et Astuce.",
        en="A forger with fine manners. Charisma, Mind and Wits.",
    ),
    _example(
        "Oriane",
        "fighting charisma mind",
        ("laver mon nom", "clearing my name"),
        ("les savoirs interdits", "forbidden learning"),
        fr="Une duelliste chassée de l’université. Lutte, Charisme et Esprit.",
        en="A duellist thrown out of the university. Fighting, Charisma and Mind.",
    ),
    _example(
        "Tanguy",
        "fighting physique charisma",
        ("les applaudissements", "applause"),
        ("protéger les petits", "protecting the little ones"),
        fr="Un lutteur de foire au grand cœur. Lutte, Physique et Charisme.",
        en="A big-hearted fairground wrestler. Fighting, Physique and Charisma.",
    ),
    _example(
        "Nour",
        "physique mind wits",
        ("retrouver mon frère", "finding my brother"),
        ("voir ce qu’il y a au fond", "seeing what lies at the bottom"),
        fr="Une puisatière qui lit les vieilles pierres. Physique, Esprit et Astuce.",
        en="A well digger who reads old stones. Physique, Mind and Wits.",
    ),
    _example(
        "Firmin",
        "physique charisma wits",
        ("un bateau à moi", "a boat of my own"),
        ("ridiculiser le prévôt", "making a fool of the provost"),
        fr="Un contrebandier qui connaît tout le monde. Physique, Charisme et Astuce.",
        en="A smuggler who knows everyone. Physique, Charisma and Wits.",
    ),
)


def _with_gold_first(motivations: Iterable[str]) -> tuple[str, ...]:
    own = [each for each in motivations if each != GOLD]
    if len(own) == MOTIVATIONS:
        own = [each for each in own if each.casefold() not in _SPELLINGS_OF_GOLD]
    if len(own) != MOTIVATIONS - 1:
        raise t.Refusal("two_motivations")
    return (GOLD, *own)


class GoldFormat(t.SheetFormat):
    fields = (
        *score_fields(PLAIN_SCORES),
        motivation_rows((), 0, MOTIVATIONS),
        t.Rows("marks", _MARK, 0, MOST_MARKS, optional=True),
    )
    examples = _EXAMPLES

    def in_play(self, scene: t.Scene) -> Iterable[t.Character]:
        return living(scene)

    def read(self, scene: t.Scene, character: str) -> Mapping[str, Any]:
        sheet = scene[SHEETS][character]
        return {
            **sheet.scores,
            "motivations": [{"motivation": each} for each in sheet.motivations],
            "marks": [
                {"kind": mark.kind, "words": mark.words, "motivation": mark.motivation}
                for mark in sheet.marks
            ],
        }

    def write(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        motivations = tuple(row["motivation"] for row in sheet["motivations"])
        if act[t.CHARACTERS][character].seat:
            # A player's first motivation is always gold. A sheet that has it so is taken as it is.
            is_whole = len(motivations) == MOTIVATIONS and motivations[0] == GOLD
            motivations = motivations if is_whole else _with_gold_first(motivations)
        act.emit(SheetWritten(character, {name: sheet[name] for name in PLAIN_SCORES}, motivations))
        for mark in sheet["marks"]:
            tied_to = mark["motivation"] or None
            act.emit(MarkCarried(character, act.new_id("m"), mark["kind"], mark["words"], tied_to))

    def rewrite(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        added, erased = list(sheet["marks"]), []
        for mark in act[SHEETS][character].marks:
            row = {"kind": mark.kind, "words": mark.words, "motivation": mark.motivation or ""}
            if row in added:
                added.remove(row)
            else:
                erased.append(mark)
        # A death also ends her rolls and frees her player, which the GM's own commands see to.
        if "death" in (*(row["kind"] for row in added), *(mark.kind for mark in erased)):
            raise t.Refusal("no_rewrite")
        for mark in erased:
            act.emit(MarkErased(character, mark.id, mark.kind, mark.words))
        self.write(act, character, {**sheet, "marks": added})
