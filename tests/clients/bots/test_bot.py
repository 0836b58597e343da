"""What bots say and do, at a table in memory."""

import pytest

from support.games import EVERY_GAME
from tablee.clients import Bot
from tablee.clients.bots import words
from tablee.clients.installed import installed_library
from tablee.games import CHARACTERS
from tablee.games.testing import Bench

LIBRARY = installed_library()


def moves(game, count, language="fr"):
    """Each seat has a bot of its own, and plays when it is awaited."""
    bench = Bench(LIBRARY.games[game])
    seats = [bench.gm, *map(bench.join, "ABC")]
    bots = {seat: Bot(seed, language=language) for seed, seat in enumerate(seats)}
    for seat in seats * count:
        if move := bots[seat].play(bench.offers(seat)):
            bench.do(seat, move.command, **move.args)
            yield move


def offer(bench, seat, command):
    return bench.offers(seat, command)[0]


def test_a_bot_gm_ends_adventures_and_starts_others():
    given = [move.command for move in moves("guild", 150) if "_adventure" in move.command]
    chapters = [each for each in given if each != "guild.make_adventurer"]
    assert chapters[:5] == ["guild.start_adventure", "guild.end_adventure"] * 2 + chapters[:1]


def test_no_name_comes_twice_nor_one_that_the_table_has():
    bench, bot = Bench(LIBRARY.games["free"]), Bot(1)
    bench.do(bench.gm, "add_npc", name=words.PEOPLE[0])
    bot.explore(bench.offers(bench.gm))
    adding = offer(bench, bench.gm, "add_npc")
    names = [bot.take(adding).args["name"] for _ in range(200)]
    assert len({*names, *(each.name for each in bench[CHARACTERS].values())}) == 201


def test_a_thing_is_of_its_own_kind_and_no_row_comes_twice():
    bench, bot = Bench(LIBRARY.games["guild"]), Bot(1)
    making = offer(bench, bench.join("A"), "guild.make_adventurer")
    kits = [bot.take(making).args["items"] for _ in range(100)]
    kinds = {}
    for item in (item for kit in kits for item in kit):
        kinds.setdefault(item["name"], set()).add(item.get("kind", "gear"))
    assert [kinds[each] for each in ("Marmite", "Furet", "Casque")] == [
        {"gear"},
        {"animal"},
        {"armour"},
    ]
    assert all(len({item["name"] for item in kit}) == 3 for kit in kits)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_an_english_bot_types_no_french(game):
    every = [words.ANY_WORDS, *(words.WORDS | words.NAMES | words.THINGS).values()]
    french = {each[0] for phrases in every for each in phrases if isinstance(each, tuple)}
    typed = {
        language: str([move.args for move in moves(game, 25, language)])
        for language in ("fr", "en")
    }
    assert any(f"'{each}'" in typed["fr"] for each in french)
    assert [each for each in french if f"'{each}'" in typed["en"]] == []


def test_a_language_that_bots_lack_is_refused():
    with pytest.raises(ValueError, match="fr or en"):
        Bot(language="de")
