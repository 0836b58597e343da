"""A guild on its adventure, for given/when/then tests. Players and adventurers go by a letter."""

from tablee.games import CHARACTERS, CHECKS, STRESS, TURNS
from tablee.games.bundled.guild import GAME
from tablee.games.bundled.guild.projections import PARTY, ROLL, TRIAL
from tablee.games.testing import Bench

NO_AND, NO, YES_BUT, YES, YES_AND = (1, 1), (2, 3), (3, 4), (5, 5), (6, 6)
"""Faces that give each outcome with no bonus."""

KIT = ("Corde", "Lanterne", "Épée")


def rows(*items):
    """Each item is a name, or a name and a kind."""
    pairs = [(item, "gear") if isinstance(item, str) else item for item in items]
    return [{"name": name, "kind": kind} for name, kind in pairs]


def only(events, kind):
    """The one event of this type."""
    (found,) = [event for event in events if kind == event.TYPE]
    return found


def types(events):
    return [event.TYPE for event in events]


class Party(Bench):
    """Wherever a bench takes a seat, this also takes a player's letter or "GM"."""

    def __init__(
        self, players="ABC", *addons, options=(), abilities=None, kits=None, start=True, seed=0
    ):
        super().__init__(GAME, *addons, seed=seed)
        self.seats, self.ids = {"GM": self.gm}, {}
        self.do("GM", "guild.found", name="Les Lanternes", motto="Jamais dans le noir")
        for option in options:
            self.do("GM", "set_option", option=f"guild.{option}", value=True)
        for name in players:
            self.arrive(name, (abilities or {}).get(name, "ninja"), (kits or {}).get(name, KIT))
        if start:
            self.do("GM", "guild.start_adventure", title="Le marais")

    def do(self, seat, command, /, **args):
        return super().do(self.seats.get(seat, seat), command, **args)

    def scene(self, seat):
        return super().scene(self.seats.get(seat, seat))

    def arrive(self, name, ability="ninja", kit=KIT):
        self.seats[name] = self.join(name)
        sheet = {"name": name, "concept": "Garde zélée", "ability": ability, "items": rows(*kit)}
        events = self.do(name, "guild.make_adventurer", **sheet)
        self.ids[name] = only(events, "character_added").character

    def override(self, command, **args):
        return self.do("GM", command, reason="Décision de table", **args)

    def set_stress(self, name, stress):
        self.override("guild.set_stress", character=self.ids[name], stress=stress)

    def roll(self, faces, **claims):
        """Whoever is up rolls."""
        return self.do(self.up, "guild.roll", faces=faces, **claims)

    def play(self, faces, **consequences):
        """A whole turn: a roll that nobody helps, and what the GM makes of it."""
        turn = self[TURNS].turn
        self.roll(faces)
        if self[TURNS].turn == turn:
            self.do("GM", "guild.consequences", **consequences)

    def decide(self, turns=1):
        """End turns without dice. Returns who played them."""
        played = ""
        for _ in range(turns):
            played += self.up
            self.do(self.up, "guild.decide", text="On avance")
        return played

    def help(self, name, **args):
        return self.do(name, "guild.help", how="Je fais diversion", **args)

    def harm(self, name, stress, harm):
        targets = [self.ids[name]]
        return self.do("GM", "guild.narrate", text="Aïe", targets=targets, stress=stress, harm=harm)

    def start_trial(self, **args):
        return self.do("GM", "guild.start_trial", name="L’épreuve", **args)

    def stress(self, name):
        return self[STRESS].get(self.ids[name], 0)

    def sheet(self, name):
        return self[PARTY][self.ids[name]]

    def item(self, name, item):
        return next(each for each in self.sheet(name).items if each.name == item)

    def fields(self, seat, command):
        """Those of the seat's one offer of this command, by name."""
        (offer,) = self.offers(seat, command)
        return {field["name"]: field for field in offer["fields"]}

    def _letters(self, characters):
        return "".join(self[CHARACTERS][each].name for each in characters)

    @property
    def up(self):
        return self._letters(self[TURNS].active)

    @property
    def order(self):
        return self._letters(self[TURNS].order)

    @property
    def round(self):
        return self[TURNS].round

    @property
    def outcome(self):
        return self[ROLL].outcome

    @property
    def bonus(self):
        return self[ROLL].bonus

    @property
    def trial(self):
        return self[TRIAL]

    @property
    def is_open(self):
        return any(check.open for check in self[CHECKS].values())

    @property
    def waiting(self):
        """Who the open check waits for."""
        seats = [seat for check in self.view("GM")["checks"] for seat in check["waiting"]]
        return [name for name, seat in self.seats.items() if seat in seats]
