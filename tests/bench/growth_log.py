"""Long campaigns, played through the real referee into a real store, with no server between."""

import json
import os
import sys
from itertools import islice
from pathlib import Path
from random import Random

from attrs import frozen
from twisted.internet.defer import gatherResults

from tablee.clients.bots.bot import Bot, is_awaited
from tablee.clients.installed import installed_library
from tablee.events.dice import Witness, hash_nonce
from tablee.games.contract.rules import Scene
from tablee.games.engine.referee import Referee, Request, keep
from tablee.games.views.build import offers
from tablee.projections.characters import CHARACTERS
from tablee.projections.stress import STRESS
from tablee.projections.table import LANES, TABLE
from tablee.server.campaign.appends import append_of
from tablee.server.keys import Keys
from tablee.server.runtime.reactor import run
from tablee.server.store.opening import open_store

EVENING = 1_500
"""Events: about four hours of play."""
WARM_UP = 1_200
"""The length of a second campaign in each store, on which a new process can run its code once."""
_START = 1_262_368_800_000
_BETWEEN_COMMANDS, _BETWEEN_EVENINGS = 12_000, 3 * 86_400_000
_IN_ONE_COMMIT = 2_000
_PLAYERS = ("Anne", "Bruno", "Chloé", "Damien", "Élise")
_WORN_OUT = 3
"""Stress, which the GM then lifts: bots never rest, and would end up unable to roll."""
_LINES = ("On passe par le gué ?", "Je fouille la cabane, sans bruit.", "D’accord, mais vite.")


@frozen
class Built:
    store: Path
    campaign: str
    tokens: list[str]
    """The GM's first."""
    head: int
    warm_up_tokens: list[str]


def built(events, folder, *, retired=0):
    """A store with a campaign of that many events, and no snapshot. It is made only once.

    Before play begins, the GM adds and retires that many extras.
    """
    path = folder / f"guild-{events}-{retired}.db"
    about = path.with_suffix(".json")
    if not about.exists():
        print(f"Playing {events:,} events into {path}", file=sys.stderr)
        folder.mkdir(exist_ok=True)
        for unfinished in folder.glob(f"{path.name}*"):
            unfinished.unlink()
        _, warm_up_tokens, _ = write(path, lambda key: _Table("warm-up", key).play(WARM_UP))
        campaign, tokens, head = write(path, lambda key: _Table("long", key).play(events, retired))
        about.write_text(json.dumps([campaign, tokens, head, warm_up_tokens]))
    return Built(path, *json.loads(about.read_text()))


def write(path, play):
    """Adds a campaign to a store, and gives its id, its seats' tokens and its last seq.

    `play` takes the store's public key, and yields each change with its request, if it has one.
    """

    async def work(reactor):
        store, tokens = open_store(reactor, path), {}
        try:
            keys = await Keys.kept_in(store, os.urandom, None)
            changes = iter(play(keys.signer.key))
            while batch := list(islice(changes, _IN_ONE_COMMIT)):
                appends = [append_of(*each, keys, os.urandom) for each in batch]
                await gatherResults([store.append(append) for append, _ in appends])
                for _, issued in appends:
                    tokens |= issued
                state = batch[-1][0].state
            return state[TABLE].campaign, list(tokens.values()), state.seq
        finally:
            await store.close()

    return run(work)


class _Table:
    """A GM and five players at the guild game with luck, who also talk and roll freely."""

    def __init__(self, campaign, key):
        self._campaign, self._key = campaign, key
        self._random, self._bot = Random(0), Bot(0)
        self._rulebook = rulebook = installed_library().rulebook("guild", ["luck"])
        self._referee = Referee(rulebook, lambda: self._now, self._random.randbytes)
        self._now, self._private, self._state = _START, {}, rulebook.projector.initial
        self._awaited = [
            each
            for each in rulebook.commands.values()
            if is_awaited(each.name, rulebook.ranks.get(each.name))
        ]
        self._secret_roll = None

    def play(self, events, retired=0):
        yield self._adopt(self._referee.found(self._campaign, "Les Marais", "Maud", self._key))
        for name in _PLAYERS:
            yield self._adopt(self._referee.join(self._state, name, "player"))
        self._gm, *self._players = self._seats = self._state[TABLE].seated()
        for number in range(retired):
            yield from self._do(self._gm, "add_npc", name=f"Figurant {number}")
            *_, extra = self._state[CHARACTERS]
            yield from self._do(self._gm, "retire_character", character=extra)
        while True:
            yield from self._do(self._gm, "start_evening")
            end = self._state.seq + EVENING
            while self._state.seq < end:
                if self._state.seq >= events:
                    return
                yield from self._anything()
            yield from self._do(self._gm, "bookmark", name="Fin de la soirée")
            yield from self._do(self._gm, "end_evening")
            self._now += _BETWEEN_EVENINGS

    def _anything(self):
        random = self._random
        seat, chance = random.choice(self._seats), random.random()
        if chance < 0.44:
            yield from self._do(seat, "say", text=random.choice(_LINES))
        elif chance < 0.47:
            other = random.choice([each for each in self._seats if each is not seat])
            yield from self._do(seat, "say", text=random.choice(_LINES), to=[other.id])
        elif chance < 0.79:
            yield from self._do(seat, "roll", expr="2d6")
        elif chance < 0.82:
            yield from self._do(seat, "roll", expr="1d20", mode="gm")
            self._secret_roll = self._last
        elif chance < 0.83 and self._secret_roll:
            record, self._secret_roll = self._secret_roll, None
            yield from self._do(self._gm, "reveal", past=(record,), seq=record.seq)
        elif chance < 0.84 and self._state.steps:
            yield from self._do(self._gm, "undo")
        else:
            yield from self._move()

    def _move(self):
        """What the game is waiting for, from the first seat that has something to do."""
        for character, stress in self._state[STRESS].items():
            if stress >= _WORN_OUT:
                rest = {"character": character, "stress": 0, "reason": "Une nuit de repos"}
                yield from self._do(self._gm, "guild.set_stress", **rest)
        for seat in self._random.sample(self._seats, len(self._seats)):
            offered = offers(Scene(self._rulebook, self._state, seat), "fr", self._awaited)
            if move := self._bot.play(offered):
                stakes = move.offer.get("stakes_hash")
                yield from self._do(seat, move.command, stakes=stakes, **move.args)
                return

    def _do(self, seat, command, /, *, stakes=None, past=(), **args):
        random, state = self._random, self._state
        self._now += _BETWEEN_COMMANDS
        commitment, id_ = state[LANES].commitments[seat.id], random.randbytes(8).hex()
        request = Request(
            seat.id, command, args, id_, None, random.randbytes(32), commitment, stakes, past=past
        )
        shares = [random.randbytes(32) for _ in self._players] if seat is self._gm else []
        nonces = {hash_nonce(share): share for share in shares}
        witnesses = [Witness(who.id, one) for who, one in zip(self._players, nonces, strict=False)]
        change = self._referee.perform(state, self._private, request, witnesses)
        if change.state[LANES].intent:
            yield self._adopt(change)
            change = self._referee.resolve(self._state, self._private, nonces)
        yield self._adopt(change, request)

    def _adopt(self, change, request=None):
        self._state, self._last = change.state, change.records[-1]
        keep(self._private, change)
        return change, request
