"""A gold table with a revolutionary, a gambler and a guard."""

from tablee.games import CHARACTERS, CHECKS, GM_AND_PLAYERS, Commands, Effect, Form, Rules
from tablee.games.bundled.gold import GAME
from tablee.games.bundled.gold.projections import ROLLS, SHEETS
from tablee.games.testing import Bench

CAUSE, COMRADES, GOLD = "la révolution", "ses camarades", "l’or"

_commands = Commands()


def _meddle_forms(scene):
    for check in scene[CHECKS].values():
        for character in check.characters:
            for effect in Effect:
                aim = {"check": check.id, "character": character, "effect": effect.value}
                refusal = scene.game.refuse_effect(scene, check, character, effect)
                yield Form(aim=aim, blocked=refusal, stakes={})


@_commands.add("meddle", GM_AND_PLAYERS, "play", _meddle_forms)
def _meddle(act, check, character, effect):
    act.game.apply_effect(act, act[CHECKS][check], character, Effect(effect))


class Meddler(Rules):
    """An add-on that knows no game: any effect is free, and each check waits for the GM."""

    name = "meddler"
    commands = tuple(_commands)

    def might_answer(self, scene, check):
        return ["s1"]


def one(events, kind):
    [event] = [each for each in events if isinstance(each, kind)]
    return event


class GoldTable(Bench):
    def __init__(self, *addons):
        super().__init__(GAME, *addons)
        self.alice, self.basile = self.join("Alice"), self.join("Basile")
        self.rebel = self.make(self.alice, "Louise", ["fighting", "charisma", "mind"])
        self.gambler = self.make(self.basile, "Jo", ["fighting", "physique", "wits"], "le jeu")
        self.guard = self.do(self.gm, "gold.make_npc", name="Garde", fighting=3)[0].character

    def make(self, seat, name, strengths, second=CAUSE, third=COMRADES):
        motivations = {"second_motivation": second, "third_motivation": third}
        made = self.do(seat, "gold.make_character", name=name, strengths=strengths, **motivations)
        return made[0].character

    def seat_of(self, character):
        return self[CHARACTERS][character].seat or self.gm

    def ask(self, character, difficulty=4, characteristic="fighting"):
        asked = {"characteristic": characteristic, "difficulty": difficulty}
        return self.do(self.gm, "gold.ask", character=character, **asked)[0].check

    def oppose(self, character, opponent, **args):
        return self.do(self.gm, "gold.oppose", sides=[character, opponent], **args)

    def roll(self, character, faces, *motivations):
        seat = self.seat_of(character)
        return self.do(seat, "gold.roll", character=character, motivations=motivations, faces=faces)

    def fight(self, faces, *motivations, difficulty=4):
        """The revolutionary is asked for Lutte, and rolls."""
        self.ask(self.rebel, difficulty)
        return self.roll(self.rebel, faces, *motivations)

    def latest(self, character):
        rolls = self[ROLLS].values()
        return [roll for roll in rolls if any(s.character == character for s in roll.sides)][-1]

    def result(self, character):
        result = self.latest(character).result(character)
        return result.outcome, result.margin

    def peril(self, character):
        peril = self.latest(character).side(character).peril
        return peril and peril.harm

    def marks(self, character):
        return [(mark.kind, mark.words) for mark in self[SHEETS][character].marks]
