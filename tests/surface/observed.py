"""The public surface that shows in what a server answers: one short game, over every route."""

import json
import re
from io import BytesIO

import msgpack
from attrs import evolve
from click.testing import CliRunner
from PIL import Image
from surface.messages import observe_messages

from support.damage import tamper
from support.live import ADMIN_KEY
from support.photos import saved
from support.raw import body_of
from tablee.clients import Client, Seat
from tablee.server.cli import main

# Their keys are data, or belong to a game.
_OPAQUE = {"args", "stakes", "data", "hands", "by", "table", "sections", "sheet", "rules"}
_OPAQUE |= {"portraits", "apart", "default", "examples", "links"}
_OPAQUE |= {"$defs", "changes", "when"}
_ANY_KEYS = (
    "GET /api/texts",
    "GET /api/view",
    "GET /api/definition",
    "GET /api/definitions/starters/*",
)
_FOR_THE_PAGE = {"page: str"}
_SHARED = ("seq", "head", "table", "characters", "stress", "checks", "turns", "sitting", "piles")


def _without_id(name):
    return re.sub(r"\b[cmtdn]\d+$", "ID", re.sub(r"^s\d+$", "SEAT", name))


def shape(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            at = ".".join(filter(None, (path, _without_id(key))))
            is_opaque = key in _OPAQUE or (key == "options" and isinstance(inner, dict))
            yield from [at] if is_opaque else shape(inner, at)
    elif isinstance(value, list) and value:
        yield from (fact for each in value for fact in shape(each, f"{path}[]"))
    elif value is None or value == []:
        yield path
    else:
        number = isinstance(value, int | float) and not isinstance(value, bool)
        yield f"{path}: {'number' if number else type(value).__name__}"


class Visit:
    def __init__(self, live):
        self.live = live
        self.facts = []

    async def ask(self, route, bearer=None, body=b"", part="", query="", last="0"):
        method, path = route.split()
        path = path.replace("*", str(part), 1).replace("*", last)
        answer = await self.live.http(method, path + query, body, bearer)
        assert answer.status == 200, (route, answer.body)
        kind = answer.headers["content-type"].partition(";")[0]
        read = {"application/json": json.loads, "application/msgpack": msgpack.unpackb}.get(kind)
        is_file = "content-disposition" in answer.headers or not read
        found = answer.body if is_file else read(answer.body)
        given = [f"?{name}" for name in re.findall(r"(\w+)=", query)]
        given += [f"takes {name}" for name in body] if isinstance(body, dict) else []
        given += [f"header {name}" for name in answer.headers if name.startswith("tablee-")]
        has_keys = not is_file and route not in _ANY_KEYS
        self.facts.append((f"route {route}", [kind, *given, *(shape(found) if has_keys else ())]))
        return found

    async def sit(self, admission, **hello):
        """A raw socket that has had its first view, and whose messages are noted."""
        socket = await self.live.socket()
        socket.seat, send = Seat(self.live.url, admission["token"]), socket.send
        socket.send = lambda t, **rest: (self.note("sends", {"t": t, **rest}), send(t, **rest))
        socket.send("hello", token=socket.seat.token, after=0, **hello)
        await socket.until(lambda: socket.all("view"))
        return socket

    @staticmethod
    def keys_of(section):
        return list(filter(None, shape(section)))

    def note(self, subject, message):
        facts = [each for each in shape(message) if each not in _FOR_THE_PAGE]
        self.facts.append((f"{subject} {message['t']}", facts))

    def listen_to(self, socket):
        for message in socket.messages:
            self.note("message", message)
        for message in socket.all("view"):
            for name, section in message["sections"].items():
                if name.partition(".")[0] not in ("gold", "luck"):
                    self.facts.append((f"section {_without_id(name)}", self.keys_of(section)))
        self.facts += [("body", list(shape(body_of(e)))) for e in socket.events if "body" in e]


async def observe(live, folder):
    visit = Visit(live)
    founding = {"name": "Les Marais", "game": "gold", "luck": True, "gm_name": "Maud"}
    founding["addons"] = ["luck"]
    made = await visit.ask("POST /api/campaigns", ADMIN_KEY, founding)
    joining = {"invite": made["invite"], "name": "Anne", "role": "player", "key": "k" * 22}
    joined = await visit.ask("POST /api/join", None, joining)
    await visit.ask("POST /api/join", None, joining | {"key": "l" * 22, "if_new": True})
    shipped = {"name": "La cloche", "game": "guild", "adventure": "bell", "language": "en"}
    await visit.ask("POST /api/campaigns", ADMIN_KEY, shipped)
    gm, anne = (
        await visit.sit(made),
        await visit.sit(joined, device="phone", lang="en", pointers=True),
    )
    character, roll = await _play(gm, anne)
    await _send_files(visit, made["token"], joined["token"], character)
    await _look_back(visit, joined["token"], roll)
    await _use_a_map(visit, gm, anne, joined["token"])
    await _define(visit)
    await observe_messages(visit, folder)
    async with Client(Seat(live.url, joined["token"]), receipts=folder / "kept") as signer:
        await signer.do("roll", expr="1d6 + 1 # signé")
    await _reach(visit, made["token"], joined["token"])
    await anne.until(lambda: anne.all("receipt"))
    await gm.sync()
    visit.listen_to(gm)
    visit.listen_to(anne)
    await _come_back(visit, gm, made["invite"], joined)
    archive = await _host(visit, made, joined)
    await _meet_damage(visit)
    (folder / "archive").write_bytes(archive)
    return [*visit.facts, *_printed(folder / "archive", live.path)]


async def _play(gm, anne):
    """Something in each section that every table has."""
    offer = anne.offer("take_example")
    example = offer["fields"][0]["options"][0]["value"]
    await anne.do("take_example", offer["args"] | {"example": example, "language": "fr"})
    character = anne.view["characters"][0]["id"]
    await anne.do("set_standing", {"answer": "pass", "value": True})
    await gm.do("start_evening")
    await gm.do("set_scene", {"title": "Le gué", "text": "Il pleut."})
    await gm.do("add_counter", {"name": "Torches"})
    await gm.do("open_vote", {"question": "Où ?", "answers": [{"answer": "A"}, {"answer": "B"}]})
    await gm.do("add_note", {"text": "Le passeur ment."})
    await gm.do("set_option", {"option": "deadline.check", "value": "1_week"})
    await gm.do("add_npc", {"name": "Le passeur", "camp": "ally"})
    await anne.do("propose_change", {"character": character, "sheet": {"wits": 3}, "note": "Lue"})
    await gm.do("say", {"text": "Anne, la corde lâche"})
    await gm.do("roll", {"expr": "1d6", "mode": "self"})
    await gm.do("gold.ask", {"character": character})
    await anne.sync()
    dice = {"nonce": bytes(32), "commitment": anne.welcome["commitment"]}
    offer = anne.offer("gold.roll")
    await anne.do("gold.roll", offer["args"], stakes=offer["stakes_hash"], **dice)
    await anne.do("roll", {"expr": "2d6"})
    roll = anne.seqs[-1]
    await anne.do("contest", {"seq": roll, "reason": "Un dé cassé"})
    await anne.do("bookmark", {"name": "Le gué"})
    await gm.do("say", {"text": "Anne ?", "to": [anne.welcome["seat"]]})
    await anne.do("write_journal", {"text": "Le gué est gardé."})
    await gm.do("title_evening", {"title": "Le gué"})
    await anne.do("save_roll", {"name": "Dague", "expr": "1d4", "mode": "public"})
    await gm.do("add_clock", {"name": "La crue", "segments": 4, "value": 1})
    await gm.do("add_deck", {"name": "Présages", "kind": "cards_52", "language": "fr"})
    await gm.do("draw_cards", gm.offer("draw_cards")["args"] | {"count": 1})
    await anne.refusal("undo")
    anne.send("history", before=5)
    await anne.until(lambda: anne.all("history"))
    return character, roll


async def _define(visit):
    await visit.ask("GET /api/definitions/schema.json")
    draft = await visit.ask("GET /api/definitions/starters/*", part="moves")
    made = await visit.ask("POST /api/campaigns", ADMIN_KEY, {"name": "Nuit", "definition": draft})
    gm, file = made["token"], json.dumps(draft | {"name": "Nuit"}).encode()
    await visit.ask("POST /api/definition", gm, file)
    await visit.ask("GET /api/definition", gm)
    socket = await visit.sit(made)
    await socket.do("add_npc", {"name": "Le guet"})
    await socket.sync()
    args = next(each["args"] for each in socket.view["offers"] if "odds_on_request" in each)
    visit.facts.append(("section offers", visit.keys_of(socket.view["offers"])))
    await visit.ask("POST /api/odds", gm, {"command": "custom.roll", "args": args})


async def _send_files(visit, gm, anne, character):
    sheet = await visit.ask("GET /api/sheets/*", anne, part=character)
    await visit.ask("POST /api/adventures", gm, b"# Le passeur", query="?name=Passeur.md")
    await visit.ask("GET /api/adventures", gm)
    await visit.ask("POST /api/sheets", gm, json.dumps(sheet).encode(), query="?id=1&seat=&reason=")
    line = {"command": "write_handout", "args": {"title": "Carte", "everyone": True}, "id": "2"}
    upload = json.dumps(line).encode() + b"\n" + saved(Image.new("RGB", (8, 8)), "PNG")
    await visit.ask("POST /api/pictures", gm, upload)
    (handout,) = (await visit.ask("GET /api/view", anne))["handouts"]
    await visit.ask("GET /api/pictures/*", anne, part=handout["picture"])
    play = [{"command": "set_scene", "args": {"title": "Gué"}}]
    written = {"title": "Gué", "text": "Voir [[Carte]]", "play": play, "id": "3"}
    entry = (await visit.ask("POST /api/binder", gm, json.dumps(written).encode()))["entry"]
    await visit.ask("GET /api/binder", gm)
    await visit.ask("GET /api/binder/*", gm, part=entry, query=f"?revision={entry[1:]}")
    await visit.ask("GET /api/binder/*/history", gm, part=entry, query="?before=999")


async def _use_a_map(visit, gm, anne, token):
    picture, query = saved(Image.new("RGB", (80, 80)), "PNG"), "?title=Ford&folder=Cartes&id=4"
    id_ = (await visit.ask("POST /api/maps", gm.seat.token, picture, query=query))["map"]
    await gm.do("show_map", {"map": id_})
    await gm.do("lift_fog", {"map": id_, "everything": True})
    await gm.do("add_token", {"map": id_, "name": "Ogre", "x": 9, "y": 9})
    await gm.do("set_pin", {"map": id_, "x": 9, "y": 9, "hidden": False})
    # A pointer is not sent to a seat that is behind in the log.
    await anne.until(lambda: anne.seqs[-1] >= gm.seqs[-1])
    await anne.sync()
    (ogre,) = (await visit.ask("GET /api/maps/*", token, part=id_))["tokens"]
    for kind, more in {"ping": {}, "drag": {"token": ogre}, "ruler": {"from": [0, 0]}}.items():
        gm.send("point", kind=kind, map=id_, x=9, y=9, **more)
    await anne.until(lambda: len(anne.all("point")) == 3)
    for route in ("*", "*/picture", "*/tiles/*/*/*"):
        await visit.ask(
            f"GET /api/maps/{route}", token, part=id_, query=f"?as=table&at={gm.seqs[-1]}"
        )
    await visit.ask("GET /api/maps/*/reach/*", gm.seat.token, part=id_, last=ogre)


async def _come_back(visit, gm, invite, joined):
    code = (await visit.ask("POST /api/codes", joined["token"]))["code"]
    await visit.ask("POST /api/codes/use", None, {"code": code})
    asked = {"invite": invite, "seat": joined["seat"], "key": "k" * 22}
    claim = (await visit.ask("POST /api/claims", None, asked))["claim"]
    await gm.do("grant_claim", {"claim": claim})
    await visit.ask("POST /api/claims", None, asked | {"again": True})


async def _look_back(visit, token, roll):
    for route, query in {
        "GET /healthz": "",
        "GET /api/games": "",
        "GET /api/texts": "?game=gold&addon=luck",
        "GET /api/awaited": "?after=1",
        "GET /api/events": "?after=0&limit=50",
        "GET /api/evenings": "",
        "GET /api/replay": "?after=0&until=5&as=table",
        "GET /api/view": "?at=5&as=table",
        "GET /api/recap": "?after=1&lang=en",
        "GET /api/chronicle": "?format=md&evening=1&lang=en&zone=UTC&as=table",
        "GET /api/rolls/*": "?lang=en",
        "GET /api/luck": "?lang=en",
        "GET /api/export": "",
    }.items():
        await visit.ask(route, token, part=roll, query=query)
    await visit.ask("POST /api/search", token, {"text": "e", "before": 999}, query="?lang=en")
    await visit.ask("POST /api/search", token, {"kind": "story", "who": "s1", "evening": 1})
    (passage,) = (await visit.ask("GET /api/journal", token, query="?before=999"))["passages"]
    await visit.ask("GET /api/journal/*", token, part=passage["id"])


async def _reach(visit, gm, anne):
    async def no_such_name(_):
        raise OSError

    courier = visit.live.server.dispatcher.courier
    courier.guard = evolve(courier.guard, resolve=no_such_name)
    hook = {"kind": "webhook", "url": "https://hooks.test/", "lang": "en"}
    added = await visit.ask("POST /api/hooks", gm, hook)
    await visit.ask("GET /api/hooks", gm)
    await visit.ask("DELETE /api/hooks/*", gm, part=added["hook"])
    await visit.ask("POST /api/mention", anne, {"discord": "1" * 18})
    await visit.ask("GET /api/mention", anne)
    key = (await visit.ask("GET /api/push", anne))["key"]
    push = {"endpoint": "https://push.test/", "keys": {"p256dh": key, "auth": "A" * 22}}
    added = await visit.ask("POST /api/push", anne, push | {"lang": "en", "quiet": None})
    await visit.ask("DELETE /api/push/*", anne, part=added["push"])


async def _host(visit, made, joined):
    id_ = made["campaign"]
    await visit.ask("POST /api/export/full", made["token"])
    await visit.ask("POST /api/export/table", made["token"])
    await visit.ask("POST /api/seats/*/link", made["token"], part=joined["seat"])
    await visit.ask("POST /api/campaigns/*/link", ADMIN_KEY, part=id_)
    link = await visit.ask("POST /api/gms", ADMIN_KEY, {"name": "Maud", "campaigns": 2, "mib": 9})
    await visit.ask("POST /api/campaigns", link["key"], {"name": "Le Gué", "game": "free"})
    for key in (ADMIN_KEY, link["key"]):
        await visit.ask("GET /api/campaigns", key)
    await visit.ask("POST /api/gms/*", ADMIN_KEY, {"campaigns": 3, "mib": 9}, link["gm"])
    for route in ("GET /api/gms", "POST /api/gms/*/link", "DELETE /api/gms/*"):
        await visit.ask(route, ADMIN_KEY, part=link["gm"])
    archive = await visit.ask("GET /api/export", ADMIN_KEY, query=f"?campaign={id_}")
    await visit.ask("POST /api/import", ADMIN_KEY, archive)
    await visit.ask("POST /api/campaigns/*/fork", ADMIN_KEY, {"seq": 5, "name": "Et si"}, id_)
    await visit.ask("DELETE /api/campaigns/*", ADMIN_KEY, part=id_)
    metrics = (await visit.ask("GET /metrics", ADMIN_KEY)).decode()
    for name, kind in re.findall(r"^# TYPE (tablee_\w+)(?<!_created) (\w+)", metrics, re.M):
        visit.facts.append((f"metric {name}", [kind]))
    header, *_, blob, end = msgpack.Unpacker(BytesIO(archive))
    visit.facts.append(("archive", [*shape(header), *shape(blob), *shape(end)]))
    return archive


async def _meet_damage(visit):
    live = visit.live
    invitation, _ = await live.table("free", "Anne")
    await live.stop()
    change = "UPDATE events SET body = x'00' WHERE seq = 2 AND campaign = ?"
    tamper(live.path, change, invitation.gm.campaign)
    await live.start()
    answer = await live.http("GET", "/api/events?after=1", bearer=invitation.gm.token)
    assert answer.refusal == (500, "campaign_damaged")
    await visit.ask("GET /healthz")
    await visit.ask("GET /api/campaigns", ADMIN_KEY)


def _printed(archive, store):
    """`recap`, `audit`, `luck`, `import` and `fork` print what their routes answer."""
    for command, where in {
        "log": [archive],
        "evenings": [archive],
        "campaigns list": ["--store", store],
        "check": ["--store", store],
    }.items():
        result = CliRunner().invoke(main, [*command.split(), *map(str, where), "--json"])
        lines = map(json.loads, result.stdout.splitlines())
        yield f"prints tablee {command} --json", [fact for each in lines for fact in shape(each)]
    state = json.loads(CliRunner().invoke(main, ["replay", str(archive), "--json"]).stdout)
    yield "prints tablee replay --json", [key for key in state if key in _SHARED]
