import json

from pytest_twisted import ensureDeferred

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
