import json
from fractions import Fraction

from pytest_twisted import ensureDeferred

from support.definitions import OTHER_GAMES, named
from support.live import ADMIN_KEY
from tablee import clients
from tablee.games.definitions.starters import starter


@ensureDeferred
async def test_a_gm_tries_a_draft_and_her_free_table_adopts_it(live):
    invitation, (ana,) = await live.table("free", "Ana")
    gm, draft = invitation.gm.token, json.loads(starter("moves", "en"))
    wanted = {"definition": draft, "sheet": {"calm": 1}, "answers": {"trait": "calm"}}
    tried = (await live.http("POST", "/api/definitions/check", wanted, gm)).json
    assert [each["exact"] for each in tried["trial"]["odds"]["outcomes"]] == ["5/18", "4/9", "5/18"]
    result = tried["trial"]["result"]
    assert result["total"] == 1 + sum(each["value"] for each in result["shown"])
    assert (await live.http("POST", "/api/definitions/check", wanted, ana.token)).status == 403

    assert (await live.http("GET", "/api/definition", None, gm)).json["code"] == "no_definition"
    adopted = (await live.http("POST", "/api/definition", draft, gm)).json
    assert adopted["hash"] == tried["layout"]["hash"]
    assert (await live.http("GET", "/api/definition", None, ana.token)).json == draft
    player = await live.client(ana)
    await player.do("custom.create", name="Rouille", calm=1)
    ((character, sheet),) = player.view["custom.sheets"].items()
    assert sheet == tried["sheet"]
    args = {"character": character, "roll": "take_a_risk", "trait": "calm"}
    odds = await live.http("POST", "/api/odds", {"command": "custom.roll", "args": args}, ana.token)
    assert [each["exact"] for each in odds.json["odds"]] == ["5/18", "4/9", "5/18"]

    draft["rolls"][0]["total"] = "Pair + Trat"
    (mistake,) = (await live.http("POST", "/api/definitions/check", wanted, gm)).json["mistakes"]
    assert (mistake["path"], mistake["at"]) == (["rolls", 0, "total"], 7)
    assert "Take a risk" in mistake["place"] and "Trait" in mistake["message"]
    refused = (await live.http("POST", "/api/definition", draft, gm)).json
    assert refused["code"] == "bad_definition" and mistake["message"] in refused["message"]


@ensureDeferred
async def test_signed_rolls_are_proven_though_they_explode_reroll_or_hurt_a_secret_sheet(live):
    rules = json.loads(json.dumps(OTHER_GAMES["wild die"]))
    (roll,) = rules["rolls"]
    roll["dice"] = [named("Trait die", sides=2, explode={}), named("Wild die", sides=4, reroll=2)]
    roll["ask"].append(named("Foe", kind="character"))
    roll["effects"] = [{"on": "Foe", "field": "Health", "add": "-total"}]
    roll["moves"][0] |= {"when": 1, "limit": 1, "cost": []}
    rules["sheet"].append(named("Health", kind="gauge", max=999))
    made = await clients.create_campaign(live.url, ADMIN_KEY, "Nuit", "custom", definition=rules)
    ana = await clients.join(made.url, "Ana")
    gm, player = await live.client(made.gm), await live.client(ana)
    await gm.do("custom.add_npc", name="Ogre")
    await player.do("custom.create", name="Rouille")
    ogre = player.view["characters"][0]["id"]
    for _ in range(6):
        await player.do("custom.roll", foe=ogre)
        last = await player.do("custom.move")
    rolls = []
    async for event in player.events():
        rolls += [event] if event.data.get("dice") else []
        if event.seq == last:
            break
    # Further dice have no mark of their own, and get a grade only if they are in doubt.
    grades = {(each.type, each.proof) for each in rolls}
    assert grades == {("custom.rolled", "proven"), ("custom.rolled_on", None)}
    assert player.alarms == []
    aim = next(each["args"] for each in player.offers if each["command"] == "custom.roll")
    odds = await clients.ask_odds(ana, "custom.roll", **aim, foe=ogre)
    assert odds["snake_eyes"] == Fraction(1, 16)
    file = await clients.roll_file(ana, rolls[0].seq)
    assert (file["odds"]["outcomes"][0]["label"], file["odds"]["outcomes"][0]["chance"]) == (
        "Snake eyes",
        1 / 16,
    )
    story = (await live.http("GET", "/api/chronicle", None, ana.token)).body.decode()
    assert "**Rouille** — **Trait roll** (Fighting, Target number 4, Ogre) : Trait die" in story

    large = rules | {
        "tables": [named(f"T{n}", about="é" * 1250, rows=[{"from": 1}]) for n in range(48)]
    }
    await clients.import_definition(made.gm, json.dumps(large, indent=4).encode())
    assert len(json.loads(await clients.export_definition(ana))["tables"]) == 48
