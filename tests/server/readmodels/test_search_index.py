"""The index against a plain reading of the log, and as a cache that anything may happen to."""

from contextlib import suppress
from random import Random

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, gatherResults

from support.live import ADMIN_KEY, limit_pages
from support.past import ANNE, BRUNO, CAMPAIGN, GM, LIBRARY, Played
from support.past import serve as store_log
from support.waiting import eventually
from tablee.clients import fork_campaign, search
from tablee.games import CHARACTERS, TABLE, Refusal, Scene
from tablee.games.contract.read_model import LogEntry, add_all
from tablee.games.reports.chronicle import Style
from tablee.games.reports.replay.outline import OUTLINE, Outline
from tablee.games.reports.replay.story import Story
from tablee.games.reports.search.documents import rolls_in, told
from tablee.games.reports.text_match import normalized
from tablee.projections.visibility import as_seen_by
from tablee.server.readmodels import background, checkpoints, search_index

WORDS = [
    "l’épée",
    "Œuf",
    "100%",
    "a_b",
    '"oui"',
    "x*",
    "NEAR(",
    "竜の巣",
    "🎲",
    "anticonstitutionnel",
]
WORDS += ["a\0b", "back\\slash", "[[1d6]]", "'; --", "?"]
NAMES = ["Éloïse", "Paul", "Œil de l’Ogre"]


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(search_index, "PAGE", 7)
    monkeypatch.setattr(search_index, "SEGMENT", 3)


def random_play(steps=100):
    played, random = Played("sagas"), Random(0)
    for number in range(steps):
        seat, cast = random.choice((GM, ANNE, BRUNO)), list(played.state[CHARACTERS])
        text = " ".join(random.sample(WORDS, 2))
        match random.randrange(8):
            case 0:
                name, hidden = f"{random.choice(NAMES)} {number}", random.random() < 0.3
                for command in ("sagas.make_creatures", "sagas.add_creatures"):
                    with suppress(Refusal):
                        played.do(GM, command, name=name, weapon="Dague", hidden=hidden)
            case 1 if cast:
                name = f"{random.choice(NAMES)} {number}"
                played.do(GM, "change_character", character=random.choice(cast), name=name)
            case 2 if played.state.steps:
                played.do(GM, "undo")
            case 3:
                played.do(seat, "roll", expr="2d6 # ruse", mode=random.choice(("public", "self")))
            case _:
                played.do(seat, "say", text=text, to=random.choice(([], [], [GM])))
    return played


def every_line(played, seat, language):
    """The whole story, from its latest line back, with no index."""
    scene = Scene(LIBRARY.rulebook("sagas"), played.state, played.state[TABLE].seats[seat])
    struck = add_all(OUTLINE, Outline(), played.records).struck
    story = Story(scene.rulebook.texts, language, Style(), struck)
    story.seats |= {each.id: each.name for each in scene[TABLE].seats.values()}
    story.characters |= {c.id: c.name for c in scene[CHARACTERS].values() if scene.knows(c.id)}
    entries = [LogEntry.of(as_seen_by(scene.seat, each)) for each in played.records]
    lines = (story.line(it, rolls_in(entries[it.seq : it.seq + 10])) for it in reversed(entries))
    return [(line.seq, told(story, line)) for line in lines if line]


async def found(seat, text, language="en"):
    results = search(seat, text, language=language)
    return [(each.seq, each.line) async for each in results if each.kind != "sheet"]


def holding(lines, text):
    words = normalized(text).split()
    return [each for each in lines if all(word in normalized(each[1]) for word in words)]


@ensureDeferred
async def test_any_part_of_any_line_finds_what_reading_the_log_would(serve, address):
    played, random = random_play(), Random(1)
    gm, anne, _ = await store_log(await serve(address), played)
    for seat, language in ((gm, "fr"), (anne, "fr"), (anne, "en")):
        lines = every_line(played, seat.id, language)
        texts = ["quelqu'un", "annulé]", "secret", "eloise", "anne:", "%", "_", "constitutionnel"]
        for _, line in random.sample(lines, 12):
            start = random.randrange(len(line))
            texts.append(line[start : start + random.randint(1, 16)].replace("\0", " "))
        for text in filter(str.strip, texts):
            assert await found(seat, text, language) == holding(lines, text), text


@ensureDeferred
async def test_a_search_reads_only_the_pages_that_hold_what_she_may_see(live, monkeypatch):
    played = Played()
    played.do(ANNE, "say", text="Zéphyrine")
    for _ in range(100):
        played.do(GM, "say", text="Zéphyrine ment", to=[BRUNO])
    _, anne, _ = await store_log(live, played)
    await found(anne, "rien")
    page, read = search_index.SearchIndex._page, []
    monkeypatch.setattr(search_index.SearchIndex, "_page", lambda *a: read.append(a) or page(*a))
    assert (len(await found(anne, "phyr")), len(read)) == (1, 1)
    assert (await found(anne, "lamproie"), len(read)) == ([], 1)


@pytest.mark.parametrize(
    "mishap",
    [
        "UPDATE search_pages SET documents = head",
        "UPDATE search_pages SET edition = head",
        "UPDATE search_pages SET head = edition",
        "DELETE FROM search_pages WHERE page = 2",
    ],
)
@ensureDeferred
async def test_damage_an_upgrade_or_a_failover_changes_no_result(live, mishap):
    played = random_play(60)
    gm, *_ = await store_log(live, played)
    whole = await found(gm, "e")
    await live.store.write(mishap)
    assert await found(gm, "e") == whole == holding(every_line(played, GM, "en"), "e")


@ensureDeferred
async def test_a_full_disk_does_without_the_index(live):
    played = Played()
    played.do(ANNE, "say", text=" ".join(f"mot{number}" for number in range(1000)))
    gm, *_ = await store_log(live, played)
    await limit_pages(live.store, 1)
    assert len(await found(gm, "mot999")) == 1
    assert live.sql("SELECT * FROM search_pages") == []


@ensureDeferred
async def test_two_nodes_build_it_together_and_a_deletion_takes_it_away(nodes):
    played = random_play(60)
    gm, *_ = await store_log(nodes[0], played)
    there = type(gm)(nodes[1].url, gm.token, gm.id, gm.campaign)
    both = await gatherResults([Deferred.fromCoroutine(found(it, "oeuf")) for it in (gm, there)])
    assert both == [holding(every_line(played, GM, "en"), "oeuf")] * 2
    await (await nodes[0].client(gm)).do("say", text="Zéphyrine")
    assert len(await found(there, "zephyrine")) == 1
    fork = await fork_campaign(nodes[1].url, ADMIN_KEY, CAMPAIGN, at=played.state.seq)
    assert [await found(fork.gm, text) for text in ("oeuf", "zephyrine")] == [both[0], []]
    await nodes[0].http("DELETE", f"/api/campaigns/{CAMPAIGN}", bearer=ADMIN_KEY)
    for table in ("search_pages", "search_terms"):
        assert nodes[0].sql(f"SELECT DISTINCT campaign FROM {table}") == [(fork.gm.campaign,)]


@ensureDeferred
async def test_it_is_built_in_the_background(live, monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY", 20)
    monkeypatch.setattr(background, "LOOK_EVERY", 0.02)
    played = Played()
    played.chat(40)
    await store_log(live, played)
    await live.restart()
    await eventually(lambda: live.sql("SELECT max(seq) FROM search_pages") == [(40,)])
