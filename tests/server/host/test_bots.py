"""A table of bots plays for as long as a person is there."""

import json

import pytest
import pytest_twisted

from support.games import EVERY_GAME
from support.live import ADMIN_KEY
from support.waiting import eventually, pause, soon
from tablee.clients import Seat
from tablee.server.host import bots

PACE = 0.002
GAMES = [game for game in EVERY_GAME if game != "free"]


async def demo(live, game, role):
    body = json.dumps({"name": "Essai", "game": game, "person": "Zoé", "role": role}).encode()
    return Seat(live.url, (await live.http("POST", "/api/demos", body, ADMIN_KEY)).json["token"])


async def next_of(client, kind):
    async for event in client.events():
        if event.type == kind:
            return event
    raise AssertionError("the client was closed")


@pytest.mark.parametrize("game", GAMES)
@pytest_twisted.ensureDeferred
async def test_bots_take_a_table_from_empty_to_settled_checks_and_go_on_after_a_restart(live, game):
    await live.restart(bot_pace=PACE)
    watcher = await live.client(await demo(live, game, "spectator"), after=0)
    await soon(next_of(watcher, "check_settled"))
    await live.restart(bot_pace=PACE)
    before = live.count_events()
    await soon(watcher.until(lambda: watcher.seq > before + 20))
    assert [seat["bot"] for seat in watcher.view["table"]["seats"]] == [True] * 4 + [False]
    assert watcher.alarms == []


@pytest_twisted.ensureDeferred
async def test_bots_wait_for_a_person_and_stop_when_she_does_nothing(live, monkeypatch):
    monkeypatch.setattr(bots, "MOST_MOVES_ALONE", 5)
    await live.restart(bot_pace=PACE)
    seat = await demo(live, "free", "player")

    def moves():
        return live.sql("SELECT count(*) FROM commands")[0][0]

    await pause(50 * PACE)
    assert moves() == 0
    person = await live.client(seat)
    await eventually(lambda: moves() == 5)
    await pause(50 * PACE)
    assert moves() == 5
    await soon(person.do("say", text="Encore !"))
    await eventually(lambda: moves() == 11)


@pytest_twisted.ensureDeferred
async def test_a_table_of_bots_takes_the_admin_key(live):
    body = json.dumps({"name": "Essai", "game": "guild", "person": "Zoé"}).encode()
    assert (await live.http("POST", "/api/demos", body, "guess")).json["code"] == "bad_admin_key"
    assert live.count_events() == 0


@pytest_twisted.ensureDeferred
async def test_bots_speak_the_language_of_the_person(live):
    await live.restart(bot_pace=PACE)
    watcher = await live.client(await demo(live, "guild", "spectator"), after=0, language="en")
    started = await soon(next_of(watcher, "guild.adventure_started"))
    assert started.data["title"].startswith("The ")
