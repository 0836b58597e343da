"""One seed's evening at a forger's table. Every tick on every device is held against the truth."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random
from unittest.mock import patch

from support.toy import ToyGame
from tablee.clients import Bot
from tablee.clients.installed import installed_library
from tablee.games import Refusal
from tablee.games.engine.referee import Request
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features import FEATURES

from .devices import TICK, PageDevice, PythonDevice
from .forger import Forger
from .host import CAMPAIGN
from .truth import Truth, Untrue, Wish

COMMANDS = 5
_GAMES = ("toy", "toy", "tarot", "tarot", "guild", "gold", "sagas")
_FREE = [
    Wish("roll", {"expr": "1d20+5"}, [("1d20+5", "", [20], 5)]),
    Wish("roll", {"expr": "1d20+12"}, [("1d20+12", "", [20], 12)]),
    Wish("roll", {"expr": "2d6 # Fouille"}, [("2d6", "Fouille", [6, 6], 0)]),
    Wish("roll", {"expr": "1d100", "mode": "gm"}, [("1d100", "", [100], 0)]),
    Wish("say", {"text": "Et [[1d8]], [[2d4+1]]"}, [("1d8", "", [8], 0), ("2d4+1", "", [4, 4], 1)]),
]
_PLAY = {"toy": Wish("toy.throw", {}), "tarot": Wish("tarot.attempt", {"attribute": "Force"})}
_SHEET = {"attributes": [{"name": "Force", "score": 2}, {"name": "Ruse", "score": 0}], "skills": []}


@cache
def _rulebook(game):
    return (
        Rulebook(FEATURES, ToyGame(), []) if game == "toy" else installed_library().rulebook(game)
    )


class ForgedEvening:
    """A GM, Anne and Bruno have keys, and Carl has none. With `pages`, so many are pages."""

    def __init__(self, seed, folder, pages=None, page_count=1):
        self._random = random = Random(seed)
        self._seed, self._game = seed, random.choice(_GAMES)
        self.counts, self._truth, self._judged = Counter(), Truth(), set()
        self._host = Forger(_rulebook(self._game), random, self._truth)
        seats = {"gm": "s1", "anne": "s2", "bruno": "s3"}
        as_pages = random.sample(list(seats), 3)[: page_count if pages else 0]
        self._devices = [
            PageDevice(name, seat, name, CAMPAIGN, pages, seed)
            if name in as_pages
            else PythonDevice(name, seat, name, CAMPAIGN, folder)
            for name, seat in seats.items()
        ]
        self._devices.append(PythonDevice("carl", "s4", "carl", CAMPAIGN, None))
        self.story = []
        """Each command, and the tricks played on it."""

    def run(self):
        with patch("os.urandom", Random(f"entropy {self._seed}").randbytes):
            try:
                self._sit_down()
                for _ in range(COMMANDS):
                    self._play()
            finally:
                for device in self._devices:
                    device.send = lambda _: None
                    device.close()
        return self

    def _sit_down(self):
        host = self._host
        for seat in ("s2", "s3", "s4") if self._game == "tarot" else ():
            host.perform(
                Request(seat, "tarot.make_character", _SHEET | {"name": seat, "seat": seat})
            )
        self._bot = Bot(self._seed)
        for seat in ("s2", "s3", "s4") if self._game not in _PLAY else ():
            example = self._bot.take(host.offers(seat, ["take_example"])[0])
            host.perform(Request(seat, example.command, example.args))
        for device in self._devices:
            self._start(device)
        friend = self._random.choice(self._devices[1:3])
        key = friend.key
        for device in self._devices:
            if device is not friend and self._random.random() < 0.7:
                device.accept(friend.seat, key)
        self._alarms = 0

    def _start(self, device):
        self._host.hang_up(device)
        device.start()
        self._truth.restarted(device)
        self._host.connect(device)
        self._host.settle()

    def _play(self):
        random, host, truth = self._random, self._host, self._truth
        [device] = random.choices(self._devices, (4, 4, 2, 1))
        wish = self._wish(device)
        truth.broke_the_chain = False
        host.arm(random.choice((0, 1, 1, 1, 2, 3)), host.seats[device.seat].role)
        if random.random() < 0.15:
            self._start(random.choice(self._devices))
        for link in list(host.links.values()):
            host.send_view(link)
        truth.wishes[device].append(wish)
        device.do(wish.command, wish.args)
        host.settle()
        if random.random() < 0.4:
            host.send_receipts()
        for each in self._devices:
            if each not in host.links or each.is_busy:
                host.connect(each)
                host.settle()
        device.give_up()
        self.story.append((device.name, wish.command, wish.args, host.played))
        self._judge()

    def _wish(self, device):
        random, is_gm = self._random, device.seat == "s1"
        hidden = [each for each in self._host.log if each.audience and b"opening" in each.body]
        if is_gm and hidden and random.random() < 0.6:
            return Wish("reveal", {"seq": hidden[-1].seq})
        if self._game not in _PLAY:
            return (random.random() < 0.7 and self._game_roll(device.seat)) or random.choice(_FREE)
        can_play = self._game == "toy" or not is_gm
        return _PLAY[self._game] if can_play and random.random() < 0.45 else random.choice(_FREE)

    def _game_roll(self, seat):
        """Bots play on without dice until this seat has a roll to make."""
        host = self._host
        host.arm(0, "player")
        named = {name for name in host.rulebook.commands if name.startswith(self._game)}
        leading = {name for name in named if host.rulebook.ranks.get(name) == "lead"}
        try:
            for mover in (seat, "s1", "s2", "s3", "s4") * 2:
                own = [each for each in host.offers(seat, named) if "stakes_hash" in each]
                if own := [each for each in own if "blocked" not in each]:
                    move = self._bot.take(self._random.choice(own))
                    host.offered.add(move.command)
                    for link in host.links.values():
                        link.view = None
                    return Wish(move.command, move.args)
                found = host.offers(mover, {*leading, "settle", "sagas.attempt"})
                if found := [e for e in found if not e.keys() & {"stakes_hash", "blocked"}]:
                    move = self._bot.explore(found)
                    with suppress(Refusal):
                        host.perform(Request(mover, move.command, move.args))
        except Exception as error:
            host.failed(error)
        return None

    def _judge(self):
        host, counts, alarms = self._host, self.counts, 0
        for device in self._devices:
            graded, raised = device.report()
            alarms += len(raised)
            assert host.has_forged or not (raised or device.errors), (raised, device.errors)
            for record, grade in graded:
                if grade == TICK and (device, record) not in self._judged:
                    self._judged.add((device, record))
                    self._judge_tick(device, record)
        if host.played:
            counts.update(f"trick: {each}" for each in host.played)
            counts["forgeries"] += 1
            counts["forgeries that pass the chain check"] += not self._truth.broke_the_chain
            counts["forgeries that raise an alarm"] += alarms > self._alarms
        self._alarms = alarms

    def _judge_tick(self, device, record):
        kind = "page" if isinstance(device, PageDevice) else "Python"
        try:
            is_judged = self._truth.judge(device, record, self._host.own.key)
        except Untrue as reason:
            where = f"{device.name} ({kind}) ticks event {record.seq}"
            raise Untrue(f"{where}: {reason}, after {self.story}") from None
        self.counts[f"ticks at {self._game}'s own rolls"] += b"\xa6rolled" not in record.body
        self.counts[
            f"true ticks: {kind}" if is_judged else "ticks of a seat that the host plays"
        ] += 1
