"""Campaigns that were played earlier, on a clock that the test moves."""

from hashlib import shake_128
from itertools import count

from attrs import evolve

from support.logs import SIGNER, archive_of
from tablee.clients import Seat
from tablee.clients.installed import installed_library
from tablee.games.engine.referee import Referee, Request, keep
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Position
from tablee.projections.table import TABLE
from tablee.projections.visibility import as_seen_by
from tablee.server.keys import credential_hash
from tablee.server.store import Append, Listing

CAMPAIGN = "marais"
GM, ANNE, BRUNO = "s1", "s2", "s3"
HOUR = 3_600_000
LIBRARY = installed_library()


class Played:
    def __init__(self, game="free", name="Les Marais"):
        self.records, self.private, self.now = [], {}, 1_767_294_000_000
        self._draws = count()
        self._use(LIBRARY.rulebook(game))
        self._adopt(self.referee.found(CAMPAIGN, name, "Maud", SIGNER.key))
        self.join("Anne")
        self.join("Bruno")

    def join(self, name):
        self._adopt(self.referee.join(self.state, name, "player"))

    def do(self, seat, command, /, **args):
        """The seq of the command's last event."""
        past = tuple(self.records[args["seq"] - 1 : args["seq"]]) if "seq" in args else ()
        request = Request(seat, command, args, nonce=bytes(16), past=past)
        return self._adopt(self.referee.perform(self.state, self.private, request))

    def chat(self, lines):
        for number in range(lines):
            self.do(ANNE, "say", text=f"Réplique {number}")

    def wait(self, hours):
        self.now += hours * HOUR

    def archive(self, seat=None):
        seats = self.state[TABLE].seats
        return archive_of([as_seen_by(seats[seat], r) if seat else r for r in self.records], seat)

    def _use(self, rulebook: Rulebook):
        self.referee = Referee(rulebook, lambda: self.now, self._entropy)

    def _entropy(self, size):
        return shake_128(b"%d" % next(self._draws)).digest(size)

    def _adopt(self, change):
        self.records += change.records
        keep(self.private, change)
        position = Position(LIBRARY, self.referee.rulebook, change.state).at(change.state)
        self.state = position.state
        self._use(position.rulebook)
        self.now += 1_000
        return self.state.seq


async def serve(live, played):
    """Puts the log in the server's store, and gives each seat a token."""
    table = played.state[TABLE]
    tokens = {seat: f"the token of {seat}" for seat in table.seats}
    credentials = {seat: credential_hash(token) for seat, token in tokens.items()}
    listing = Listing(CAMPAIGN, table.name, table.game, 0)
    append = Append(CAMPAIGN, played.records, played.private, credentials)
    await live.store.append(evolve(append, listing=listing))
    return [Seat(live.url, token, seat, CAMPAIGN) for seat, token in tokens.items()]
