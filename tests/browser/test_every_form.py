"""Every game's forms on a phone: each takes a double tap, and is half filled while others move.

The page's clock is stopped, so a second tap comes 250 ms after the first however slow the machine.
"""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from support.games import EVERY_GAME
from support.moments import Others, plan
from support.process import ServerProcess
from tablee.clients import Bot
from tablee.clients.bots.bot import is_for_bots

HURRIED = Path(__file__).parents[1] / "support" / "hurried.js"
COMMANDS = 1200
MOVES = 5
# By the prefix of the commands to try: the game, and its add-ons. Shared commands have no prefix.
TABLES = {"": ("guild", []), "luck": ("guild", ["luck"])} | {
    game: (game, []) for game in EVERY_GAME if game not in ("free", "d20")
}
# Undo could not bring back the seat for the forms that come next.
FINAL = {"remove_seat"}
# The commands that games draw their own buttons for, then those buttons as hurried.js names them.
DRAWN_BY_GAMES = {"luck.play", "luck.buy"}
OWN = {"stack", "in-hand"}


class Phone:
    def __init__(self, person):
        self.person, self.page = person, person.page
        self.page.add_init_script(path=HURRIED)
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)

    def ask(self, name, *args):
        return self.page.evaluate(f"args => hurried.{name}(...args)", args)

    def sit(self, link):
        self.page.goto("about:blank")
        self.page.goto(link)
        self.person.is_online()

    def effects(self):
        self.ask("caughtUp")
        return self.ask("sent"), len(self.person.asked), self.ask("looks")

    def double_tap(self, spot):
        """Whether the first tap sent a command, and whether the second did anything."""
        before = self.ask("sent")
        self.page.mouse.click(*spot)
        self.ask("caughtUp")
        self.page.clock.run_for(250)
        first = self.effects()
        self.page.mouse.click(*spot)
        second = self.effects()
        self.page.clock.run_for(600)
        return first[0] > before, second != first


def tap_each_twice(phone, others, names, seen):
    """Yields the name of each button whose second tap did something."""
    for name in names:
        for send in (False, True):
            if spot := phone.ask("place", name, send):
                strikes = others.view(others.gm)["strikes"]["undo"]
                has_sent, has_strayed = phone.double_tap(spot)
                seen["tapped"].add(name)
                seen["sent"].update([name] * has_sent)
                if has_strayed:
                    yield name
                while others.view(others.gm)["strikes"]["undo"] > strikes:
                    assert others.do(others.gm, "undo", {})
                phone.ask("caughtUp")
        phone.ask("foldAll")


def move_under_forms(phone, others, seats, names, fates, rng):
    """Yields each form that lost an answer or the focus with no word, and the move at fault."""
    forms, bot = phone.ask("halfFill", names), Bot(rng.random())
    for _ in range(MOVES if forms else 0):
        views = {seat: others.view(seat)["offers"] for seat in rng.sample(seats, len(seats))}
        moves = [(seat, move) for seat, offers in views.items() if (move := bot.play(offers))]
        for seat, offers in () if moves and rng.random() < 0.7 else views.items():
            if open_ := [o for o in offers if o["place"] == "play" and is_for_bots(o)]:
                moves.insert(0, (seat, bot.explore(open_)))
        if not (moves and forms):
            return
        (seat, move), typing = moves[0], rng.choice(forms)
        has_focus = phone.ask("focus", typing["key"])
        others.do(seat, move.command, move.args)
        phone.ask("caughtUp")
        for form in list(forms):
            fate = phone.ask("fateOf", form)
            if isinstance(fate, list):
                yield form["key"], move.command, fate
            is_typing = fate == "kept" and form is typing and has_focus
            if is_typing and phone.ask("focused") != form["key"]:
                yield form["key"], move.command, "the focus"
            if fate != "kept":
                forms.remove(form)
            fates[str(fate)] += 1


@pytest.mark.parametrize("prefix", TABLES, ids=lambda prefix: prefix or "shared")
def test_no_second_tap_lands_and_no_answer_is_lost(prefix, person, tmp_path):
    def wanted(command):
        is_drawn = command.place in ("play", "sheet", "table", "seats")
        return is_drawn and command.name.rpartition(".")[0] == prefix and command.name not in FINAL

    archive, moments, unreached = plan(*TABLES[prefix], wanted, COMMANDS)
    planned = {name for *_, names in moments for name in names}
    seen, fates, strays, losses = {"tapped": set(), "sent": set()}, Counter(), [], []
    with ServerProcess(tmp_path, environment={"TABLEE_RATE_LIMIT": "0"}) as server:
        others, phone, rng = Others(server, person(), archive), Phone(person()), Random(1)
        for seq, seat, names in moments:
            tokens = others.go_to(seq)
            phone.sit(f"{server.url}/#token={tokens[seat]}")
            own = (OWN - seen["tapped"]).intersection(phone.ask("names"))
            strays += tap_each_twice(phone, others, [*names, *sorted(own)], seen)
            seats = [each for each in tokens if each != seat]
            losses += move_under_forms(phone, others, seats, names, fates, rng)
        phone.page.goto("about:blank")
    print(f"{len(planned)} commands at {len(moments)} moments, without {unreached}: {fates}")
    assert (strays, losses) == ([], [])
    # The test holds only if it reaches the forms. A few need more luck than the bots have.
    assert planned - seen["tapped"] <= DRAWN_BY_GAMES
    assert len(unreached) <= len(planned) / 4
    assert len(seen["sent"]) > len(planned) / 2
    assert fates["kept"]
