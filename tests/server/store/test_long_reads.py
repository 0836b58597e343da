"""Long reads of one campaign's log leave room for everything else."""

from pytest_twisted import ensureDeferred
from twisted.internet.defer import gatherResults


@ensureDeferred
async def test_a_live_table_and_another_campaigns_page_go_ahead_of_a_backlog(live):
    (exporter,), (gm,) = await live.raw_table("free"), await live.raw_table("free")
    await exporter.flood(10)
    backlog = [live.store.read(exporter.seat.campaign, 0, 500) for _ in range(200)]
    await live.store.read(gm.seat.campaign, 0, 500)
    assert sum(each.called for each in backlog) <= 2
    await gm.refusal("dance")
    await gm.do("say", {"text": "On continue"})
    assert not backlog[-1].called
    assert [page[0].seq for page in await gatherResults(backlog)] == [1] * 200
