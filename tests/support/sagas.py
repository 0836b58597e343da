"""A SAGAS table for given/when/then tests. Heroes go by a letter, and so do their players."""

from tablee.games import CHARACTERS, CHECKS, TURNS, Choice, Commands, Effect, Form, Rules
from tablee.games.bundled.sagas import GAME
from tablee.games.bundled.sagas.projections import CONDITIONS, CONTEST, FIGHT, GRID, POWERS, SHEETS
from tablee.games.testing import Bench

_NAMING = ("character", "target", "ally", "who", "source", "opponent")
_LISTING = ("targets", "others", "partners", "creatures")

_commands = Commands()


def _effect_forms(scene):
    for check in scene[CHECKS].values():
        for character in check.characters:
            allowed = [
                effect.value
                for effect in Effect
                if not scene.game.refuse_effect(scene, check, character, effect)
            ]
            if allowed:
                aim = {"check": check.id, "character": character}
                yield Form([Choice("effect", allowed)], aim, stakes={})


@_commands.add("meddle", ("gm",), "play", _effect_forms)
def _meddle(act, check, character, effect):
    act.game.apply_effect(act, act[CHECKS][check], character, Effect(effect))


class Meddler(Rules):
    """An add-on that knows no game: the GM can try any effect on any check."""

    name = "meddler"
    commands = tuple(_commands)

    def might_answer(self, scene, check):
        return ["s1"]


def only(events, kind):
    (found,) = [event for event in events if kind == event.TYPE]
    return found


class Arena(Bench):
    """Takes names wherever a bench takes ids. Commands need no `sagas.` before them."""

    def __init__(self, players="AB", *addons, armour=0, foes=("G",), foe_armour=0):
        super().__init__(GAME, *addons)
        self.seats = {"GM": self.gm}
        for name in players:
            self.arrive(name, armour)
        for name in foes:
            self.make(name, armour=foe_armour)

    def do(self, seat, command, /, **args):
        command = self._now(command)
        if f"sagas.{command}" in self.rulebook.commands and "expr" not in args:
            command = f"sagas.{command}"
        args |= {key: self.id(args[key]) for key in _NAMING if key in args}
        args |= {key: [self.id(each) for each in args[key]] for key in _LISTING if key in args}
        return super().do(self.seats.get(seat, seat), command, **args)

    def _now(self, command):
        return "strike" if command == "attack" and not self[FIGHT].on else command

    def scene(self, seat):
        return super().scene(self.seats.get(seat, seat))

    def id(self, name):
        return next((c.id for c in self[CHARACTERS].values() if c.name == name), name)

    def name(self, character):
        return self[CHARACTERS][character].name

    def seat_of(self, name):
        return name if name in self.seats else "GM"

    def arrive(self, name, armour=0):
        self.seats[name] = self.join(name)
        bonuses = [{"name": "FOR", "bonus": 2}, {"name": "DEX", "bonus": 1}]
        self.do(name, "make_hero", name=name, weapon="Épée", armour=armour, characteristics=bonuses)

    def make(self, name, **sheet):
        command = "make_creatures" if self.offer("GM", "make_creatures") else "add_creatures"
        return self.do("GM", command, name=name, weapon="Dague", **sheet)

    def teach(self, who, name, **power):
        if who in self.seats:
            return self.do(who, "write_power", name=name, **power)
        return self.do("GM", "arm_creatures", creatures=[who], name=name, **power)

    def fight(self, order, partners=None):
        """Rolls Initiative so that they play in this order."""
        face = {name: 20 - at for at, name in enumerate(order)}
        foes = [c.name for c in self[CHARACTERS].values() if c.name in face and not c.seat]
        self.do("GM", "start_fight", faces=[face[name] for name in foes])
        for name in (name for name in order if name in self.seats):
            band = {"partners": partners[name]} if name in (partners or {}) else {}
            self.do(name, "roll_initiative", faces=[face[name]], **band)
        return self

    def act(self, name, command, /, **args):
        return self.do(self.seat_of(name), command, character=name, **args)

    def why_not(self, name, command, /, **args):
        return self.refusal(self.seat_of(name), command, character=name, **args)

    def power(self, who, name=None):
        """By default, the weapon."""
        return next(p.id for p in self[POWERS][self.id(who)].values() if name in (None, p.name))

    def attack(self, who, target, faces, name=None, **more):
        aim = {"power": self.power(who, name), "target": target, **more}
        return self.do(self.seat_of(who), "attack", faces=faces, **aim)

    def use(self, who, name, target, faces=None, **more):
        aim = {"power": self.power(who, name), "target": target, **more}
        return self.do(self.seat_of(who), "use_power", faces=faces, **aim)

    def grapple(self, who, target, faces, their_faces):
        self.act(who, "grapple", target=target, faces=faces)
        return self.act(target, "roll", faces=their_faces)

    def end(self, turns=1):
        for _ in range(turns):
            self.act(self.up[0], "end_turn")

    def afflict(self, name, condition, **more):
        return self.do("GM", "afflict", targets=[name], condition=condition, **more)

    def harm(self, name, amount, **more):
        return self.do("GM", "harm", targets=[name], amount=amount, **more)

    def lay(self, **squares):
        self.do("GM", "lay_grid", columns=12, rows=8)
        for name, square in squares.items():
            self.do("GM", "place", who=name, square=square)
        return self

    def offer(self, seat, command):
        return next(iter(self.offers(seat, f"sagas.{self._now(command)}")), None)

    def choices(self, seat, command):
        """The labels of the first field, or none where the command is not to be had."""
        offer = self.offer(seat, command)
        return [option["label"] for option in offer["fields"][0]["options"]] if offer else []

    def sheet(self, name):
        return self[SHEETS][self.id(name)]

    def hp(self, name):
        return self.sheet(name).hp

    def square(self, name):
        return self[GRID].squares[self.id(name)]

    def conditions(self, name):
        return [each.kind for each in self[CONDITIONS].values() if each.character == self.id(name)]

    def actions(self, name):
        return self.view("GM")["sagas.budgets"][self.id(name)]["actions"]

    @property
    def up(self):
        return "".join(map(self.name, self[TURNS].active))

    @property
    def order(self):
        return "".join(map(self.name, self[TURNS].order))

    @property
    def waiting(self):
        seats = [seat for check in self.view("GM")["checks"] for seat in check["waiting"]]
        return [name for name, seat in self.seats.items() if seat in seats]

    @property
    def result(self):
        """The latest contest's outcome, then each side's total."""
        return (self[CONTEST].outcome, *(side.total for side in self[CONTEST].sides))
