import gzip

from pytest_twisted import ensureDeferred


@ensureDeferred
async def test_a_games_words_come_compressed_to_those_who_can_read_that(live):
    plain = await live.http("GET", "/api/texts?game=guild")
    packed = await live.http("GET", "/api/texts?game=guild", **{"accept-encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body and len(packed.body) < len(plain.body) / 2
    assert plain.json["term.guild.maelis"] == "Maëlis"
