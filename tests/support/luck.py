"""Tables with a sealed bag or deck, where a test says which token or card comes next."""

from support.guild import Party, only
from tablee.games import CHECKS, PILES, Game
from tablee.games.bundled.luck import ADDON as LUCK
from tablee.games.bundled.luck.projections import TOKENS
from tablee.games.bundled.tarot import GAME as TAROT
from tablee.games.bundled.tarot.projections import ATTEMPTS
from tablee.games.contract.vault import PrivateVault
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features import FEATURES
from tablee.games.testing import Bench

SHEET = {"attributes": [{"name": "Adresse", "score": 3}], "skills": [{"name": "Épée", "score": 2}]}


class Staging:
    """Mixed into a bench that knows its seats and characters by letter."""

    def sealed(self, pile):
        """The values left in a pile, in order, which only the server's private store knows."""
        if pile not in self[PILES]:
            return []
        sealed = self[PILES][pile]
        pieces = PrivateVault(self._private, None).take(sealed.sealing, sealed.remaining)
        return [piece.value for piece in pieces]

    def private(self, name):
        return self._private.get(name)

    def faces_for(self, pile, *wanted):
        """The dice that pick these values. A number stands for a card of any suit."""
        left, faces = self.sealed(pile), []
        for each in wanted:
            at = next(
                i for i, value in enumerate(left) if each == value or value.endswith(f".{each}")
            )
            faces.append(at + 1)
            del left[at]
        return faces

    def give(self, name, *colours):
        for colour in colours:
            self.override("luck.give_token", recipient=self.seats[name], colour=colour)

    def hand(self, name):
        return sorted(token.colour for token in self[TOKENS].hands.get(self.seats[name], ()))

    def turn_luck_on(self):
        """As the server does: the log so far is folded again under the larger rulebook."""
        self.rulebook = self._referee.rulebook = Rulebook(FEATURES, self.rulebook.game, [LUCK])
        self.state = self.replayed()

    def option(self, name, value):
        return self.do("GM", "set_option", option=name, value=value)


class LuckyParty(Staging, Party):
    def __init__(self, players="AB", **options):
        super().__init__(players, LUCK, **options)


class CardTable(Staging, Bench):
    """Every character has Adresse 3 and Épée 2."""

    def __init__(self, players="AB", *, luck=True, game: Game = TAROT, seed=0):
        super().__init__(game, *([LUCK] if luck else []), seed=seed)
        self.seats, self.ids = {"GM": self.gm}, {}
        self.do("GM", "start_evening")
        for name in players:
            self.arrive(name)

    def do(self, seat, command, /, **args):
        return super().do(self.seats.get(seat, seat), command, **args)

    def scene(self, seat):
        return super().scene(self.seats.get(seat, seat))

    def override(self, command, **args):
        return self.do("GM", command, reason="Décision de table", **args)

    def arrive(self, name):
        self.seats[name] = self.join(name)
        events = self.do(name, "tarot.make_character", name=name, **SHEET)
        self.ids[name] = only(events, "character_added").character

    def add_npc(self, name):
        self.ids[name] = only(self.do("GM", "add_npc", name=name), "character_added").character

    def cards(self, *wanted):
        return self.faces_for("tarot", *wanted)

    def ask(self, name, **stakes):
        return self.do("GM", "tarot.ask", character=self.ids[name], **stakes)

    def draw(self, name, *cards, **stakes):
        """With her skill: a bonus of +5."""
        self.ask(name, **stakes)
        return self.do(name, "tarot.draw", skill="Épée", faces=self.cards(*cards))

    def play(self, name, colour, *cards, **aim):
        return self.do(name, "luck.play", colour=colour, faces=self.cards(*cards), **aim)

    def attempt(self, seat="GM"):
        """The latest one, as that seat sees it."""
        return self.view(seat)["tarot.attempts"][-1]

    @property
    def result(self):
        return list(self[ATTEMPTS].values())[-1].result

    @property
    def standing(self):
        return self.attempt()["outcome"], self.attempt()["margin"]

    @property
    def is_open(self):
        return any(check.open for check in self[CHECKS].values())

    @property
    def waiting(self):
        seats = [seat for check in self.view("GM")["checks"] for seat in check["waiting"]]
        return [name for name, seat in self.seats.items() if seat in seats]
