"""What a map is made of. These fields are a storage format, and places are in its pixels."""

from attrs import Factory, evolve, frozen

from tablee.events.record import GM

from .grid import Grid
from .region import Point, Region
from .walls import Wall, Walls

LONGEST_SIDE = 32_000
MOST_WALLS = 10_000
MOST_TOKENS = 300
MOST_MARKS = 500


@frozen
class Token:
    x: int
    y: int
    """Its centre."""
    name: str = ""
    """With no character, it is taken by the next one of this name to come into play."""
    size: int = 1
    """In cells."""
    character: str | None = None
    seat: str | None = None
    """Who moves it, where it has no character to say so."""
    hidden: bool = False
    to: tuple[str, ...] | None = (GM,)
    """Who sees it now."""

    @property
    def point(self) -> Point:
        return self.x, self.y


@frozen
class Mark:
    """A drawing, which is a `line` or an `area`, or a `pin`."""

    kind: str
    points: tuple[Point, ...]
    colour: str = ""
    text: str = ""
    entry: str | None = None
    """The entry of the binder that a pin opens."""
    seat: str | None = None
    """The player who drew it."""
    hidden: bool = False


@frozen
class Change:
    """What is new on a map. What it leaves out stays as it was."""

    lifted: Region = Region()
    covered: Region = Region()
    walls: tuple[Wall, ...] = ()
    marks: dict[str, Mark | None] = Factory(dict)
    grid: Grid | None = None
    sight: int | None = None


@frozen
class Map:
    """A map as the GMs have it, or as much of it as the players know. Its tokens are apart."""

    id: str
    width: int
    height: int
    grid: Grid = Grid()
    blank: bool = True
    picture: str | None = None
    """The name of the blob that holds it. It is a hash, so players are not told."""
    sight: int = 0
    """How many cells the party sees, if walking lifts the fog."""
    lifted: Region = Region()
    walls: Walls = Walls()
    marks: dict[str, Mark] = Factory(dict)
    revision: int = 0

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def changed(self, by: Change) -> "Map":
        marks = self.marks
        if by.marks:
            marks = {id_: mark for id_, mark in (marks | by.marks).items() if mark}
        return evolve(
            self,
            grid=by.grid or self.grid,
            sight=self.sight if by.sight is None else by.sight,
            lifted=(self.lifted | by.lifted) - by.covered,
            walls=self.walls.changed(by.walls) if by.walls else self.walls,
            marks=marks,
            revision=self.revision + 1,
        )
