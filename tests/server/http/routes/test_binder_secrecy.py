"""Nothing unshown reaches a player, by any route.

Seats use the binder at random. Every title, folder, passage, picture and prepared command is a
word of its own, and a model that shares no code with the server notes who was given which. Then
all that each seat can get from the socket and from every route is searched for the other words.
With an odd seed, that is done in a fork of the campaign.
"""

import gzip
import os
import re
from base64 import b64decode
from collections import defaultdict
from itertools import count
from random import Random

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred

from support.limits import limited
from support.live import ADMIN_KEY
from tablee.clients import list_entries, read_entry, verify_archive
from tablee.games import TABLE, LogEntry, Refusal
from tablee.games.features.pictures import Image
from tablee.server.http.routes import Api
from tablee.server.http.routes.commands import perform

WORD = re.compile(rb"zq\d{4}x")
ALL, GM = "all", "gm"


def readable(body):
    """An answer, followed by the data that an HTML chronicle holds compressed."""
    packed = re.findall(rb"H4sI[A-Za-z0-9+/]+=*", body)
    return b" ".join([body, *(gzip.decompress(b64decode(each)) for each in packed)])


class Game:
    def __init__(self, live, seats, seed):
        self.live, self.seats, self.random = live, {each.id: each for each in seats}, Random(seed)
        self.roles = dict.fromkeys(self.seats, "player") | {"s1": GM}
        self.given = defaultdict(set)
        """By seat, `ALL` or `GM`: the words and the ids that were ever meant for her."""
        self.played = set()
        self.entries = {}
        self.pictures = []
        self._numbers = count()

    def word(self, *to):
        word = f"zq{next(self._numbers):04}x"
        self.give(to, word)
        return word

    def give(self, to, *words):
        for each in to:
            self.given[each] |= {*words}
        for seat in self.having(GM) if GM in to else ():
            self.given[seat] |= {*words}

    def having(self, *roles):
        return [seat for seat, role in self.roles.items() if role in roles]

    async def do(self, command, seat="s1", /, **args):
        async with self.live.server.host.using(self.seats[seat].campaign) as campaign:
            return await perform(campaign, campaign.state[TABLE].seats[seat], None, command, args)

    async def content(self, seat, writers):
        """The arguments of a version, and the words of its open part."""
        title, told, seen = (self.word(writers) for _ in range(3))
        pictures = {}
        for bytes_ in (seen, self.word(writers)):
            image, own = Image(b"RIFF " + bytes_.encode()), writers != GM
            seq = await self.do("add_entry_picture", seat, picture=image, own=own)
            pictures[f"{self.word(writers)}.png"] = seq
        shown, hidden = pictures
        others = [each for each in self.entries.values() if each["writers"] == writers == GM]
        text = f"{told} ![[{shown}]] %%{self.word(writers)} ![]({hidden})%%"
        for other in self.random.sample(others, min(3, len(others))):
            form = self.random.choice(("[[{}]]", "[[{}|there]]", "![[{}]]", "[it](a/{}.md)"))
            text += f" {form.format(self.random.choice(other['titles']))}"
        text += f" %%{self.word(writers)}\n\n{self.word(writers)}"
        play = [
            {"command": "set_scene", "args": {"title": self.word(writers)}},
            {"command": "sagas.add_creatures", "args": {"name": self.word(writers)}},
        ]
        play[1]["args"] |= {"weapon": self.word(writers), "hidden": True}
        parts = {"title": title, "folder": self.word(writers), "text": text, "play": play}
        return parts | {"pictures": pictures}, [title, told, seen]

    def add(self, id_, writers, title, told, readers=()):
        self.entries[id_] = {"writers": writers, "titles": [title], "open": [id_, *told]}
        self.entries[id_] |= {"readers": list(readers), "removed": False}
        self.give([writers, *readers], id_, *told)

    def pick(self, *, removed=(False,)):
        shared = (each for each in self.entries.items() if each[1]["writers"] == GM)
        return self.random.choice([each for each in shared if each[1]["removed"] in removed])

    def some_readers(self):
        guests = self.having("player", "spectator")
        readers = self.random.choice(([ALL], [], *[self.random.sample(guests, 1)] * 2, guests))
        return readers, {"everyone": readers == [ALL], "to": [*{*readers} - {ALL}]}

    async def write(self, seat=None):
        seat = seat or self.random.choice(self.having(GM, "player"))
        writers = GM if self.roles[seat] == GM else seat
        parts, told = await self.content(seat, writers)
        self.add(f"b{await self.do('write_entry', seat, **parts)}", writers, parts["title"], told)

    async def edit(self):
        id_, entry = self.pick(removed=(False, True))
        parts, told = await self.content("s1", GM)
        revision = (await read_entry(self.seats["s1"], id_))["revision"]
        await self.do("write_entry", entry=id_, revision=revision, **parts)
        entry |= {"titles": [*entry["titles"], parts["title"]], "open": [id_, *told]}
        entry["removed"] = False
        self.give(entry["readers"], *told)

    async def show(self):
        (id_, entry), (readers, args) = self.pick(), self.some_readers()
        if {*readers} != {*entry["readers"]}:
            await self.do("show_entry", entry=id_, **args)
        entry["readers"] = readers
        self.give(readers, *entry["open"])

    async def remove(self):
        await self.write("s1")
        id_, entry = self.pick()
        await self.do("remove_entry", entry=id_)
        entry |= {"removed": True, "readers": []}

    async def play(self):
        id_, _ = self.pick()
        if play := (await read_entry(self.seats["s1"], id_))["play"]:
            await self.do("play_entry", entry=id_, play=play)
            self.give([ALL], play[0]["args"]["title"])
            self.played |= {id_, play[1]["args"]["name"], play[1]["args"]["weapon"]}

    async def undo(self):
        await self.play()
        try:
            await self.do("undo")
        except Refusal as refusal:
            assert refusal.code == "nothing_to_undo"

    async def change_role(self):
        seat = self.random.choice(["s2", "s3"])
        role = self.random.choice(sorted({GM, "player", "spectator"} - {self.roles[seat]}))
        await self.do("set_role", seat=seat, role=role)
        self.roles[seat] = role
        self.given[seat] |= self.given[GM] if role == GM else set()

    async def write_as_first_release(self):
        (readers, args), told = self.some_readers(), [self.word(GM) for _ in range(3)]
        image = Image(b"RIFF " + told[2].encode())
        seq = await self.do("write_handout", title=told[0], text=told[1], picture=image, **args)
        self.add(f"h{seq}", GM, told[0], told, readers)
        note = self.word("s4")
        self.add(f"m{await self.do('add_note', 's4', text=note)}", "s4", note, [note])

    async def whisper(self):
        """A picture with words, which are edited, answered and retracted."""
        sender, hearer = self.random.sample(self.having(GM, "player"), 2)
        words = [self.word(sender, hearer) for _ in range(4)]
        image = Image(b"RIFF " + words[0].encode())
        seq = await self.do("send_picture", sender, picture=image, text=words[1], to=[hearer])
        await self.do("edit_message", sender, seq=seq, text=words[2])
        await self.do("say", hearer, text=words[3], to=[sender], reply=seq)
        if self.random.random() < 0.5:
            await self.do("retract_message", sender, seq=seq)

    async def move_to_a_fork(self):
        path = f"/api/campaigns/{self.seats['s1'].campaign}/fork"
        fork = (await self.live.http("POST", path, {}, ADMIN_KEY)).json
        for each in fork["seats"]:
            moved = {"campaign": fork["campaign"], "token": each["token"]}
            self.seats[each["seat"]] = evolve(self.seats[each["seat"]], **moved)

    def listed(self, seat):
        hers = {seat, ALL, self.roles[seat]}
        return {id_ for id_, x in self.entries.items() if hers & {x["writers"], *x["readers"]}}

    def found_in(self, body):
        ids = (
            each for each in self.entries if re.search(rb'["\xa2-\xa7\[]%b\b' % each.encode(), body)
        )
        return {each.decode() for each in WORD.findall(body)} | {*ids}

    async def seqs_by_route(self, head):
        records = await self.live.store.read(self.seats["s1"].campaign, 0, head)
        types = {each.seq: LogEntry.of(each).type for each in records}
        wanted = {"pictures": "picture", "messages": "said"}
        return {route: [seq for seq in types if types[seq] == it] for route, it in wanted.items()}

    async def everything(self, seat, head):
        """By source, all that the seat can fetch."""
        seqs = await self.seqs_by_route(head)
        got, token = defaultdict(bytes), self.seats[seat].token

        async def ask(method, pattern, path, body=b""):
            answer = await self.live.http(method, path, body, token)
            assert answer.status < 500, (path, answer.body)
            got[pattern] += readable(answer.body)

        socket = await self.live.raw(self.seats[seat], after=0)
        await socket.until(lambda: head in socket.seqs)
        got["socket"] = bytes(socket.received)
        queries = ("", "?format=html&after=0", f"?at={head // 2}&after={head // 2}")
        for rule in Api.app.url_map.iter_rules():
            if "GET" not in (rule.methods or ()) or not rule.rule.startswith("/api/"):
                continue
            parts = seqs.get(rule.rule.split("/")[2], (*self.entries, head // 2))
            paths = (re.sub(r"<.+?>", str(each), rule.rule) for each in parts)
            for path in paths if rule.arguments else (rule.rule + each for each in queries):
                await ask("GET", rule.rule, path)
        for id_, revision in self.random.sample([(x, int(x[1:])) for x in self.entries], 5):
            await ask("GET", "/api/binder/<id_>", f"/api/binder/{id_}?revision={revision}")
        for id_, entry in self.entries.items():
            await ask("POST", "/api/search", "/api/search", {"text": entry["titles"][-1]})
            await ask("POST", "appearances", "/api/search", {"about": id_})
        for kind in ("binder", "message"):
            await ask("POST", "/api/search", "/api/search", {"text": "zq", "kind": kind})
        return got


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
@ensureDeferred
async def test_nothing_unshown_reaches_a_player(live, seed, tmp_path):
    await limited(live, scale=0)
    invitation, players = await live.table("sagas", "Anne", "Bruno", "Chloé")
    game = Game(live, [invitation.gm, *players], seed)
    listening = await live.raw(players[-1])
    moves = [game.write, game.edit, *[game.show] * 3, game.remove, game.play, game.undo]
    moves = [*moves, game.change_role, game.write_as_first_release, game.whisper] * 3
    game.random.shuffle(moves)
    for _ in range(3):
        await game.write("s1")
    for move in moves:
        await move()
    for seat, role in (("s2", "player"), ("s3", "spectator")):
        if game.roles[seat] == GM:
            await game.do("set_role", seat=seat, role=role)
            game.roles[seat] = role
    await game.write("s1")
    await listening.sync()
    assert game.found_in(bytes(listening.received)) <= game.given["s4"] | game.given[ALL]
    if seed % 2:
        await game.move_to_a_fork()
    head = await game.do("say", text="Bonsoir")

    for seat in game.seats:
        assert {each["id"] for each in await list_entries(game.seats[seat])} == game.listed(seat)
        allowed, got = game.given[seat] | game.given[ALL], await game.everything(seat, head)
        found = {source: game.found_in(body) for source, body in got.items()}
        assert {source: each - allowed for source, each in found.items() if each - allowed} == {}
        # The search is not blind: each of these gave her some of what she may have.
        sources = ("export", "events", "replay", "chronicle", "search", "pictures/<int:seq>")
        assert found["socket"] and all(found[f"/api/{each}"] for each in sources)

    archive = (await live.http("POST", "/api/export/table", b"", game.seats["s1"].token)).body
    assert game.found_in(archive) - game.given[ALL] <= game.played
    (file := tmp_path / "table.tablee").write_bytes(archive)
    with file.open("rb") as opened:
        report = verify_archive(opened)
    assert (report.differences, report.unchecked) == ((), ()) and report.commands_run
