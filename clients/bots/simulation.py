"""Bots play a campaign through the real referee, with no server. One seed gives one archive."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from tablee.events.audit.archive import ArchiveWriter
from tablee.events.dice import Witness, hash_nonce
from tablee.events.record import Record
from tablee.events.signing import Signer
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Command, Scene
from tablee.games.definitions.starters import opening_of
from tablee.games.engine.referee import Change, Referee, Request, keep
from tablee.games.engine.rulebook import Rulebook
from tablee.games.views.build import offers
from tablee.projections.table import LANES, TABLE, Seat

from .bot import FOR_PEOPLE, Bot, Move, Offer, is_awaited
from .words import BOT_NAMES, GM_NAMES

CAMPAIGN = "simulation"
_START = 1_767_290_400_000
_PACE = 2_000
_TRIES = 4
_RARE = 3
"""A kind of event is rare until it has come more often than this."""
_LARGE_CAST = 12
_LEFT_ALONE = ("add_addon", *FOR_PEOPLE)
_ASIDE = {
    f"tablee.{name}" for name in ("contests", "gm_tools", "waiting", "pictures", "sheet_files")
}
"""The features whose commands are tried less often than the others."""
_DISRUPTIVE = ("remove_seat", "retire_character", "step_away")


def _is_worth_trying(offer: Offer) -> bool:
    """Whether bots may take an offer. They set no deadline, since no time passes here."""
    return "blocked" not in offer and not offer["args"].get("option", "").startswith("deadline.")


def _is_diceless_play(offer: Offer) -> bool:
    return offer["place"] == "play" and not offer.keys() & {"stakes", "blocked"}


class Simulation:
    def __init__(self, rulebook: Rulebook, seed: int, definition: str | None = None) -> None:
        self._definition = definition
        self._rulebook = rulebook
        self._random = Random(seed)
        self._bot = Bot(seed)
        self._private: dict[str, bytes] = {}
        self._signer = Signer(self._random.randbytes(32))
        self._referee = Referee(
            rulebook, lambda: _START + _PACE * self.state.seq, self._random.randbytes
        )
        self.state = rulebook.projector.initial
        self._unseen = {
            each for rules in (rulebook.game, *rulebook.addons) for each in rules.events
        }
        self._seen: Counter[type] = Counter()
        self._follows_a_rare_event = False
        # Offers are most of a simulation's cost, so only those that can matter are made.
        commands, ranks = rulebook.commands.values(), rulebook.ranks
        self._all = [
            each for each in commands if each.name not in _LEFT_ALONE and each.place != "past"
        ]
        aside = {c.name for rules in rulebook.rules if rules.name in _ASIDE for c in rules.commands}
        self._usual = [each for each in self._all if each.name not in aside]
        self._awaited = [each for each in commands if is_awaited(each.name, ranks.get(each.name))]
        self._extras = [
            each for each in commands if each.place == "play" and each not in self._awaited
        ]

    def archive(self, commands: int) -> Iterator[bytes]:
        writer = ArchiveWriter(CAMPAIGN, None, self._signer)
        yield writer.start()
        yield from map(writer.add, self.play(commands))
        yield writer.finish(self.state.seq, self.state.head)

    def play(self, commands: int) -> Iterator[tuple[Record, ...]]:
        """Each commit's records. A refusal is a bug, in the offers or in the bot, and is raised."""
        founded = self._referee.found(CAMPAIGN, "Simulation", GM_NAMES["fr"], self._signer.key)
        yield self._adopt(founded)
        for command, args in opening_of(self._rulebook.game, "fr", self._definition):
            request = Request(self.state[TABLE].first_gm().id, command, dict(args))
            yield self._adopt(self._referee.perform(self.state, self._private, request))
        for _ in range(commands):
            while len(self.state[TABLE].seated()) <= len(BOT_NAMES):
                name = BOT_NAMES[(len(self.state[TABLE].seats) - 1) % len(BOT_NAMES)]
                yield self._adopt(self._referee.join(self.state, name, "player"))
            yield from self._one_command()

    def _one_command(self) -> Iterator[tuple[Record, ...]]:
        while True:
            try:
                yield from self._perform(*self._next_move())
                return
            except Refusal as refusal:
                if refusal.code not in self._rulebook.game.refusals_by_answer:
                    raise

    def _next_move(self) -> tuple[Seat, Move]:
        """A seat and its move: mostly what play waits for, else anything, to try each rule."""
        random, seats = self._random, self.state[TABLE].seated()
        # Some events can only come just after a rare one, so look for them before play moves on.
        follow_ups = self._extras if self._follows_a_rare_event and self._unseen else []
        for offer in filter(_is_diceless_play, self._offers(seats[0], follow_ups)):
            if move := self._if_new(seats[0], offer):
                return seats[0], move
        for seat in random.sample(seats, len(seats)) if random.random() < 0.6 else ():
            offered = self._offers(seat, self._awaited)
            if offered and (move := self._bot.play(offered + self._offers(seat, self._extras))):
                return seat, move
        seat = seats[0] if random.random() < 0.5 else random.choice(seats)
        # Notes, bookmarks and the like would otherwise crowd out the game's own rules.
        commands = self._all if random.random() < 0.1 else self._usual
        offered = list(filter(_is_worth_trying, self._offers(seat, commands)))
        retirable = [offer for offer in offered if offer["command"] == "retire_character"]
        if len(retirable) > _LARGE_CAST and random.random() < 0.5:
            extras = [offer for offer in retirable if "override" not in offer]
            return seat, self._bot.take((extras or retirable)[0])
        if random.random() < 0.9:
            offered = [offer for offer in offered if offer["command"] not in _DISRUPTIVE]
        return seat, self._something_new(seat, offered) or self._bot.explore(offered)

    def _something_new(self, seat: Seat, offered: list[Offer]) -> Move | None:
        """A move that gives a kind of event not seen yet. Never a roll: dice are not picked."""
        diceless = list(filter(_is_diceless_play, offered))
        if not diceless or not self._unseen:
            return None
        # Favour long forms: the events that chance misses are mostly behind one of them.
        weights = [(1 + len(offer["fields"])) ** 2 for offer in diceless]
        for offer in self._random.choices(diceless, weights, k=_TRIES):
            if move := self._if_new(seat, offer):
                return move
        return None

    def _if_new(self, seat: Seat, offer: Offer) -> Move | None:
        move = self._bot.take(offer, in_full=True)
        request = Request(seat.id, move.command, move.args)
        events = self._referee.perform(self.state, self._private, request).events
        return move if self._unseen.intersection(map(type, events)) else None

    def _offers(self, seat: Seat, commands: list[Command]) -> list[Offer]:
        return offers(Scene(self._rulebook, self.state, seat), "fr", commands)

    def _perform(self, seat: Seat, move: Move) -> Iterator[tuple[Record, ...]]:
        random, commitment = self._random, self.state[LANES].commitments[seat.id]
        nonce, stakes = random.randbytes(32), move.offer.get("stakes_hash")
        request = Request(seat.id, move.command, move.args, "", None, nonce, commitment, stakes)
        shares = {each.id: random.randbytes(32) for each in self.state[TABLE].seated()[1:]}
        witnesses = [Witness(player, hash_nonce(share)) for player, share in shares.items()]
        yield self._adopt(self._referee.perform(self.state, self._private, request, witnesses))
        if self.state[LANES].intent:
            nonces = {hash_nonce(share): share for share in shares.values()}
            yield self._adopt(self._referee.resolve(self.state, self._private, nonces))

    def _adopt(self, change: Change) -> tuple[Record, ...]:
        self.state = change.state
        kinds = set(map(type, change.events))
        self._unseen -= kinds
        self._seen.update(kinds)
        self._follows_a_rare_event = any(self._seen[each] <= _RARE for each in kinds)
        keep(self._private, change)
        return change.records
