"""What signatures cost the server: the same rolls, from clients with and without keys."""

from tablee.clients import Move

from . import servers
from .case import Case, Target
from .games import SigningTable, Table, side_by_side

UNSIGNED, SIGNED = "Free roll, unsigned", "Free roll, signed"
UNSIGNED_DRAW, SIGNED_DRAW = "Tarot draw, unsigned", "Tarot draw, rehearsed and signed"


class _Drawing(Table):
    """Its players draw in turn, and do nothing else."""

    def __init__(self, seats, seed):
        super().__init__(seats, seed)
        for number, seat in enumerate(seats[1:]):
            offer = next(each for each in seat.offers if each["command"] == "tarot.make_character")
            sheet = {"name": f"Héroïne {number}", "attributes": [{"name": "Force"}]}
            seat.do("tarot.make_character", **offer["args"], **sheet)

    def _move_of(self, offers):
        own = (each for each in offers if "override" not in each)
        offer = next((each for each in own if each["command"] == "tarot.attempt"), None)
        return offer and Move("tarot.attempt", offer["args"], offer)


class _Signing(SigningTable, _Drawing):
    pass


def measure(run):
    for name, signs in run.each({UNSIGNED: False, SIGNED: True}):
        settings = {"warm": 1, "seconds": run.size(3, 1.5), "likeThePage": True, "signs": signs}
        with servers.tablee() as server:
            figures = servers.load("rolls", server, tables=50, **settings)
        yield name, figures
    kinds = {UNSIGNED_DRAW: _Drawing, SIGNED_DRAW: _Signing}
    yield from side_by_side(
        run, {name: ("tarot", False, servers.TABLEE, kind) for name, kind in kinds.items()}
    )


CASE = Case(
    "Signed rolls, at tables of 6",
    measure,
    {"cpu_us": "CPU per command, µs", "per_second": "Commands/s", "other_load": "Other load, %"},
    (
        Target("CPU per signed roll, to an unsigned one", "cpu_us", SIGNED, (UNSIGNED,), most=1.15),
        Target("The same, for a tarot draw", "cpu_us", SIGNED_DRAW, (UNSIGNED_DRAW,), most=1.15),
    ),
    rounds=7,
)
