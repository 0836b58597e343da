"""The parts of a definition, as its file has them. The JSON Schema is made from these classes."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

FORMAT = "tablee.game"
LARGEST_FILE = 128 * 1024
LARGEST_NUMBER = 10**9
LONGEST_FORMULA = 500
MOST_ROWS = 50

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Reference = Annotated[str, Meta(max_length=60, description="The name or the id of another part.")]
Prose = Annotated[str, Meta(max_length=2000)]
Whole = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Formula = Whole | Annotated[str, Meta(max_length=LONGEST_FORMULA, description="A formula.")]
Grade = Literal["fumble", "failure", "partial", "success", "critical"]


def _most(count: int) -> Meta:
    return Meta(max_length=count)


class Part(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Named(Part, kw_only=True):
    name: Name
    id: Annotated[str, Meta(max_length=70)] = ""
    about: Prose = ""


class Option(Named, kw_only=True):
    """One answer to a choice. In formulas it is worth its `value`, or else its place, from 0."""

    value: Whole | None = None


class Column(Named, kw_only=True):
    """What each row of a list has, besides its name."""

    kind: Literal["number", "text", "choice", "tick", "die"] = "number"
    default: Formula | bool | None = None
    min: Whole | None = None
    max: Whole | None = None
    options: Annotated[list[Option], _most(100)] = []


class Field(Named, kw_only=True):
    """A value on a character's sheet, or on the group's."""

    kind: Literal[
        "number", "text", "choice", "tick", "die", "gauge", "track", "list", "formula"
    ] = "number"
    section: Reference = ""
    default: Formula | bool | None = None
    min: Whole | None = None
    max: Formula | None = None
    formula: Formula | None = None
    options: Annotated[list[Option], _most(100)] = []
    columns: Annotated[list[Column], _most(10)] = []
    signed: bool = False
    edit: Literal["player", "gm"] | None = None
    roll: Reference = ""


class Condition(Named, kw_only=True):
    """A state that a character is in or not. With `when`, it follows from her sheet."""

    when: Formula | None = None
    until: Literal["turn", "round", "evening"] | None = None


class TableRow(Part, kw_only=True, rename={"start": "from"}):
    """It holds from its number up to that of the next row."""

    start: Whole
    value: Whole = 0
    text: Prose = ""


class Table(Named, kw_only=True):
    """A look-up table. A formula reads its values, as `Name(number)`, and an effect its texts."""

    rows: Annotated[list[TableRow], _most(200)] = []


class Question(Named, kw_only=True):
    """What a roll or a move asks first."""

    kind: Literal["number", "tick", "choice", "trait", "character"] = "number"
    default: Formula | bool | None = None
    min: Formula | None = None
    max: Formula | None = None
    options: Annotated[list[Option], _most(100)] = []
    among: Annotated[list[Reference], _most(100)] = []
    picks: Annotated[int, Meta(ge=1, le=10)] = 1
    optional: bool = False


class Explosion(Part, kw_only=True, rename={"start": "from"}):
    """A die that shows `from` or more is rolled again, and adds to itself or brings a new die."""

    start: Formula = "sides"
    adds: Literal["value", "die"] = "value"
    times: Annotated[int, Meta(ge=1, le=20)] = 10


class Group(Named, kw_only=True):
    """A named group of dice. A face is a number, or symbols and a number between commas."""

    count: Formula = 1
    sides: Formula = 6
    faces: Annotated[list[Whole | Reference], _most(100)] = []
    reroll: Formula | None = None
    explode: Explosion | None = None
    keep: Formula | None = None
    lowest: Formula | bool = False


class Value(Named, kw_only=True):
    """A number that a roll works out, for its other formulas and, with `show`, for the story."""

    formula: Formula
    show: bool = False


class Outcome(Named, kw_only=True):
    """The first one whose `when` holds is the roll's. The last has none, and takes the rest."""

    when: Formula | None = None
    grade: Grade | None = None


class Flag(Named, kw_only=True):
    """Something that can happen beside any outcome."""

    when: Formula


class Cost(Part, kw_only=True):
    """It must leave the field within its limits. A negative amount fills it, as with stress."""

    field: Reference
    amount: Formula = 1


class Effect(Part, kw_only=True, rename={"answers": "with"}):
    """One of: change a `field`, call for a `roll`, read a `table`, or `say` something."""

    when: Formula | None = None
    on: Reference = ""
    field: Reference = ""
    add: Formula | None = None
    set: Formula | bool | None = None
    roll: Reference = ""
    answers: Annotated[dict[str, Formula], _most(12)] = {}
    table: Reference = ""
    at: Formula = "total"
    say: Prose = ""


class Selection(Part, kw_only=True):
    """Dice of these groups, or of all, for whose `face` the condition holds. With `choose`, the
    player picks up to that many of them."""

    dice: Annotated[list[Reference], _most(12)] = []
    when: Formula | None = None
    choose: Formula | None = None


class MoreDice(Part, kw_only=True):
    dice: Reference
    count: Formula = 1


class Move(Named, kw_only=True):
    """What can be done about a roll before it settles."""

    who: Literal["roller", "ally", "anyone", "gm"] = "roller"
    when: Formula | None = None
    limit: Annotated[int, Meta(ge=1, le=20)] = 1
    ask: Annotated[list[Question], _most(4)] = []
    cost: Annotated[list[Cost], _most(4)] = []
    reroll: Selection | None = None
    keep_better: bool = False
    set_aside: Selection | None = None
    more: Annotated[list[MoreDice], _most(4)] = []
    add: Formula | None = None
    outcome: Reference = ""
    effects: Annotated[list[Effect], _most(10)] = []


class Roll(Named, kw_only=True):
    """A roll or, with no dice, an action such as resting."""

    when: Formula | None = None
    chained: bool = False
    ask: Annotated[list[Question], _most(12)] = []
    cost: Annotated[list[Cost], _most(4)] = []
    dice: Annotated[list[Group], _most(12)] = []
    values: Annotated[list[Value], _most(20)] = []
    total: Formula | None = None
    outcomes: Annotated[list[Outcome], _most(20)] = []
    flags: Annotated[list[Flag], _most(12)] = []
    moves: Annotated[list[Move], _most(12)] = []
    effects: Annotated[list[Effect], _most(20)] = []


class Turns(Part, kw_only=True):
    """The order of play: by the total of a `roll`, `by` a formula, or else as the GM lists it."""

    roll: Reference = ""
    by: Formula | None = None
    lowest_first: bool = False


class Example(Named, kw_only=True):
    """A ready-made character. Her sheet has values by the name or the id of each field."""

    sheet: Annotated[dict[str, Any], _most(200)] = {}


class Definition(Part, kw_only=True):
    """A game for Tablée: its sheets, its rolls and its order of play."""

    format: Literal["tablee.game"]
    version: Literal[1] = 1
    name: Name
    about: Prose = ""
    credits: Prose = ""
    sheet: Annotated[list[Field], _most(200)] = []
    group: Annotated[list[Field], _most(50)] = []
    conditions: Annotated[list[Condition], _most(50)] = []
    tables: Annotated[list[Table], _most(50)] = []
    rolls: Annotated[list[Roll], _most(50)] = []
    turns: Turns | None = None
    each_turn: Annotated[list[Effect], _most(10)] = []
    each_evening: Annotated[list[Effect], _most(10)] = []
    examples: Annotated[list[Example], _most(20)] = []


def schema() -> dict[str, Any]:
    made = {"$schema": "https://json-schema.org/draft/2020-12/schema", **json.schema(Definition)}
    # Editors find the schema by this key, which reading a file ignores.
    made["$defs"]["Definition"]["properties"]["$schema"] = {"type": "string"}
    return made
