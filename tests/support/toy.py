"""The smallest game that has state, dice and, on demand, bugs."""

from attrs import frozen

from tablee.games import GM_AND_PLAYERS, Commands, Event, Form, Game, Projection


@frozen
class Scored(Event):
    TYPE = "toy.scored"
    points: int


@frozen
class Thrown(Event):
    TYPE = "toy.thrown"
    dice: tuple[int, ...]


SCORE = Projection("toy", int)
SCORE.on(Scored)(lambda score, event: score + event.points)

commands = Commands()


@commands.add("toy.score", GM_AND_PLAYERS, "play", Form())
def score(act):
    act.emit(Scored(1))


@commands.add("toy.throw", GM_AND_PLAYERS, "play", Form(stakes={}))
def throw(act):
    """Its dice come in the middle of its events, as a real game's do."""
    act.game.before_throw()
    for _ in range(3):
        act.emit(Scored(1))
    for _ in range(2):
        act.emit(Thrown((act.roll(6), act.roll(6))))


@commands.add("toy.crash", GM_AND_PLAYERS, "play", Form())
def crash(act):
    act.emit(Scored(1))
    raise ZeroDivisionError


class ToyGame(Game):
    name = "toy"
    events = (Scored, Thrown)
    projections = (SCORE,)
    commands = tuple(commands)

    throw_raises: Exception | None = None
    view_fails_at: int | None = None

    def before_throw(self):
        if self.throw_raises:
            raise self.throw_raises

    def sections(self, scene):
        if scene[SCORE] == self.view_fails_at:
            raise ZeroDivisionError
        return {"toy": scene[SCORE]}
