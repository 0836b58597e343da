import gzip

from pytest_twisted import ensureDeferred


@ensureDeferred
async def test_a_games_words_come_compressed_to_those_who_can_read_that(live):
    plain = await live.http("GET", "/api/texts?game=guild")
    packed = await live.http("GET", "/api/texts?game=guild", **{"accept-encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body and len(packed.body) < len(plain.body) / 2
    assert plain.json["term.guild.maelis"] == "Maëlis"


@ensureDeferred
async def test_the_page_gets_its_own_words_and_only_the_refusals_that_it_names(live):
    path = "/api/texts?game=sagas&addon=luck"
    plain, page = [(await live.http("GET", path + more)).json for more in ("", "&build=any")]
    assert "proofs.card" in page.keys() - plain.keys()
    assert {"refusal.forbidden", "refusal.tokens_banned"} <= page.keys()
    left_out = plain.keys() - page.keys()
    assert "refusal.edit_rolls" in left_out and all(k.startswith("refusal.") for k in left_out)
