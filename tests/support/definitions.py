"""Definitions for tests: the core rolls of games that are not starters, and a table to play one."""

import json

from tablee.games import CHARACTERS
from tablee.games.bundled.custom import GAME
from tablee.games.definitions.starters import starter
from tablee.games.testing import Bench


def named(name, **more):
    return {"name": name, **more}


def game(*rolls, **more):
    return {"format": "tablee.game", "name": "Test", "rolls": list(rolls), **more}


def bands(*outcomes):
    """Each is `name: condition`, from the first to be tested. Only the last is a failure."""
    pairs = [each.partition(": ")[::2] for each in outcomes]
    return [named(name, when=when, grade="success" if when else "failure") for name, when in pairs]


def numbers(**defaults):
    return [named(name, default=each, min=0, max=30) for name, each in defaults.items()]


def flags(**tests):
    return [named(name, when=when) for name, when in tests.items()]


_PLAIN = [0, 0, "Success", "Success, Success", "Edge", "Edge", "Success, Edge", "Edge, Edge"]
_HARD = ["", "Failure", "Failure + Failure", "Threat", "Threat", "Threat", "Threat, Threat"]
OTHER_GAMES = {
    "wild die": game(
        named(
            "Trait roll",
            ask=[named("Trait", kind="trait"), named("Target number", default=4)],
            dice=[named("Trait die", sides="Trait", explode={}), named("Wild die", explode={})],
            total="highest(Trait die, Wild die) - Wounds",
            values=[named("Raises", formula="max(0, (total - Target number) / 4)", show=True)],
            outcomes=[
                named("Snake eyes", when="count(dice = 1) = 2", grade="fumble"),
                *bands("Raise: Raises >= 1", "Success: total >= Target number", "Failure"),
            ],
            moves=[
                named(
                    "Benny",
                    when="not Snake eyes",
                    keep_better=True,
                    limit=3,
                    cost=[{"field": "Bennies"}],
                    reroll={},
                )
            ],
        ),
        sheet=[
            named("Fighting", kind="die", default="d8"),
            named("Wounds", kind="track", max=3),
            named("Bennies", kind="gauge", max=3),
        ],
        turns={"roll": "Trait roll"},
    ),
    "pushed pool": game(
        named(
            "Roll",
            ask=[
                named("Attribute", kind="trait", among=["Strength", "Wits"]),
                *numbers(Skill=2, Gear=1),
            ],
            dice=[named(f"{each} dice", count=each) for each in ("Attribute", "Skill", "Gear")],
            outcomes=bands("Success: count(dice = 6) >= 1", "Failure"),
            moves=[
                named(
                    "Push",
                    reroll={"when": "1 < face < 6"},
                    effects=[{"field": "Attribute", "add": "-count(Attribute dice = 1)"}],
                )
            ],
        ),
        sheet=[named(each, kind="gauge", max=3) for each in ("Strength", "Wits")],
    ),
    "hunger": game(
        named(
            "Roll",
            ask=numbers(Pool=7, Difficulty=3),
            dice=[
                named("Plain", count="Pool - Hunger", sides=10),
                named("Blood", count="min(Pool, Hunger)", sides=10),
            ],
            values=[named("Pairs", formula="count(dice = 10) / 2")],
            total="count(dice >= 6) + 2 * Pairs",
            outcomes=bands(
                "Messy: total >= Difficulty and Pairs and count(Blood = 10)",
                "Critical: total >= Difficulty and Pairs",
                "Win: total >= Difficulty",
                "Bestial: count(Blood = 1)",
                "Loss",
            ),
            moves=[
                named(
                    "Will", cost=[{"field": "Willpower"}], reroll={"dice": ["Plain"], "choose": 3}
                )
            ],
        ),
        sheet=[
            named("Hunger", kind="track", max=5, default=2),
            named("Willpower", kind="gauge", max=5),
        ],
    ),
    "symbols": game(
        named(
            "Check",
            ask=numbers(Ability=3, Difficulty=2),
            dice=[
                named("Green", count="Ability", faces=_PLAIN),
                named("Purple", count="Difficulty", faces=[*_HARD, "failure, threat"]),
            ],
            values=[named("Net", formula="Edge - Threat", show=True)],
            outcomes=bands("Passed: Success > Failure", "Failed"),
            flags=flags(Ahead="Net > 0"),
        )
    ),
    "keep two": game(
        named(
            "Test",
            ask=[named("Traits", kind="trait", picks=4), *numbers(Difficulty=9)],
            dice=[named("Pool", sides="Traits")],
            total="highest(Pool > 1, 2)",
            values=[named("Effect", formula="max(4, spare(Pool > 1, 2))", show=True)],
            outcomes=bands("Success: total > Difficulty", "Failure"),
            flags=flags(Botch="count(Pool > 1) = 0", Big="Effect >= 8"),
            moves=[named("Keep for effect", set_aside={"when": "face > 1", "choose": 1})],
        ),
        sheet=[
            named(n, kind="die", default=size) for n, size in zip("ABC", (6, 8, 10), strict=True)
        ],
    ),
    "2d20": game(
        named(
            "Task",
            ask=[
                *numbers(Number=12, Focus=3, Difficulty=2),
                named("Bought", min=0, max="min(3, Momentum)"),
            ],
            cost=[{"field": "Momentum", "amount": "Bought"}],
            dice=[named("Pool", count="2 + Bought", sides=20)],
            total="count(Pool <= Number) + count(Pool <= Focus)",
            outcomes=bands("Success: total >= Difficulty", "Failure"),
            flags=flags(Complication="count(Pool = 20)"),
            effects=[{"when": "Success", "field": "Momentum", "add": "total - Difficulty"}],
        ),
        group=[named("Momentum", kind="track", max=6, default=2)],
    ),
    "hope and fear": game(
        named(
            "Action",
            ask=numbers(Bonus=2, Difficulty=14),
            dice=[
                named("Light", sides=12),
                named("Dark", sides=12),
                named("Help", count=0, keep=1),
            ],
            total="Light + Dark + Help + Bonus",
            outcomes=bands("Critical: Light = Dark", "Success: total >= Difficulty", "Failure"),
            flags=[named("With fear", when="Dark > Light")],
            moves=[
                named(
                    "Aid", who="ally", limit=3, cost=[{"field": "Hope"}], more=[{"dice": "Help"}]
                ),
                named(
                    "Doom",
                    who="gm",
                    when="Success and Fear > 0",
                    cost=[{"field": "Fear"}],
                    outcome="Failure",
                ),
            ],
            effects=[
                {"when": "With fear", "field": "Fear", "add": 1},
                {"when": "not With fear", "field": "Hope", "add": 1},
            ],
        ),
        sheet=[named("Hope", kind="track", max=6, default=2)],
        group=[named("Fear", kind="track", max=12)],
    ),
    "glitches": game(
        named(
            "Test",
            ask=[*numbers(Size=14, Threshold=4), named("Edge", kind="tick")],
            dice=[
                named(
                    "Pool",
                    count="Size",
                    explode={"from": "if Edge then 6 else 7", "adds": "die", "times": 3},
                )
            ],
            total="count(Pool >= 5)",
            outcomes=bands("Success: total >= Threshold", "Failure"),
            flags=flags(Glitch="count(Pool = 1) > Size / 2"),
        )
    ),
    "roll and keep": game(
        named(
            "Roll",
            ask=numbers(Rolled=5, Kept=3, Target=25),
            dice=[named("Pool", count="Rolled", sides=10, keep="Kept", explode={"times": 4})],
            outcomes=bands("Success: total >= Target", "Failure"),
        )
    ),
    "thrown again": game(
        named("Damage", dice=[named("Blade", count=2, sides=4, reroll=2)]),
        named("Score", dice=[named("Four", count=4, keep=3)]),
    ),
}


class Table:
    """A GM and two players, each with a character. The first has the values of `sheet`."""

    def __init__(self, definition, *addons, **sheet):
        self.bench = bench = Bench(GAME, *addons)
        self.gm, self.ana, self.bob = bench.gm, bench.join("Ana"), bench.join("Bob")
        self.definition = (
            json.loads(starter(definition, "en")) if isinstance(definition, str) else definition
        )
        self.define(self.definition)
        bench.do(self.ana, "custom.create", name="Hers", **sheet)
        bench.do(self.bob, "custom.create", name="His")
        self.hers, self.his = bench[CHARACTERS]

    def define(self, definition):
        return self.bench.do(self.gm, "custom.define", definition=json.dumps(definition))

    def roll(self, *faces, **args):
        return result_in(self.bench.do(self.ana, "custom.roll", faces=faces, **args))

    def move(self, move, *faces, by=None, **args):
        return result_in(
            self.bench.do(by or self.ana, "custom.move", move=move, faces=faces, **args)
        )

    def moves(self, seat=None):
        return [each["args"]["move"] for each in self.bench.offers(seat or self.ana, "custom.move")]

    def odds(self, **args):
        return self.bench.odds(self.ana, "custom.roll", **args)

    def values(self, character=None, seat=None):
        view = self.bench.view(seat or self.gm)
        return (
            view["custom.sheets"][character or self.hers]["values"] | view["custom.group"]["values"]
        )


def result_in(events):
    return [
        each
        for each in events
        if getattr(each, "shown", None) is not None and hasattr(each, "faces")
    ][-1]
